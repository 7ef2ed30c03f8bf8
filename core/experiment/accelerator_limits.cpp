#include "core/experiment/accelerator_limits.h"

#include "core/base/text.h"
#include "core/model/accelerator/constraints.h"
#include "core/model/accelerator/flatten.h"

#include <algorithm>

namespace tilescope::inline experiment {
namespace {

bool violatesLikewise(const Nest& nest, const Accelerator& machine, const Violation& violation)
{
    const Result<Mapping> mapping = flatten(nest, machine);
    return mapping &&
           std::ranges::any_of(violationsOf(Tiling(*mapping, machine)), [&](const Violation& each) {
               return each.kind == violation.kind && each.level == violation.level &&
                      each.operand == violation.operand;
           });
}

} // namespace

Result<void> checkAcceleratorLimits(Study& study)
{
    const Accelerator& machine = *study.machine.as<Accelerator>();
    const Result<Mapping> mapping = flatten(study.nest(), machine);
    if (!mapping)
        return {}; // the model says why, once it is asked to count
    const Tiling tiling(*mapping, machine);
    std::vector<StepOutcome>& steps = study.scheduled.steps;
    for (const Violation& violation : violationsOf(tiling)) {
        Diagnostic problem = explain(violation, tiling, study.nest());
        if (steps.empty() || violatesLikewise(*study.original, machine, violation))
            return Failure(problem);
        auto blamed = steps.end() - 1;
        while (blamed != steps.begin() && violatesLikewise(*blamed[-1].after, machine, violation))
            --blamed;
        if (blamed->problem)
            continue;
        problem.span = blamed->span;
        blamed->problem = problem;
        blamed->verdict = lowerCase(blamed->text).starts_with("force")
                              ? StepOutcome::Verdict::Forced
                              : StepOutcome::Verdict::Refused;
    }
    return {};
}

} // namespace tilescope::inline experiment
