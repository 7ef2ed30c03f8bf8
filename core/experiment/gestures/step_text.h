#pragma once

#include "core/experiment/editable.h"
#include "core/experiment/experiment.h"
#include "core/schedule/step_reader.h"

// Edits of a schedule's text that leave its comments and its layout as they are.

namespace tilescope::inline experiment::inline gestures {

/// Replaces the characters of `span`, which is a step or one of its words.
[[nodiscard]] std::string withWordsReplaced(std::string_view schedule, Span span,
                                            std::string_view words);

/// Puts a step on a line of its own after line `line`, which counts from 1. 0 is the very top.
[[nodiscard]] std::string withStepAfter(std::string_view schedule, int line,
                                        const std::string& step);

/// The step's keyword in lower case, after any `force`.
[[nodiscard]] std::string keywordIn(const StepLine& step);
/// The words after the keyword.
[[nodiscard]] std::span<const Word> argumentsOf(const StepLine& step);

/// Whether the line holds steps that `withLineSwitched` has switched off.
[[nodiscard]] bool isSwitchedOff(std::string_view line);

/// Switches the steps of one line off, or on again. Steps that are off are a comment:
///
///   reorder k j   <=>   # off: reorder k j
///
/// A line without steps stays as it is.
[[nodiscard]] std::string withLineSwitched(std::string_view schedule, int line);

/// The experiment with a new schedule, in which each number that sizes a `split` has become a
/// parameter, and so has a slider. It has that value at both scales. The numbers stay unless all
/// parameters are `editable`.
///
///   split k 4 k1 k0   =>   split k TK k1 k0      with TK = 4
[[nodiscard]] Experiment withSizesOnSliders(Experiment experiment, std::string schedule,
                                            const Editable& editable = {});

} // namespace tilescope::inline experiment::inline gestures
