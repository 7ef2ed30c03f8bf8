#include "app/cli/experiment_options.h"
#include "core/experiment/wording.h"
#include "core/figures/locality_table.h"
#include "core/model/locality/work_shares.h"

namespace tilescope::inline cli {
namespace {

Json jsonOfFacts(const LocalityRow::Reuse& reuse, const LocalityTable& table)
{
    Json levels = Json::object();
    for (std::size_t at = 0; at < table.levels.size(); ++at)
        levels[table.levels[at].name] = reuse.levelShares[at];
    return {{"histogram", reuse.histogram}, {"hit_share", levels}};
}

Json jsonOfFacts(const ReferenceProfile& own, const LocalityTable& table)
{
    if (table.topic == LocalityTopic::Spatial)
        return {{"lines", own.lineUse.lines}, {"used_share", own.lineUse.usedShare()}};
    const ReferenceProfile::Stride stride = own.commonestStride();
    return {{"stride_bytes", stride.bytes}, {"stride_share", stride.share}};
}

Json jsonOfFacts(const BranchProfile& branch, const LocalityTable& /*table*/)
{
    return {{"runs", branch.runs}, {"taken", branch.taken}, {"predicted", branch.predicted}};
}

Json jsonOfFacts(const LoopFootprint& set, const LocalityTable& table)
{
    return {{"loop", set.loop.empty() ? Json() : Json(set.loop)},
            {"bytes", set.bytes},
            {"fits", set.level ? Json(table.levels[*set.level].name) : Json()}};
}

Json jsonOfTable(const LocalityTable& table)
{
    Json rows = Json::array();
    for (const LocalityRow& row : table.rows) {
        const auto jsonOfRow = [&](const auto& facts) { return jsonOfFacts(facts, table); };
        rows.emplace_back(std::visit(jsonOfRow, row.facts))["name"] = row.label;
    }
    Json result{{"source", nameOf(table.heading.source)}, {"rows", rows}};
    if (table.topic == LocalityTopic::Temporal)
        result["bucket_bytes"] = table.reuses.capacityBytes;
    return result;
}

void printLocality(const Study& study, const std::vector<LocalityTable>& tables, Terminal& terminal)
{
    constexpr std::array kKeys{"temporal", "spatial", "equidistant", "branch", "working_sets"};
    Json result{{"work_by_line", Json::array()}};
    terminal.print(headingOf(study));
    for (const LocalityTable& table : tables) {
        result[kKeys[static_cast<int>(table.topic)]] = jsonOfTable(table);
        terminal.write("\n");
        terminal.print(msg("%1 (%2): %3", labelOf(table.topic), nameOf(table.heading.source),
                           table.heading.title));
        Terminal::Table rows;
        for (const LocalityRow& row : table.rows)
            rows.push_back(
                {"  " + localText(row.label), localText(row.figure), localText(row.remark)});
        terminal.printTable(rows, 3);
    }
    if (study.trace) {
        terminal.printJson(result);
        return;
    }
    terminal.write("\n");
    terminal.print(msg("Share of the work, by line of the program"));
    Terminal::Table rows;
    for (const auto& [line, share] : workSharesByLine(*study.original, study.experiment.inputs)) {
        result["work_by_line"].push_back({{"line", line}, {"share", share}});
        rows.push_back({localText(msg("  line %1", line)), percentText(share)});
    }
    terminal.printTable(rows);
    terminal.printJson(result);
}

class LocalityCommand : public Command {
public:
    [[nodiscard]] Options options() override { return m_experiment.options(); }

    [[nodiscard]] Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        if (!study->has(Feature::Caches))
            return badInput({}, msg("Locality is measured against a CPU's caches."),
                            msg("Choose a CPU, as with %1.", code("-m toy-cache")));
        const std::vector<Trial> trials;
        const FigureRequest request{*study, trials, Effort::Exact,
                                    terminal.progress(msg("Following the accesses"))};
        std::vector<LocalityTable> tables;
        for (const LocalityTopic topic : kLocalityTopics) {
            Result<LocalityTable> table = localityTable(topic, request);
            if (!table)
                return failureOf(table);
            tables.push_back(std::move(*table));
        }
        printLocality(*study, tables, terminal);
        return {};
    }

private:
    ExperimentOptions m_experiment = ExperimentOptions::takingTraces();
};

} // namespace

std::unique_ptr<Command> localityCommand()
{
    return std::make_unique<LocalityCommand>();
}

} // namespace tilescope::inline cli
