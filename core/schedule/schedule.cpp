#include "core/schedule/schedule.h"

#include "core/schedule/dependence/prover.h"
#include "core/schedule/driver.h"

#include <algorithm>

namespace tilescope::inline schedule {
namespace {

/// Runs the last pass. If that finds a violation, it blames the step that introduced it. Unless
/// that step is forced, it is refused, the later ones are dropped to be applied again, and the
/// result is false.
Result<bool> finishOrRefuse(const Driver& driver, std::span<const StepLine> lines,
                            const std::shared_ptr<const Nest>& first, Scheduled& scheduled)
{
    std::vector<StepOutcome>& steps = scheduled.steps;
    Applied last = driver.finish(*scheduled.nest);
    std::optional<LegalityViolation> violation = last.violation;
    for (std::size_t at = steps.size(); violation && at-- > 0;) {
        const std::shared_ptr<const Nest> before = at == 0 ? first : steps[at - 1].after;
        if (before == steps[at].after)
            continue;
        std::optional<LegalityViolation> earlier = driver.finish(*before).violation;
        if (!earlier) {
            recordViolation(steps[at], lines[at], std::move(*violation));
            if (steps[at].verdict != StepOutcome::Verdict::Forced) {
                steps.resize(at + 1);
                steps[at].notes.clear();
                steps[at].after = scheduled.nest = before;
                return false;
            }
        }
        violation = std::move(earlier);
    }
    if (violation)
        return Failure(violation->problem);
    scheduled.nest = std::make_shared<const Nest>(std::move(last.nest));
    return true;
}

} // namespace

const StepOutcome* Scheduled::firstSkipped() const
{
    const auto skipped = std::ranges::find_if(steps, &StepOutcome::isSkipped);
    return skipped == steps.end() ? nullptr : &*skipped;
}

Result<Scheduled> applySchedule(const Nest& nest, std::string_view schedule,
                                const Parameters& parameters, const Machine& machine,
                                const ScheduleOptions& options, const Progress& progress)
{
    double done = 0;
    std::optional<Prover> prover;
    if (options.proves)
        prover.emplace(Progress([&](double) { return progress.proceed(done); }));
    const Driver driver(parameters, machine, prover ? &*prover : nullptr);
    try {
        auto start = driver.start(nest);
        if (!start)
            return failureOf(start);
        const auto first = std::make_shared<const Nest>(std::move(*start));
        const std::vector<StepLine> lines = stepLinesOf(schedule);
        Scheduled scheduled{.nest = first};
        while (true) {
            for (const StepLine& line : std::span(lines).subspan(scheduled.steps.size())) {
                done =
                    static_cast<double>(scheduled.steps.size()) / static_cast<double>(lines.size());
                if (!progress.proceed(done))
                    return cancelled();
                StepOutcome& step =
                    scheduled.steps.emplace_back(driver.apply(line, scheduled.nest));
                if (prover && options.findsRepairs && step.verdict == StepOutcome::Verdict::Refused)
                    step.repairs = driver.repairsFor(line, step);
                scheduled.nest = step.after;
            }
            const Result<bool> isFinished = finishOrRefuse(driver, lines, first, scheduled);
            if (!isFinished)
                return failureOf(isFinished);
            if (*isFinished)
                return scheduled;
        }
    } catch (const ProofCancelled&) {
        return cancelled();
    }
}

} // namespace tilescope::inline schedule
