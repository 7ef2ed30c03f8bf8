#include "app/cli/experiment_options.h"
#include "app/cli/simulate.h"
#include "core/base/text.h"
#include "core/experiment/trace_study.h"
#include "core/figures/references.h"
#include "core/model/cpu/cpu_model.h"
#include "core/model/cpu/timing.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline cli {
namespace {

/// The misses of each array in memory. Buffers that a step made count under their own names.
std::vector<std::pair<std::string, std::int64_t>> missesByName(const Nest& nest,
                                                               const LevelCounts& level)
{
    std::vector<std::pair<std::string, std::int64_t>> named;
    for (std::size_t id = 0; id < nest.arrays.size(); ++id) {
        const Array& array = nest.arrays[id];
        if (array.space == Space::Register)
            continue;
        const auto found =
            std::ranges::find(named, array.name, [](auto& row) { return row.first; });
        (found != named.end() ? *found : named.emplace_back(array.name, 0)).second +=
            level.missesByArray[id];
    }
    return named;
}

Json cacheDetails(const Study& study, const CacheCounts& counts,
                  const std::optional<PredictedTime>& time)
{
    Json levels = Json::array();
    for (const LevelCounts& level : counts.levels) {
        Json references = Json::array();
        for (const auto& [id, label] : referenceLabels(study))
            references.push_back(
                Json{{"name", label.text}, {"misses", level.missesByReference[id]}});
        levels.push_back(
            Json{{"name", level.name}, {"arrays", Json::object()}, {"references", references}});
    }
    Json details{{"exact", counts.isExact}, {"levels", levels}};
    if (time)
        details["limit"] = time->limit;
    if (study.trace) {
        details["straddling"] = study.trace->straddlingRecords();
        details["regions"] = jsonArray(study.trace->trace().regions(), [](const TraceRegion& own) {
            return Json{{"name", own.name},
                        {"first", addressText(own.firstAddress)},
                        {"last", addressText(own.lastAddress)}};
        });
    }
    return details;
}

/// A column for each level. Rows of zeros are left out, except those that are always shown.
Terminal::Table tableOf(const Study& study, const CacheCounts& counts)
{
    const Nest& nest = study.nest();
    Terminal::Table table{{""}};
    for (const LevelCounts& level : counts.levels)
        table[0].push_back(level.name);
    const auto addRow = [&](const Message& label, bool isAlwaysWanted, const auto& countOf) {
        std::vector<std::string> row{localText(label)};
        for (const LevelCounts& level : counts.levels)
            row.push_back(withCommas(std::invoke(countOf, level)));
        if (isAlwaysWanted || std::ranges::count(row, "0") < std::ssize(counts.levels))
            table.push_back(std::move(row));
    };
    addRow(msg("accesses"), true, &LevelCounts::accesses);
    addRow(msg("hits"), true, &LevelCounts::hits);
    addRow(msg("misses"), true, &LevelCounts::misses);
    const auto arrays = missesByName(nest, counts.levels.front());
    for (std::size_t at = 0; at < arrays.size(); ++at)
        addRow(msg("  in %1", arrays[at].first), false,
               [&](const LevelCounts& level) { return missesByName(nest, level)[at].second; });
    // With one reference to each array, these rows would only repeat the last ones.
    const auto references = referenceLabels(study);
    for (const auto& reference : references) {
        if (references.size() > arrays.size())
            addRow(msg("  at %1", reference.second.text), false, [&](const LevelCounts& level) {
                return level.missesByReference[reference.first];
            });
    }
    const std::array causes{msg("  compulsory"), msg("  capacity"), msg("  conflict"),
                            msg("  coherence")};
    for (std::size_t cause = 0; cause < causes.size(); ++cause)
        addRow(causes[cause], false, [&](const LevelCounts& level) { return level.causes[cause]; });
    addRow(msg("evictions"), true, &LevelCounts::evictions);
    addRow(msg("write-backs"), true, &LevelCounts::writebacks);
    addRow(msg("writes passed on"), false, &LevelCounts::passedWrites);
    addRow(msg("useful prefetches"), false, &LevelCounts::usefulPrefetches);
    addRow(msg("wasted prefetches"), false, &LevelCounts::wastedPrefetches);
    addRow(msg("invalidations"), false, &LevelCounts::invalidations);
    return table;
}

void printCacheText(const Study& study, const CacheCounts& counts, const PredictedTime& time,
                    Terminal& terminal)
{
    terminal.print(headingOf(study));
    const std::string statements = withCommas(counts.statements);
    const std::string accesses = withCommas(counts.accesses);
    terminal.print(counts.isExact
                       ? msg("Simulated exactly: %1 statements, %2 accesses.", statements, accesses)
                       : msg("Estimated: %1 statements, %2 accesses.", statements, accesses));
    terminal.write("\n");
    terminal.printTable(tableOf(study, counts));
    terminal.write("\n");
    terminal.print(msg("Estimated time: %1 s, limited by %2.", fmt::format("{:.3g}", time.seconds),
                       time.limit));
}

void printTraceText(const Study& study, const CacheCounts& counts, Terminal& terminal)
{
    terminal.print(headingOf(study));
    terminal.print(msg("Simulated exactly: %1 accesses.", withCommas(counts.accesses)));
    terminal.write("\n");
    terminal.printTable(tableOf(study, counts));
    terminal.write("\n");
    for (const TraceRegion& region : study.trace->trace().regions())
        terminal.print(describeRegion(region));
}

} // namespace

Result<void> simulateOn(const Cpu& cpu, const Study& study, const CountOptions& options,
                        Terminal& terminal)
{
    const Result<CacheCounts> counts =
        CpuModel(study.input()).counts(options, terminal.progress(msg("Simulating")));
    if (!counts)
        return failureOf(counts);
    const std::optional<PredictedTime> time =
        study.trace ? std::nullopt : std::optional(predictTime(study.nest(), cpu, *counts));
    if (terminal.wantsJson())
        return printMetricsJson(cacheDetails(study, *counts, time), study, options, terminal);
    if (time)
        printCacheText(study, *counts, *time, terminal);
    else
        printTraceText(study, *counts, terminal);
    return {};
}

} // namespace tilescope::inline cli
