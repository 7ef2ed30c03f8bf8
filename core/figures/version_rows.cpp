#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/versions.h"
#include "core/machine/description.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline figures {
namespace {

Experiment experimentToCount(Experiment experiment, const VersionCounting& counting)
{
    if (!counting.common)
        return experiment;
    const Study& common = *counting.common;
    for (const Parameter& size : sizeParameters(common))
        if (mentions(experiment.program, size.name))
            experiment.setParameter(counting.scale, size.name, size.value);
    if (experiment.machineAt(counting.scale).hardware.index() != common.machine.hardware.index())
        return experiment;
    if (counting.scale == Scale::Real)
        experiment.realMachine = {"", common.machine};
    else
        experiment.machine = {"", common.machine};
    return experiment;
}

void prepareRow(VersionRow& row, const VersionCounting& counting, const VersionRows& earlier,
                const Progress& progress)
{
    const Experiment experiment = experimentToCount(row.version.experiment, counting);
    const auto known = std::ranges::find_if(earlier, [&](const VersionRow& old) {
        return old.study && old.study->scale == counting.scale &&
               old.study->experiment == experiment;
    });
    if (known != earlier.end()) {
        row.study = known->study;
        row.verdicts = known->verdicts;
        std::erase_if(row.verdicts, [](const auto& verdict) { return verdict.first.expired(); });
    } else if (Result<Study> study =
                   prepareStudy(experiment, counting.scale, counting.options, progress)) {
        row.study = std::make_shared<const Study>(std::move(*study));
    } else {
        row.remark = study.error().message;
        row.isFaulty = true;
    }
}

/// Beside its own study, a row is checked for faults and against its own reference.
const LiveVerdict& verdictBeside(VersionRow& row, const std::shared_ptr<const Study>& other,
                                 const Progress& progress)
{
    for (const auto& [study, verdict] : row.verdicts)
        if (study.lock() == other)
            return *verdict;
    Study study = *row.study;
    if (other != row.study)
        study.experiment.reference.clear();
    const auto verdict =
        std::make_shared<const LiveVerdict>(liveVerdictOf(study, other.get(), progress));
    return *row.verdicts.emplace_back(other, verdict).second;
}

/// Sets `sameAs` of row `at`, and says why if that is not the first row without a fault.
void matchRow(VersionRows& rows, std::size_t at, const Progress& progress)
{
    VersionRow& row = rows[at];
    row.sameAs = at;
    if (!row.study)
        return;
    if (const LiveVerdict& own = verdictBeside(row, row.study, progress); own.isWrong()) {
        row.isFaulty = true;
        row.remark = own.headline;
        return;
    }
    for (std::size_t first = 0; first < at && row.sameAs == at; ++first) {
        const VersionRow& other = rows[first];
        if (other.sameAs != first || other.isFaulty)
            continue;
        const LiveVerdict& verdict = verdictBeside(row, other.study, progress);
        const std::optional<TraceFile>& trace = row.study->experiment.trace;
        if (verdict.state == LiveVerdict::State::Agrees ||
            (trace && trace == other.study->experiment.trace))
            row.sameAs = first;
        else if (row.remark.empty() && !verdict.firstWrong.empty())
            row.remark =
                msg("Its results differ from those of %1: %2", other.name, verdict.firstWrong);
        else if (row.remark.empty())
            row.remark =
                msg("It is not known to compute the same as %1. %2", other.name, verdict.detail);
    }
}

void countRow(VersionRow& row, Effort effort, const Progress& progress)
{
    Result<Metrics> scores = predictedScores(*row.study, effort, progress);
    const StepOutcome* skipped = row.study->scheduled.firstSkipped();
    if (scores)
        row.scores = std::move(*scores);
    if (row.remark.empty() && !scores)
        row.remark = scores.error().message;
    if (row.remark.empty() && skipped != nullptr)
        row.remark =
            msg("The step %1 is skipped. %2", code(skipped->text), skipped->problem->message);
}

void numberPrograms(VersionRows& rows)
{
    std::vector<std::string> programs;
    for (VersionRow& row : rows) {
        const std::string text = trimmedText(row.version.experiment.program);
        row.programNumber =
            static_cast<int>(std::ranges::find(programs, text) - programs.begin()) + 1;
        if (row.programNumber > std::ssize(programs))
            programs.push_back(text);
    }
    if (programs.size() == 1)
        for (VersionRow& row : rows)
            row.programNumber = 0;
}

} // namespace

