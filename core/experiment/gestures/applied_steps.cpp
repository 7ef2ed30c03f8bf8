#include "core/experiment/gestures/applied_steps.h"

namespace tilescope::inline experiment::inline gestures {

std::vector<AppliedStep> appliedStepsOf(const Study& study)
{
    const std::vector<StepLine> lines = stepLinesOf(study.experiment.schedule);
    std::vector<AppliedStep> steps;
    const Nest* before = study.original.get();
    for (std::size_t at = 0; at < study.scheduled.steps.size(); ++at) {
        const StepOutcome& outcome = study.scheduled.steps[at];
        // A step that is refused only because its tiles do not fit has still changed the nest.
        if (!outcome.isSkipped() || (at > 0 && outcome.after.get() != before))
            steps.push_back({lines[at], keywordIn(lines[at]), before, outcome.after.get()});
        before = outcome.after.get();
    }
    return steps;
}

const AppliedStep* lastLoopStep(std::span<const AppliedStep> steps)
{
    constexpr std::array kKeywords{"split",    "tile",  "reorder", "fuse",    "fission",
                                   "collapse", "shift", "skew",    "reverse", "unroll_and_jam"};
    const auto found = std::find_if(steps.rbegin(), steps.rend(), [&](const AppliedStep& step) {
        return std::ranges::find(kKeywords, step.keyword) != kKeywords.end();
    });
    return found == steps.rend() ? nullptr : &*found;
}

Experiment rescheduled(const Study& study, std::string schedule)
{
    Experiment experiment = study.experiment;
    experiment.schedule = std::move(schedule);
    return experiment;
}

} // namespace tilescope::inline experiment::inline gestures
