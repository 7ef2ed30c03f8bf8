#include "core/search/speed/bench.h"

#include "core/search/sweep.h"

#include <utility>

namespace tilescope::inline search::inline speed {

Result<Measurement> Bench::run(const Study& study, const Progress& progress,
                               const std::function<void(RunOptions&)>& change) const
{
    RunOptions chosen = options;
    if (change)
        change(chosen);
    return measurer(chosen)(study, progress).and_then(failIfWrong);
}

Bench benchFor(const RunOptions& options, MeasureNests measure)
{
    return {options, [measure](const RunOptions& chosen) -> Measure {
                return [measure, chosen](const Study& study, const Progress& progress) {
                    return measureStudy(measure, study, chosen, progress);
                };
            }};
}

Result<Study> variantOf(const Study& study, const std::string& program, const std::string& schedule,
                        const Progress& progress, bool proves)
{
    Experiment experiment = experimentAsShown(study);
    if (std::exchange(experiment.program, program) != program)
        experiment.reference.clear();
    experiment.schedule = schedule;
    return prepareStudy(experiment, Scale::Real,
                        {.schedule = {.proves = proves, .findsRepairs = false}}, progress);
}

} // namespace tilescope::inline search::inline speed
