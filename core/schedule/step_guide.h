#pragma once

#include "core/base/diagnostic.h"
#include "core/ir/nest.h"

namespace tilescope::inline schedule {

/// A tiny program on which a step can be shown.
struct StepExample {
    std::string program;
    std::string step;
    std::string earlierSteps; ///< The schedule that the step needs before it, one step a line.
    std::string machine = "toy-cache";
};

/// What a student is told of one kind of step.
struct StepGuide {
    std::string keyword;
    Message topic; ///< The heading that it is listed under.
    Message summary;
    Message description; ///< What it does and why, in a few plain sentences.
    StepExample example;
};

/// A guide to each step and to `force`, topic by topic. They are written in table.cpp.
[[nodiscard]] const std::vector<StepGuide>& stepGuides();

/// The guide to the step on a line of a schedule, or null. Of several steps on the line it takes
/// the last that starts by `column`, which counts from 1. `force` has its own only as a first word.
[[nodiscard]] const StepGuide* stepGuideAt(std::string_view line, int column = 1);

/// An example's loops, printed as C. Statements have labels only if the step names one, and the
/// marks that say where a copy came from are left out.
struct StepIllustration {
    std::string before;
    std::string after;
    Nest nest; ///< After the step.
};

/// Applies the example's steps, with their proofs. Fails if one of them is skipped.
[[nodiscard]] Result<StepIllustration> illustrate(const StepExample& example);

/// The words above the two listings. They name the steps that have been applied.
[[nodiscard]] Message beforeCaption(const StepExample& example);
[[nodiscard]] Message afterCaption(const StepExample& example);
/// For a reader who has not met a `#pragma` line.
[[nodiscard]] Message pragmaRemark();

} // namespace tilescope::inline schedule
