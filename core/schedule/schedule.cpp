#include "core/schedule/schedule.h"

#include "core/schedule/driver.h"
#include "core/schedule/prover.h"

#include <algorithm>

namespace tilescope {

const StepOutcome* Scheduled::firstSkipped() const
{
    const auto skipped = std::ranges::find_if(steps, [](const StepOutcome& step) {
        return step.verdict == StepOutcome::Verdict::Refused ||
               step.verdict == StepOutcome::Verdict::Invalid;
    });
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
        Scheduled scheduled{.nest = std::make_shared<const Nest>(std::move(*start))};
        const std::vector<StepLine> lines = stepLinesOf(schedule);
        for (const StepLine& line : lines) {
            done = static_cast<double>(scheduled.steps.size()) / static_cast<double>(lines.size());
            if (!progress.proceed(done))
                return cancelled();
            StepOutcome& outcome = scheduled.steps.emplace_back(driver.apply(line, scheduled.nest));
            if (prover && options.findsRepairs && outcome.verdict == StepOutcome::Verdict::Refused)
                outcome.repairs = driver.repairsFor(line, outcome);
            scheduled.nest = outcome.after;
        }
        return scheduled;
    } catch (const ProofCancelled&) {
        return cancelled();
    }
}

} // namespace tilescope
