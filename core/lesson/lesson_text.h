#pragma once

#include "core/lesson/lesson.h"

namespace tilescope::inline lesson {

/// Cuts a Markdown file at its headings: `# Title`, `## id: Title` and `### part: Label`.
[[nodiscard]] Result<LessonText> parseLessonText(std::string_view markdown, std::string language);

/// Checks each of `lesson.texts` against the steps, for missing and superfluous parts.
[[nodiscard]] LessonErrors checkTexts(const Lesson& lesson);

/// What `text` lacks that `other` has: chapters, parts, labels and figures.
[[nodiscard]] std::vector<Diagnostic> missingTranslations(const LessonText& text,
                                                          const LessonText& other);

/// Replaces each pair of double braces with what `fill` gives for its content. `line` is the line
/// number at which the text starts.
[[nodiscard]] Result<std::string>
withBracesFilled(std::string_view text, int line,
                 const std::function<Result<std::string>(const LocatedText& inside)>& fill);

/// The labels of a step's picture, from the lines `name: words` of its part "labels".
[[nodiscard]] std::map<std::string, std::string> labelsOf(const Chapter& chapter);

/// The parts "hint 1", "hint 2", and so on.
[[nodiscard]] std::vector<const Passage*> hintsOf(const Chapter& chapter);

} // namespace tilescope::inline lesson
