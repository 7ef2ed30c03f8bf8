#pragma once

#include "core/base/progress.h"
#include "core/lesson/course.h"

namespace tilescope::inline lesson {

/// What a student did at one step.
struct StepRecord {
    std::string answer;  ///< As chosen or typed.
    std::string attempt; ///< A challenge's experiment, as a .tile file's text.
    int hints = 0;
    bool sawSolution = false;
    /// Only for the course overview. Grading does not trust it.
    bool isDone = false;

    bool operator==(const StepRecord&) const = default;
};

/// A student's progress, which is also the file that they hand in.
struct Answers {
    std::string student;
    /// By lesson and step.
    std::map<std::pair<std::string, std::string>, StepRecord> records;

    /// A blank record for a step that the student has never seen.
    [[nodiscard]] StepRecord at(const Lesson& lesson, const LessonStep& step) const;
    /// For each step, whether it is done.
    [[nodiscard]] std::vector<bool> progressIn(const Lesson& lesson) const;
    bool operator==(const Answers&) const = default;
};

[[nodiscard]] Result<Answers> readAnswers(const std::filesystem::path& path);
/// Replaces the file atomically.
[[nodiscard]] Result<void> saveAnswers(const Answers& answers, const std::filesystem::path& path);

/// One question or challenge of one student.
struct Grade {
    std::string file;
    std::string student;
    std::string lesson;
    std::string step;
    /// "right", "wrong", "solved", "unsolved", "unanswered", "unknown" or "unreadable".
    std::string result;
    StepRecord record;
    Message remark;

    [[nodiscard]] int points() const { return result == "right" || result == "solved" ? 1 : 0; }
};

/// Judges every answer in these files again. Each student gets a row for each question and
/// challenge of every lesson that any student has begun. A file that cannot be read gets one row.
[[nodiscard]] std::vector<Grade> gradeAnswers(const std::vector<std::filesystem::path>& files,
                                              const Course& course, const Progress& progress = {});

[[nodiscard]] std::string gradesCsv(const std::vector<Grade>& grades);

} // namespace tilescope::inline lesson
