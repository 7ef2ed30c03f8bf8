#pragma once

#include "core/lesson/lesson.h"

namespace tilescope::inline lesson {

/// Cuts a Markdown file at its headings: `# Title`, `## id: Title` and `### part: Label`.
[[nodiscard]] Result<LessonText> parseLessonText(std::string_view markdown, std::string language);

/// What `lesson.texts` lack or have too much of, given the steps and each other.
[[nodiscard]] Flaws checkTexts(const Lesson& lesson);

/// What `text` lacks that `other` has: chapters, parts, labels and figures.
[[nodiscard]] std::vector<Diagnostic> missingTranslations(const LessonText& text,
                                                          const LessonText& other);

/// Replaces what stands in each pair of double braces. `line` is that of the text's start.
[[nodiscard]] Result<std::string>
withBracesFilled(std::string_view text, int line,
                 const std::function<Result<std::string>(const Quoted& inside)>& fill);

/// The words of a step's picture, from the lines `name: words` of its part "labels".
[[nodiscard]] std::map<std::string, std::string> labelsOf(const Chapter& chapter);

/// "hint 1", "hint 2", ...
[[nodiscard]] std::vector<const Passage*> hintsOf(const Chapter& chapter);

} // namespace tilescope::inline lesson
