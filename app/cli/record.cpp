#include "app/cli/json.h"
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

/// One thing that should have a recording.
struct Take {
    std::string what;
    Request request;
};

Request ceilingsRequest()
{
    return Probe{.isForGpu = true, .isFresh = true};
}

/// Nothing, unless the experiment is for a GPU.
Result<void> addRungs(const std::string& name, Experiment experiment, bool isClimbed,
                      std::vector<Take>& takes)
{
    const Result<Study> whole =
        prepareStudy(experiment, Scale::Real, {{.proves = false, .findsRepairs = false}});
    if (!whole || !isForGpu(whole->nest()))
        return whole.map([](const Study&) {});
    const Ladder rungs = rungsOf(*whole);
    for (const Rung& each :
         rungs | std::views::reverse | std::views::take(isClimbed ? rungs.size() : 1)) {
        experiment.schedule = each.schedule;
        const Result<Study> rung = prepareStudy(experiment, Scale::Real, {{.findsRepairs = false}});
        if (!rung || !isForGpu(rung->nest()))
            continue;
        const bool isWhole = &each == &rungs.back();
        const Result<Request> request =
            requestFor(*rung->original, rung->nest(), experiment.inputs);
        if (request)
            takes.push_back(
                {isWhole ? name : fmt::format("{}, to step {}", name, rung->scheduled.steps.size()),
                 *request});
        else if (isWhole)
            return failureOf(request);
    }
    return {};
}

Result<void> addExperiment(const fs::path& path, const Result<std::string>& text,
                           std::vector<Take>& takes)
{
    return text
        .and_then(
            [&](const std::string& read) { return parseExperiment(read, path.parent_path()); })
        .and_then([&](const Experiment& read) { return addRungs(path.stem(), read, true, takes); })
        .map_error([&](const Diagnostic& problem) {
            Flaw flaw{path, problem};
            if (problem.span.text != Span::Text::File)
                flaw.problem.span = {};
            return flaw.placed();
        });
}

/// Only a lesson that shows a ladder needs its experiments' rungs.
void addLessons(std::vector<Take>& takes)
{
    for (const auto& lesson : builtInCourse().lessons) {
        const bool isClimbed = std::ranges::any_of(lesson->steps, [](const LessonStep& step) {
            return step.view.page.text == "ladder" || step.revealed.page.text == "ladder";
        });
        // One that is there to show a mistake may have nothing to run.
        for (const LessonExperiment& each : lesson->experiments)
            std::ignore =
                addRungs(lesson->name + "/" + each.name, each.experiment, isClimbed, takes);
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

Result<std::vector<Take>> takesFor(const std::vector<std::string>& paths, bool hasLessons)
{
    std::vector<Take> takes{{"probe gpu", ceilingsRequest()}};
    for (const ProbeKind& probe : probeCatalogue())
        if (probe.isForGpu())
            takes.push_back({"probe " + probe.name, probe.program()});
    Result<void> added;
    for (const Example& example : examples())
        added = added ? addExperiment(example.name, std::string(example.text), takes) : added;
    for (const fs::path& file : filesIn(paths))
        added = added ? addExperiment(file, readTextFile(file), takes) : added;
    if (hasLessons)
        addLessons(takes);
    std::set<std::string> keys;
    std::erase_if(
        takes, [&](const Take& take) { return !keys.insert(recordingKey(take.request)).second; });
    return added.map([&] { return takes; });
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
        // The ceilings come first, which tells at once whether there is a card, and which.
        const Result<Recording> first = m_checks ? Recording() : record(ceilingsRequest(), m_via);
        if (!first)
            return failureOf(first);
        const Result<std::vector<Take>> takes = takesFor(m_paths, m_hasLessons);
        if (!takes)
            return failureOf(takes);
        Result<void> written;
        if (m_checks) {
            for (const Take& take : *takes)
                (findRecording(take.request) ? m_kept : m_lacking).push_back(take.what);
        } else {
            written = recordAll(*takes, *first, terminal);
        }
        if (terminal.wantsJson())
            terminal.printJson(
                {{"recorded", m_recorded}, {"kept", m_kept}, {"lacking", m_lacking}});
        else
            terminal.print(msg("Recorded now: %1. Current already: %2. Lacking: %3.",
                               m_recorded.size(), m_kept.size(), m_lacking.size()));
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

    /// The file is written after each take, so that a run which is cut short loses only one.
    Result<void> recordAll(const std::vector<Take>& takes, const Recording& first,
                           Terminal& terminal)
    {
        std::error_code ignored;
        fs::create_directories(m_folder, ignored);
        std::vector<std::string> lines;
        for (const Take& take : takes) {
            // Speeds from different cards must not stand in one chart.
            std::optional<Recording> kept = findRecording(take.request);
            const bool isKept = kept && !m_repeats && deviceOf(*kept) == deviceOf(first);
            if (isKept) {
                kept->what = take.what;
                m_kept.push_back(take.what);
            }
            lines.push_back(isKept ? recordingLine(*kept) + '\n' : "");
        }
        Result<void> written = save(lines);
        for (std::size_t at = 0; at < takes.size() && written; ++at) {
            if (!lines[at].empty())
                continue;
            const Take& take = takes[at];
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
