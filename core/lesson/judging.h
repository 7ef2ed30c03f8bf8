#pragma once

#include "core/lesson/evaluator.h"

namespace tilescope::inline lesson {

struct AnswerVerdict {
    bool isRight = false;
    std::string part;        ///< Of the step's text, which explains this answer if it is wrong.
    std::string rightAnswer; ///< A choice's name, or a number as the lesson would print it.
};

/// A number as a student types it: "1,024", "1 024", "2.5", "50%", "4×".
[[nodiscard]] std::optional<double> typedNumber(std::string_view text);

/// `answer` is a choice's name, or a typed number.
[[nodiscard]] Result<AnswerVerdict> judgeAnswer(const Question& question, const std::string& answer,
                                                Reckoner& reckoner);

struct AttemptVerdict {
    /// Why the attempt does not count: it changes what it may not, or a step is not proved.
    Message objection;
    std::vector<bool> goalsMet; ///< All false if there is an objection.

    [[nodiscard]] bool isSolved() const;
};

/// Counts a student's experiment against the goals of a step's challenge, at the step's own scale.
/// It becomes the reckoner's `now`, unless it changes what it may not.
[[nodiscard]] Result<AttemptVerdict> judgeAttempt(const LessonStep& step, const Experiment& attempt,
                                                  Reckoner& reckoner);

} // namespace tilescope::inline lesson
