#pragma once

#include "core/lesson/evaluator.h"

namespace tilescope::inline lesson {

struct AnswerVerdict {
    bool isRight = false;
    std::string part;        ///< The part of the step's text that explains a wrong answer.
    std::string rightAnswer; ///< A choice's name, or a number as the lesson would print it.
};

/// A number as a student types it: "1,024", "1 024", "2.5", "50%", "4×".
[[nodiscard]] std::optional<double> typedNumber(std::string_view text);

/// `answer` is a choice's name, or a typed number.
[[nodiscard]] Result<AnswerVerdict> judgeAnswer(const Question& question, const std::string& answer,
                                                LessonEvaluator& evaluator);

struct AttemptVerdict {
    /// Why the attempt does not count: it makes a forbidden change, or a step is not proved legal.
    Message violation;
    std::vector<bool> goalsMet; ///< All false if there is a violation.

    [[nodiscard]] bool isSolved() const;
};

/// Checks a student's experiment against the goals of a step's challenge, at the step's own scale.
/// The experiment becomes the evaluator's `now`, unless it makes a forbidden change.
[[nodiscard]] Result<AttemptVerdict> judgeAttempt(const LessonStep& step, const Experiment& attempt,
                                                  LessonEvaluator& evaluator);

} // namespace tilescope::inline lesson
