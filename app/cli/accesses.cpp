#include "core/figures/accesses.h"
#include "app/cli/experiment_options.h"
#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/machine/description.h"
#include "core/model/cpu/access_time.h"
#include "core/model/cpu/cpu_model.h"

namespace tilescope::inline cli {
namespace {

Json jsonOfAccess(const AccessRow& row)
{
    Json object = Json::object();
    for (const AccessField& field : accessFields(row)) {
        Json& member = object[std::string(field.name)];
        std::visit(
            [&]<typename Value>(const Value& value) {
                if constexpr (!std::is_same_v<Value, std::monostate>)
                    member = value;
            },
            field.value);
    }
    return object;
}

class AccessesCommand : public Command {
public:
    [[nodiscard]] Options options() override
    {
        return m_experiment.options() +
               Options{{"--level", "NAME", msg("The cache level; by default the first."), &m_level},
                       {"--from", "N", msg("The number of the first access, from 1."), &m_from},
                       {"--count", "N",
                        msg("The most rows; by default 100 on the terminal, and all in a file."),
                        &m_count},
                       {"--misses", "", msg("List only the misses."), &m_onlyMisses},
                       {"--decimal", "", msg("Print addresses and tags in decimal."), &m_isDecimal},
                       {"--csv", "FILE", msg("Write the rows to a file."), &m_csv}};
    }

    [[nodiscard]] Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        if (!study->has(Feature::Caches))
            return badInput({}, msg("The table of accesses is that of a CPU's cache."),
                            msg("Choose a CPU, as with %1.", code("-m toy-cache")));
        const Progress progress = terminal.progress(msg("Simulating"));
        const auto table = AccessTable::of(study->input(), progress);
        if (!table)
            return failureOf(table);
        const Result<RowFilter> filter = checkedFilter(**table);
        if (!filter)
            return failureOf(filter);
        Json result{{"level", (*table)->cpu().levels[filter->level].name}};
        if (m_csv.empty())
            terminal.print(headingOf(*study));
        return (m_csv.empty() ? printRows(**table, *filter, result, terminal, progress)
                              : writeRows(**table, *filter, study->machine, progress))
            .and_then(
                [&] { return printTotals(*study, filter->level, result, terminal, progress); });
    }

private:
    static constexpr std::int64_t kUnset = std::numeric_limits<std::int64_t>::min();
    static constexpr std::int64_t kUsualRows = 100;
    static constexpr std::int64_t kMostPrintedRows = 100'000;

    [[nodiscard]] Result<RowFilter> checkedFilter(const AccessTable& table) const
    {
        const std::vector<std::string> names = namesOf(table.cpu().levels, &CacheLevel::name);
        const auto level = m_level.empty() ? names.begin() : std::ranges::find(names, m_level);
        if (level == names.end())
            return badInput({}, msg("The machine has no cache %1.", code(m_level)),
                            msg("Choose from %1.", code(joined(names, ", "))));
        if (m_from < 1 || m_from > std::max<std::int64_t>(table.length(), 1))
            return badInput({}, msg("There is no access %1.", m_from),
                            msg("They are numbered from 1 to %1.", withCommas(table.length())));
        if (m_count != kUnset && (m_count < 1 || (m_csv.empty() && m_count > kMostPrintedRows)))
            return badInput(
                {}, msg("%1 must be from 1 to %2.", code("--count"), withCommas(kMostPrintedRows)),
                msg("With %1 it may be larger.", code("--csv")));
        return RowFilter{static_cast<int>(level - names.begin()), m_onlyMisses};
    }

    [[nodiscard]] Result<void> writeRows(AccessTable& table, RowFilter filter,
                                         const Machine& machine, const Progress& progress) const
    {
        if (const Result<void> free = checkOutputFile(m_csv, m_experiment.inputFiles()); !free)
            return free;
        const std::string name = identifyMachine(machine).text();
        const std::string cell = ',' + csvText(name);
        return writeFileAtomically(m_csv, [&](const AppendBytes& append) {
            append(withMachineColumn(accessCsvHeader(), name));
            std::int64_t rows = 0;
            const auto write = [&](const AccessRow& row) {
                std::string line = accessCsvLine(row);
                append(line.insert(line.size() - 1, cell));
                return ++rows != m_count;
            };
            return table.visitRows(filter, {m_from - 1, table.length() - 1}, true, write, progress);
        });
    }

    [[nodiscard]] Result<void> printRows(AccessTable& table, RowFilter filter, Json& result,
                                         Terminal& terminal, const Progress& progress) const
    {
        const std::vector<AccessColumn> columns = accessColumnsOf(table);
        Terminal::Table cells(1);
        for (const AccessColumn column : columns)
            cells.back().push_back(localText(accessHeading(column, table)));
        Json& rows = result["rows"] = Json::array();
        Json& next = result["next"];
        const auto add = [&](const AccessRow& row) {
            if (std::ssize(rows) == (m_count == kUnset ? kUsualRows : m_count)) {
                next = row.place.position + 1;
                return false;
            }
            rows.push_back(jsonOfAccess(row));
            cells.emplace_back();
            for (const AccessColumn column : columns)
                cells.back().push_back(localText(accessCell(column, row, m_isDecimal)));
            return true;
        };
        return table.visitRows(filter, {m_from - 1, table.length() - 1}, true, add, progress)
            .map([&] {
                terminal.write("\n");
                terminal.printTable(cells, columns.size());
                if (!next.is_null())
                    terminal.print(msg("The table goes on: use %1, or a larger %2.",
                                       code("--from " + next.dump()), code("--count")));
                terminal.write("\n");
            });
    }

    [[nodiscard]] static Result<void> printTotals(const Study& study, int level, Json& result,
                                                  Terminal& terminal, const Progress& progress)
    {
        const Result<CacheCounts> counts = CpuModel(study.input()).counts({}, progress);
        if (!counts)
            return failureOf(counts);
        const Cpu& cpu = *study.machine.as<Cpu>();
        const AccessTotals totals = accessTotals(cpu, *counts, level);
        for (const Message& line :
             {totals.headline, totals.counts, totals.timeFormula, totals.time, totals.penalty})
            terminal.print(line);
        const LevelCounts& own = counts->levels[level];
        result["totals"] = {{"accesses", own.accesses},
                            {"hits", own.hits()},
                            {"misses", own.misses},
                            {"evictions", own.evictions},
                            {"writebacks", own.writebacks},
                            {"miss_rate", missRateOf(own)},
                            {"amat_cycles", averageAccessCycles(cpu, *counts, level)}};
        terminal.printJson(result);
        return {};
    }

    ExperimentOptions m_experiment = ExperimentOptions::takingTraces();
    std::string m_level;
    std::string m_csv;
    std::int64_t m_from = 1;
    std::int64_t m_count = kUnset;
    bool m_onlyMisses = false;
    bool m_isDecimal = false;
};

} // namespace

std::unique_ptr<Command> accessesCommand()
{
    return std::make_unique<AccessesCommand>();
}

} // namespace tilescope::inline cli
