#pragma once

#include "core/experiment/gestures/step_text.h"
#include "core/experiment/study.h"

namespace tilescope::inline experiment::inline gestures {

/// A step that has changed the nest. It points into its study.
struct AppliedStep {
    StepLine line;
    std::string keyword;
    const Nest* before = nullptr;
    const Nest* after = nullptr;

    /// Starts after the keyword. The step has been applied, so reading it again throws nothing.
    [[nodiscard]] StepReader reader(const Parameters& parameters) const
    {
        return {line, line.words.size() - argumentsOf(line).size(), *before, parameters, ""};
    }
};

[[nodiscard]] std::vector<AppliedStep> appliedStepsOf(const Study& study);

/// The last of the steps that make or rearrange loops, or null. Those after it only mark loops and
/// place data, and so a new step on loops belongs before them.
[[nodiscard]] const AppliedStep* lastLoopStep(std::span<const AppliedStep> steps);

/// The study's experiment with another schedule.
[[nodiscard]] Experiment rescheduled(const Study& study, std::string schedule);

} // namespace tilescope::inline experiment::inline gestures
