#include "app/cli/runner_options.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/experiment/examples.h"
#include "core/experiment/study.h"
#include "core/ir/walk.h"
#include "core/lesson/course.h"
#include "core/search/speed/ladder.h"
#include "kernels/probes/catalogue.h"
#include "kernels/runner/client/recordings.h"

#include <fmt/format.h>
#include <ranges>
#include <set>
#include <tuple>

namespace tilescope::inline cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kRecordingsFile = "gpu.jsonl";

/// A request that should have a recording.
struct RecordingRequest {
    std::string what;
    Request request;
};

Request ceilingsRequest()
{
    return Probe{.isForGpu = true, .isFresh = true};
}

/// Adds the requests for an experiment's schedule, or for each of its versions. Adds nothing unless
/// the experiment is for a GPU.
Result<void> addVersions(const std::string& name, Experiment experiment, bool recordsAllVersions,
                         std::vector<RecordingRequest>& requests)
{
    const Result<Study> whole =
        prepareStudy(experiment, Scale::Real, {{.proves = false, .findsRepairs = false}});
    if (!whole || !isForGpu(whole->nest()))
        return whole.map([](const Study&) {});
    const Ladder versions = versionsOf(*whole);
    for (const ScheduleVersion& each :
         versions | std::views::reverse |
             std::views::take(recordsAllVersions ? versions.size() : 1)) {
        experiment.schedule = each.schedule;
        const Result<Study> version =
            prepareStudy(experiment, Scale::Real, {{.findsRepairs = false}});
        if (!version || !isForGpu(version->nest()))
            continue;
        const bool isWhole = &each == &versions.back();
        const Result<Request> request =
            requestFor(*version->original, version->nest(), experiment.inputs);
        if (request)
            requests.push_back(
                {isWhole ? name
                         : fmt::format("{}, to step {}", name, version->scheduled.steps.size()),
                 *request});
        else if (isWhole)
            return failureOf(request);
    }
    return {};
}

Result<void> addExperiment(const fs::path& path, const Result<std::string>& text,
                           std::vector<RecordingRequest>& requests)
{
    return text
        .and_then(
            [&](const std::string& read) { return parseExperiment(read, path.parent_path()); })
        .and_then(
            [&](const Experiment& read) { return addVersions(path.stem(), read, true, requests); })
        .map_error([&](const Diagnostic& problem) {
            LessonError lessonError{path, problem};
            if (problem.span.text != Span::Text::File)
                lessonError.problem.span = {};
            return lessonError.placed();
        });
}

/// Only a lesson that shows a ladder needs every version of its experiments.
void addLessons(std::vector<RecordingRequest>& requests)
{
    for (const auto& lesson : builtInCourse().lessons) {
        const bool recordsAllVersions =
            std::ranges::any_of(lesson->steps, [](const LessonStep& step) {
                return step.view.page.text == "ladder" || step.revealed.page.text == "ladder";
            });
        // An experiment that demonstrates a mistake may have nothing to run.
        for (const LessonExperiment& each : lesson->experiments)
            std::ignore = addVersions(lesson->name + "/" + each.name, each.experiment,
                                      recordsAllVersions, requests);
    }
}

/// The files, and the .tile files anywhere under the folders.
std::set<fs::path> filesIn(const std::vector<std::string>& paths)
{
    std::set<fs::path> files;
    std::error_code ignored;
    for (const std::string& path : paths) {
        if (!fs::is_directory(path, ignored))
            files.insert(path);
        for (const fs::path& file : fs::recursive_directory_iterator(path, ignored))
            if (file.extension() == ".tile")
                files.insert(file);
    }
    return files;
}

Result<std::vector<RecordingRequest>> recordingRequestsFor(const std::vector<std::string>& paths,
                                                           bool hasLessons)
{
    std::vector<RecordingRequest> requests{{"probe gpu", ceilingsRequest()}};
    for (const ProbeKind& probe : probeCatalogue())
        if (probe.isForGpu())
            requests.push_back({"probe " + probe.name, probe.program()});
    Result<void> added;
    for (const Example& example : examples())
        added = added ? addExperiment(example.name, std::string(example.text), requests) : added;
    for (const fs::path& file : filesIn(paths))
        added = added ? addExperiment(file, readTextFile(file), requests) : added;
    if (hasLessons)
        addLessons(requests);
    std::set<std::string> keys;
    std::erase_if(requests, [&](const RecordingRequest& take) {
        return !keys.insert(recordingKey(take.request)).second;
    });
    return added.map([&] { return requests; });
}

