#include "app/cli/experiment_options.h"
#include "app/cli/json.h"
#include "app/cli/speed.h"
#include "core/base/os/interruption.h"
#include "core/experiment/outcome/report.h"
#include "core/search/tuner/tuner.h"
#include "kernels/runner/client/measure.h"

namespace tilescope::inline cli {

Result<void> tuneByRunning(const Study& study, const RunOptions& options, double seconds,
                           Terminal& terminal,
                           const std::function<Result<void>(const std::string&)>& save)
{
    const os::Interruption interruption;
    const Progress bar = terminal.progress(msg("Searching"));
    std::size_t told = 0;
    const Result<Tuning> tuning = tune(
        study, benchFor(options, measure), seconds,
        [&](const Tuning& soFar) {
            if (std::exchange(told, soFar.measured.size()) < soFar.measured.size() &&
                soFar.best() == &soFar.measured.back())
                terminal.note(msg("After %1: %2.", secondsText(soFar.best()->foundSeconds),
                                  tuningFigures(soFar, study).front().title));
        },
        Progress([&](double share) { return bar.proceed(share) && !interruption.hasHappened(); }));
    if (!tuning)
        return failureOf(tuning);
    const TunedSchedule& best = *tuning->best();
    // Save first, since printing into a closed pipe ends the program.
    Result<void> saved = save(best.schedule);
    if (terminal.wantsJson()) {
        Json result = speedJson(best.measurement);
        result["schedule"] = best.schedule;
        result["evaluated"] = tuning->proposed;
        result["measured"] = std::ssize(tuning->measured);
        result["failed"] = tuning->failed;
        terminal.printJson(result);
        return saved;
    }
    terminal.print(headingOf(study));
    terminal.print(msg("The model judged %1 schedules, and %2 were run.", tuning->proposed,
                       tuning->measured.size()));
    for (const Finding& finding : findingsOf(best.measurement))
        terminal.print(finding.figure.empty()
                           ? msg("%1: %2", finding.label, finding.text)
                           : msg("%1: %2, %3", finding.label, finding.figure, finding.text));
    terminal.write("\n" + best.schedule);
    return saved;
}

} // namespace tilescope::inline cli
