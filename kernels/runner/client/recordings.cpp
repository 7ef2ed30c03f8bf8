#include "kernels/runner/client/recordings.h"

#include "core/base/resources.h"
#include "core/base/text.h"
#include "kernels/codegen/emit.h"
#include "kernels/runner/server/ceilings.h"

#include <cctype>
#include <fmt/format.h>
#include <sstream>

namespace tilescope::inline runner::inline client {
namespace {

/// One slow kernel must not use up the time on a borrowed GPU.
constexpr double kMostRecordingSeconds = 40;

/// The job as text, without the options that change no result on a GPU.
std::string keyTextOf(Job job)
{
    job.options = {.inputs = job.options.inputs};
    if (job.program.launches) {
        // Neither the build that tests subscripts nor the spacing of the user's text is measured.
        job.program.checkedLaunches.reset();
        for (std::string& module : job.program.launches->modules)
            std::erase_if(module, [](unsigned char letter) { return std::isspace(letter) != 0; });
    }
    return job.device || job.program.launches ? recordedJobLine(job) : "";
}

std::string keyTextOf(const Request& request)
{
    if (const auto* job = std::get_if<Job>(&request))
        return keyTextOf(*job);
    if (const auto* program = std::get_if<ProbeProgram>(&request))
        return program->source;
    const auto* probe = std::get_if<Probe>(&request);
    return probe != nullptr && probe->isForGpu ? gpuProbeSource() : "";
}

const std::map<std::string, Recording>& shippedRecordings()
{
    static const std::map<std::string, Recording> all = [] {
        std::map<std::string, Recording> found;
        for (const auto& [path, text] : resources())
            for (const std::string& line : textLines(path.starts_with("recordings/") ? text : ""))
                if (const std::optional<Recording> recording = parseRecording(line))
                    found[recording->key] = *recording;
        return found;
    }();
    return all;
}

} // namespace

std::string recordingKey(const Request& request)
{
    // FNV-1a. Unlike std::hash, it is the same in every build.
    std::uint64_t hash = 0xcbf29ce484222325;
    std::istringstream lines(keyTextOf(request));
    for (std::string line; std::getline(lines >> std::ws, line);)
        if (!line.starts_with("//"))
            for (const unsigned char byte : line + '\n')
                hash = (hash ^ byte) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

std::optional<Recording> findRecording(const Request& request)
{
    const auto found = shippedRecordings().find(recordingKey(request));
    return found == shippedRecordings().end() ? std::nullopt : std::optional(found->second);
}

std::string deviceOf(const Recording& recording)
{
    if (recording.outcome)
        return recording.outcome->measurement.device;
    return recording.ceilings ? recording.ceilings->device
                              : recording.printout.value_or(Printout()).device;
}

Result<Request> requestFor(const Nest& original, const Nest& scheduled, const Inputs& inputs)
{
    return makeJob(original, scheduled,
                   {.inputs = inputs, .timeLimitSeconds = kMostRecordingSeconds},
                   Computer().vectorBytes)
        .map([](Job job) { return Request(std::move(job)); });
}

} // namespace tilescope::inline runner::inline client
