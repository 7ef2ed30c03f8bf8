#include "core/experiment/version.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/experiment/wording.h"
#include "core/machine/presets.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace tilescope::inline experiment {
namespace {

// With these, a file stays under the limit on its number of values.
constexpr std::size_t kMostVersions = 40;
constexpr std::size_t kMostKeptRuns = 8;

/// A machine's file may change or go, and another computer lacks this one's GPU or second kind of
/// core. A version must open all the same.
void writeOutUnlessPreset(MachineChoice& choice)
{
    if (choice.name.starts_with("host-") || !presetMachine(choice.name))
        choice.name.clear();
}

/// A save drops the blank lines at the end.
std::string_view withoutBlankEnd(std::string_view text)
{
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

/// Further digits would be noise, and would only lengthen the file.
double toSixDigits(double value)
{
    const std::string text = fmt::format("{:.6g}", value);
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

bool hasSameParameters(const Experiment& a, const Experiment& b, Scale scale)
{
    return std::ranges::is_permutation(a.parametersAt(scale), b.parametersAt(scale));
}

} // namespace

void Version::addRun(const KeptRun& run)
{
    std::erase_if(runs, [&](const KeptRun& old) {
        return old.device == run.device && old.threads == run.threads &&
               old.letsCompilerTry == run.letsCompilerTry && old.isRecorded == run.isRecorded;
    });
    if (runs.size() >= kMostKeptRuns)
        runs.erase(runs.begin());
    runs.push_back(run);
}

Version versionOf(Experiment experiment)
{
    experiment.title.clear();
    experiment.annotations = {};
    writeOutUnlessPreset(experiment.machine);
    if (experiment.realMachine)
        writeOutUnlessPreset(*experiment.realMachine);
    return {.experiment = std::move(experiment)};
}

KeptRun keptRunOf(const Trial& trial, const RunOptions& options)
{
    constexpr double kMsPerSecond = 1000;
    const Measurement& run = trial.measurement;
    return {.device = run.device,
            .sizes = sizeParameters(*trial.study),
            .threads = run.ranOnGpu ? 1 : run.threads,
            .letsCompilerTry = options.letsCompilerTry && !run.ranOnGpu,
            .isRecorded = run.isRecorded,
            .verdict = run.verdict,
            .leastMs = toSixDigits(run.seconds.min * kMsPerSecond),
            .medianMs = toSixDigits(run.seconds.median * kMsPerSecond),
            .mostMs = toSixDigits(run.seconds.max * kMsPerSecond),
            .gflops = toSixDigits(run.gflops)};
}

bool hasSameText(const Experiment& a, const Experiment& b)
{
    const auto isSame = [&](std::string Experiment::* text) {
        return withoutBlankEnd(a.*text) == withoutBlankEnd(b.*text);
    };
    return isSame(&Experiment::program) && isSame(&Experiment::schedule) &&
           isSame(&Experiment::reference) && a.trace == b.trace;
}

bool isSameRun(const Experiment& a, const Experiment& b)
{
    return hasSameText(a, b) && a.inputs == b.inputs && hasSameParameters(a, b, Scale::Real);
}

bool isSameVersion(const Experiment& a, const Experiment& b)
{
    const auto hasSameMachine = [&](Scale scale) {
        return a.machineAt(scale).hardware == b.machineAt(scale).hardware;
    };
    return isSameRun(a, b) && hasSameParameters(a, b, Scale::Watched) &&
           hasSameMachine(Scale::Watched) && hasSameMachine(Scale::Real);
}

void changeToVersion(Experiment& experiment, const Version& version)
{
    Experiment changed = version.experiment;
    changed.title = experiment.title;
    changed.annotations = experiment.annotations;
    // The experiment goes on naming a machine's file that still holds the version's machine.
    if (changed.machine.machine == experiment.machine.machine)
        changed.machine = experiment.machine;
    if (changed.realMachine && experiment.realMachine &&
        changed.realMachine->machine == experiment.realMachine->machine)
        changed.realMachine = experiment.realMachine;
    experiment = std::move(changed);
}

Result<void> checkRoomFor(const Version& added, const std::vector<Version>& kept)
{
    // The editor's own text needs room too, and a version's lines are indented further.
    constexpr std::size_t kMostBytes = kLargestFileBytes / 2;
    constexpr std::size_t kIndentBytes = 6;
    const auto bytesOf = [](const Version& version) {
        const Experiment& own = version.experiment;
        const std::string text = own.program + own.schedule + own.reference;
        return text.size() + kIndentBytes * std::ranges::count(text, '\n');
    };
    std::size_t bytes = bytesOf(added);
    for (const Version& version : kept)
        bytes += bytesOf(version);
    if (kept.size() < kMostVersions && bytes <= kMostBytes)
        return {};
    return refusal({},
                   msg("An experiment keeps at most %1 versions, with %2 of text in all.",
                       kMostVersions, bytesText(kMostBytes)),
                   msg("Delete one that you no longer need."));
}

} // namespace tilescope::inline experiment
