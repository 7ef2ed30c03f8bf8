#pragma once

#include "core/base/text_file.h"
#include "core/lesson/lesson.h"

#include <memory>

namespace tilescope::inline lesson {

/// The lessons that ship with the program, or those in a teacher's folder.
struct Course {
    std::string folder; ///< Empty if it is built in.
    /// From course/LANGUAGE.md: the course's title, and a chapter for each of its parts. Every
    /// lesson must exist in each outline's language. May be empty.
    std::vector<LessonText> outlines;
    std::vector<LessonText> glossaries; ///< From glossary/LANGUAGE.md: a chapter for each term.
    /// Sorted by part, then by order. A broken lesson is left out, and its errors are listed below.
    std::vector<std::shared_ptr<const Lesson>> lessons;
    LessonErrors lessonErrors;
    InputFiles inputFiles; ///< All the files that the course was read from.

    [[nodiscard]] Result<std::shared_ptr<const Lesson>> find(const std::string& name) const;
};

[[nodiscard]] Course builtInCourse();

/// Reads a folder of lessons, or one lesson's folder. Fails if there is no lesson in it.
[[nodiscard]] Result<Course> readCourse(const std::filesystem::path& folder);

/// The files under lessons/, by path.
[[nodiscard]] const std::map<std::string_view, std::string_view>& builtInLessonFiles();

} // namespace tilescope::inline lesson
