#include "core/experiment/trace_study.h"

#include "core/analysis/trace_formats.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/machine/presets.h"

#include <fmt/format.h>

namespace tilescope::inline experiment {

Failure needsProgram()
{
    return badInput({}, msg("An address trace records only loads and stores, so it has no code to "
                            "transform, compile or run."));
}

Experiment experimentOnTrace(const std::filesystem::path& path)
{
    return {.title = path.filename().string(),
            .machine = {"host", hostMachine()},
            .trace = TraceFile(path)};
}

Result<Study> prepareTraceStudy(const Experiment& experiment, Scale scale,
                                const StudyOptions& options, const Progress& progress)
{
    if (!trimmedText(experiment.program + experiment.reference).empty())
        return badInput({}, msg("The experiment has both a program and an address trace."),
                        msg("Keep only one of them."));
    if (!trimmedText(experiment.schedule).empty())
        return needsProgram();
    Study study{.experiment = experiment, .scale = scale, .machine = experiment.machineAt(scale)};
    const Cpu* cpu = study.machine.as<Cpu>();
    if (cpu == nullptr)
        return badInput({}, msg("An address trace can be simulated only on a CPU's caches."),
                        msg("Choose a CPU, as with %1.", code("-m toy-cache")));
    const auto trace = experiment.trace->read(progress);
    if (!trace)
        return failureOf(trace);
    const CacheLevel& first = cpu->levels.front();
    study.trace = std::make_shared<const RecordedAccesses>(*trace, first.lineBytes);
    study.original = study.scheduled.nest = std::make_shared<const Nest>(study.trace->namingNest());
    if (options.results)
        study.results = options.results;
    if (const std::int64_t count = study.trace->straddlingRecords(); count > 0)
        study.notes.push_back(
            {.kind = Diagnostic::Kind::Note,
             .message = msg("Loads and stores that straddle lines of %1: %2. Each counts as one "
                            "access for every line that it touches.",
                            first.name, withCommas(count))});
    return study;
}

Message describeRegion(const TraceRegion& region)
{
    return msg("%1: %2 to %3", code(region.name), code(addressText(region.firstAddress)),
               code(addressText(region.lastAddress)));
}

Result<void> rescueLostTrace(Experiment& experiment, const std::filesystem::path& tilePath)
{
    if (!experiment.trace || !experiment.trace->isLost())
        return {};
    const std::shared_ptr<const AddressTrace> trace = experiment.trace->read({}).value();
    const std::string suffix = experiment.trace->path().extension().string();
    std::filesystem::path copy = std::filesystem::path(tilePath).replace_extension(suffix);
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(copy, ignored); ++number)
        copy.replace_filename(fmt::format("{}-{}{}", tilePath.stem().string(), number, suffix));
    const auto produce = [&](const AppendBytes& append) {
        for (std::int64_t record = 0; record < trace->size(); ++record)
            append(recordText(*trace, record) + '\n');
        return Result<void>();
    };
    return writeFileAtomically(copy, produce).map([&] { experiment.trace = TraceFile(copy); });
}

} // namespace tilescope::inline experiment