class Record : public Command {
public:
    Options options() override
    {
        return {
            {"more", "FILE", msg("More .tile files, or folders of them."), &m_paths},
            {"-o,--output", "FOLDER", msg("Where to write the recordings."), &m_folder},
            {"--lessons", "", msg("Take in the lessons' experiments too."), &m_hasLessons},
            {"--again", "", msg("Also measure what this kind of card has recorded."), &m_repeats},
            {"--check", "", msg("Only name what lacks a recording."), &m_checks},
            viaOption(m_via)};
    }

    Result<void> run(Terminal& terminal) override
    {
        if (m_folder.empty() && !m_checks)
            return badInput({}, msg("Recordings need a folder to go to."), howToRecord());
        // The ceilings come first, since they tell at once whether there is a GPU, and which.
        const Result<Recording> first = m_checks ? Recording() : record(ceilingsRequest(), m_via);
        if (!first)
            return failureOf(first);
        const Result<std::vector<RecordingRequest>> requests =
            recordingRequestsFor(m_paths, m_hasLessons);
        if (!requests)
            return failureOf(requests);
        Result<void> written;
        if (m_checks) {
            for (const RecordingRequest& take : *requests)
                (findRecording(take.request) ? m_kept : m_lacking).push_back(take.what);
        } else {
            written = recordAll(*requests, *first, terminal);
        }
        terminal.printJson({{"recorded", m_recorded}, {"kept", m_kept}, {"lacking", m_lacking}});
        terminal.print(msg("Recorded now: %1. Current already: %2. Lacking: %3.", m_recorded.size(),
                           m_kept.size(), m_lacking.size()));
        if (!written || m_lacking.empty())
            return written;
        return refusal({}, msg("These have no current recording: %1.", joined(m_lacking, "; ")),
                       m_checks ? howToRecord() : Message());
    }

private:
    static Message howToRecord()
    {
        return msg("Where there is a GPU, run %1, and then build again.",
                   code("tilescope record --lessons -o resources/recordings"));
    }

    /// The file is written after each recording, so that an interrupted run loses only one.
    Result<void> recordAll(const std::vector<RecordingRequest>& requests, const Recording& first,
                           Terminal& terminal)
    {
        std::error_code ignored;
        fs::create_directories(m_folder, ignored);
        std::vector<std::string> lines;
        for (const RecordingRequest& take : requests) {
            // Speeds from different GPUs must not be mixed in one chart.
            std::optional<Recording> kept = findRecording(take.request);
            const bool isKept = kept && !m_repeats && deviceOf(*kept) == deviceOf(first);
            if (isKept) {
                kept->what = take.what;
                m_kept.push_back(take.what);
            }
            lines.push_back(isKept ? recordingLine(*kept) + '\n' : "");
        }
        Result<void> written = save(lines);
        for (std::size_t at = 0; at < requests.size() && written; ++at) {
            if (!lines[at].empty())
                continue;
            const RecordingRequest& take = requests[at];
            terminal.note(msg("Recording %1.", take.what));
            Result<Recording> taken = at == 0 ? first : record(take.request, m_via);
            (taken ? m_recorded : m_lacking).push_back(take.what);
            if (!taken) {
                terminal.report(taken.error());
                continue;
            }
            if (taken->outcome && !taken->outcome->measurement.mismatches.empty())
                terminal.note(msg("Its result is wrong, and is recorded so."));
            taken->what = take.what;
            lines[at] = recordingLine(*taken) + '\n';
            written = save(lines);
        }
        return written;
    }

    [[nodiscard]] Result<void> save(const std::vector<std::string>& lines) const
    {
        return writeFileAtomically(fs::path(m_folder) / kRecordingsFile, joined(lines, ""));
    }

    std::vector<std::string> m_paths;
    std::string m_folder;
    std::string m_via;
    bool m_hasLessons = false;
    bool m_repeats = false;
    bool m_checks = false;
    std::vector<std::string> m_recorded;
    std::vector<std::string> m_kept;
    std::vector<std::string> m_lacking;
};

} // namespace

std::unique_ptr<Command> recordCommand()
{
    return std::make_unique<Record>();
}

} // namespace tilescope::inline cli