VersionRows listVersions(const std::vector<Version>& versions, const Experiment& current)
{
    VersionRows rows;
    VersionRow now{versionOf(current), msg("Current version"), true};
    int earlierRuns = 0;
    for (const Version& version : versions) {
        const bool isKept = !version.name.empty();
        if (isSameRun(version.experiment, current))
            for (const KeptRun& run : version.runs)
                now.version.addRun(run);
        if (isKept)
            rows.push_back(
                {version, verbatim(version.name), isSameVersion(version.experiment, current)});
        else if (!isSameRun(version.experiment, current))
            rows.push_back({version, msg("Earlier run %1", ++earlierRuns)});
    }
    if (std::ranges::none_of(rows, &VersionRow::isCurrent))
        rows.push_back(std::move(now));
    numberPrograms(rows);
    return rows;
}

Result<VersionRows> countVersions(VersionRows rows, const VersionCounting& counting,
                                  const VersionRows& earlier, const Progress& progress)
{
    const auto count = static_cast<double>(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const auto done = static_cast<double>(at);
        const Progress part = progress.part(done / count, (done + 1) / count);
        prepareRow(rows[at], counting, earlier, part.part(0, 0));
        matchRow(rows, at, part.part(0, 0));
        if (rows[at].study && counting.effort)
            countRow(rows[at], *counting.effort, part);
        if (!part.proceed())
            return cancelled();
    }
    return rows;
}

Metrics scoresAmong(const VersionRows& rows)
{
    Metrics found;
    for (const VersionRow& row : rows)
        for (const Metric& score : row.scores)
            if (findMetric(found, score.name) == nullptr)
                found.push_back(score);
    return found;
}

Message countedSizesOf(const VersionRow& row)
{
    if (!row.study)
        return {};
    const Parameters used = usedParameters(*row.study);
    Message sizes = row.study->trace ? msg("the whole trace")
                    : used.empty()   ? msg("fixed sizes")
                                     : verbatim(parametersText(used));
    switch (row.study->experiment.inputs.kind) {
    case Inputs::Kind::Sorted:
        return msg("%1, sorted inputs", sizes);
    case Inputs::Kind::Ramp:
        return msg("%1, ramp inputs", sizes);
    default:
        return sizes;
    }
}

Message conditionsOf(const VersionRow& row, const KeptRun& run)
{
    Parameters sizes = run.sizes;
    const Parameters real = row.version.experiment.parametersAt(Scale::Real);
    for (const Parameter& tile : row.study ? tuningParameters(*row.study) : Parameters())
        setValue(sizes, tile.name, valueOf(real, tile.name).value_or(tile.value));
    Message words = sizes.empty() ? msg("fixed sizes") : verbatim(parametersText(sizes));
    if (run.threads > 1)
        words = msg("%1, %2 threads", words, run.threads);
    return run.letsCompilerTry ? msg("%1, compiler may vectorise", words) : words;
}

std::string csvOf(const VersionRows& rows)
{
    std::string csv = "version,schedule,score,value,low,high,source,sizes,machine,remark\n";
    for (const VersionRow& row : rows) {
        const std::string start = csvText(row.name.text()) + ',' +
                                  csvText(row.study ? joined(appliedSteps(*row.study), "; ") : "") +
                                  ',';
        const std::string remark = csvText(row.remark.text());
        if (row.scores.empty() && row.version.runs.empty())
            csv += fmt::format("{},,,,,,,{}\n", start, remark);
        for (const Metric& score : row.scores)
            csv += fmt::format("{}{},{},,,{},{},{},{}\n", start, csvText(score.name), score.value,
                               nameOf(score.source), csvText(countedSizesOf(row).text()),
                               csvText(identifyMachine(row.study->machine).text()), remark);
        for (const KeptRun& run : row.version.runs) {
            const std::string end =
                fmt::format("{},{},{},{}\n", nameOf(sourceOfRun(run.isRecorded)),
                            csvText(withVerdict(conditionsOf(row, run), run.verdict).text()),
                            csvText(run.device), remark);
            csv += fmt::format("{}measured_ms,{},{},{},{}", start, run.medianMs, run.leastMs,
                               run.mostMs, end);
            if (run.gflops > 0)
                csv += fmt::format("{}gflops,{},,,{}", start, run.gflops, end);
        }
    }
    return csv;
}

} // namespace tilescope::inline figures
