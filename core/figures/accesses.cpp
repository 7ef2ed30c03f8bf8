#include "core/figures/accesses.h"

#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/model/cpu/access_time.h"

#include <bit>
#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline figures {
namespace {

Message operationOf(CacheEvent::Kind kind)
{
    const std::array names{msg("read"),         msg("write"),        msg("write-back"),
                           msg("clean victim"), msg("dirty victim"), msg("prefetch"),
                           msg("invalidation")};
    return names[static_cast<int>(kind)];
}

Message outcomeOf(const AccessRow& row)
{
    if (row.isCounted())
        return row.event.isHit ? msg("hit") : missName(row.event.cause);
    return msg("not an access");
}

/// In percent, with enough digits for a reader who checks the sum with a calculator.
std::string missRateText(const LevelTally& level)
{
    const double percent = 100 * missRateOf(level);
    return percent > 0 && percent < 0.001 ? fmt::format("{:.7f}%", percent)
                                          : fmt::format("{:.4g}%", percent);
}

/// To two decimal places, without zeros at the end.
std::string cyclesText(double cycles)
{
    return fmt::format("{}", std::round(100 * cycles) / 100);
}

Message countsSentence(const LevelCounts& level, bool hasCauses)
{
    const std::array causes{msg("%1 compulsory", withCommas(level.causes[0])),
                            msg("%1 capacity", withCommas(level.causes[1])),
                            msg("%1 conflict", withCommas(level.causes[2])),
                            msg("%1 coherence", withCommas(level.causes[3]))};
    Message list;
    for (std::size_t at = 0; hasCauses && at < causes.size(); ++at)
        if (level.causes[at] > 0)
            list = list.empty() ? causes[at] : msg("%1, %2", list, causes[at]);
    const Message misses = list.empty() ? verbatim(withCommas(level.misses))
                                        : msg("%1 (%2)", withCommas(level.misses), list);
    return msg("Hits: %1 · Misses: %2 · Evictions: %3 · Write-backs: %4", withCommas(level.hits()),
               misses, withCommas(level.evictions), withCommas(level.writebacks));
}

/// "4 + 3.516% × (14 + 50% × 250)"
std::string timeExpression(const Cpu& cpu, const CacheCounts& counts, std::size_t level)
{
    if (level == cpu.levels.size())
        return fmt::format("{}", cpu.dramLatencyCycles);
    const std::string penalty = timeExpression(cpu, counts, level + 1);
    return fmt::format("{} + {} × {}", cpu.levels[level].latencyCycles,
                       missRateText(counts.levels[level]),
                       level + 1 < cpu.levels.size() ? "(" + penalty + ")" : penalty);
}

} // namespace

std::vector<AccessColumn> accessColumnsOf(const AccessTable& table)
{
    using enum AccessColumn;
    std::vector columns{Number, Core, Iteration, Operation, Element, Address, Line,
                        Tag,    Set,  Offset,    Outcome,   Way,     Victim,  WriteBack};
    if (table.isOfTrace())
        std::erase(columns, Iteration);
    if (!table.usesSeveralCores())
        std::erase(columns, Core);
    return columns;
}

Message accessHeading(AccessColumn column, const AccessTable& table)
{
    const std::array headings{msg("No."),
                              msg("Core"),
                              msg("Iteration"),
                              msg("Kind"),
                              table.isOfTrace() ? msg("Region") : msg("Element"),
                              msg("Address"),
                              msg("Line"),
                              msg("Tag"),
                              msg("Set"),
                              msg("Offset"),
                              msg("Hit or miss"),
                              msg("Way"),
                              msg("Victim"),
                              msg("Write-back")};
    return headings[static_cast<int>(column)];
}

Message accessCell(AccessColumn column, const AccessRow& row, bool isDecimal)
{
    const auto inBase = [&](std::uint64_t value) {
        return verbatim(isDecimal ? std::to_string(value) : addressText(value));
    };
    using enum AccessColumn;
    switch (column) {
    case Number:
        return verbatim(withCommas(row.place.position + 1));
    case Core:
        return msg("%1", row.event.core);
    case Iteration:
        return verbatim(row.iteration);
    case Operation:
        return operationOf(row.event.kind);
    case Element:
        return verbatim(row.element);
    case Address:
        return inBase(row.event.address);
    case Line:
        return inBase(row.line);
    case Tag:
        return inBase(row.tag);
    case Set:
        return msg("%1", row.event.set);
    case Offset:
        return msg("%1", row.offset);
    case Outcome:
        return outcomeOf(row);
    case Way:
        return row.event.way < 0 ? Message() : msg("%1", row.event.way);
    case Victim:
        if (row.event.evicted.isEmpty())
            return {};
        return row.victim.empty() ? inBase(row.victimAddress) : verbatim(row.victim);
    case WriteBack:
        if (row.supplier)
            return row.event.evicted.isDirty ? msg("yes, and by core %1", *row.supplier)
                                             : msg("by core %1", *row.supplier);
        if (row.event.evicted.isEmpty())
            return {};
        return row.event.evicted.isDirty ? msg("yes") : msg("no");
    }
    return {};
}

bool holdsNumbers(AccessColumn column)
{
    using enum AccessColumn;
    return column <= Core || (column >= Address && column <= Offset) || column == Way;
}

std::vector<AccessField> accessFields(const AccessRow& row)
{
    using Value = decltype(AccessField::value);
    const auto when = [](bool isThere, auto value) { return isThere ? Value(value) : Value(); };
    const CacheEvent& event = row.event;
    const bool hasVictim = !event.evicted.isEmpty();
    // Addresses are text, since a double cannot hold all their 64 bits.
    return {
        {"access", row.place.position + 1},
        {"core", std::int64_t{event.core}},
        {"iteration", when(!row.iteration.empty(), row.iteration)},
        {"kind", operationOf(event.kind).text()},
        {"reference", when(!row.element.empty(), row.element)},
        {"address", addressText(event.address)},
        {"line", addressText(row.line)},
        {"tag", addressText(row.tag)},
        {"set", event.set},
        {"offset", row.offset},
        {"outcome", when(row.isCounted(), std::string(event.isHit ? "hit" : "miss"))},
        {"cause", event.cause ? Value(std::string(kMissCauseNames[static_cast<int>(*event.cause)]))
                              : Value()},
        {"way", when(event.way >= 0, std::int64_t{event.way})},
        {"victim", when(!row.victim.empty(), row.victim)},
        {"victim_address", when(hasVictim, addressText(row.victimAddress))},
        {"victim_tag", when(hasVictim, addressText(row.victimTag))},
        {"write_back", when(hasVictim, bool{event.evicted.isDirty})},
        {"written_back_by", when(row.supplier.has_value(), std::int64_t{row.supplier.value_or(0)})},
        {"source", std::string(nameOf(sourceOfCount(row.start == 0)))}};
}

std::string accessCsvHeader()
{
    std::vector<std::string> names;
    for (const AccessField& field : accessFields({}))
        names.emplace_back(field.name);
    return joined(names, ",") + "\n";
}

std::string accessCsvLine(const AccessRow& row)
{
    std::vector<std::string> cells;
    for (const AccessField& field : accessFields(row)) {
        std::string& cell = cells.emplace_back();
        if (const auto* text = std::get_if<std::string>(&field.value))
            cell = csvText(*text);
        else if (const auto* number = std::get_if<std::int64_t>(&field.value))
            cell = std::to_string(*number);
        else if (const auto* truth = std::get_if<bool>(&field.value))
            cell = *truth ? "yes" : "no";
    }
    return joined(cells, ",") + "\n";
}

AccessTotals accessTotals(const Cpu& cpu, const CacheCounts& counts, int level)
{
    const LevelCounts& own = counts.levels[level];
    AccessTotals totals{.source = sourceOfCount(counts.isExact),
                        .counts = countsSentence(own, counts.hasCauses)};
    totals.headline = own.accesses == 0
                          ? msg("No access reaches %1", own.name)
                          : msg("%1 miss rate = %2 ÷ %3 = **%4**", own.name, withCommas(own.misses),
                                withCommas(own.accesses), missRateText(own));
    totals.timeFormula =
        level == 0 ? msg("Average memory access time = hit time + miss rate × miss penalty")
                   : msg("Average time of an access to %1 = hit time + miss rate × miss penalty",
                         own.name);
    totals.time = msg("= %1 = **%2 cycles**", timeExpression(cpu, counts, level),
                      cyclesText(averageAccessCycles(cpu, counts, level)));
    totals.penalty =
        level + 1 < std::ssize(cpu.levels)
            ? msg("The miss penalty is the average access time of %1.", cpu.levels[level + 1].name)
            : msg("The miss penalty is the latency of DRAM.");
    return totals;
}

std::vector<AddressField> addressFieldsOf(const CacheLevel& level, const AccessRow* row,
                                          bool isDecimal)
{
    const auto sets = static_cast<std::uint64_t>(level.setCount());
    const auto lineBytes = static_cast<std::uint64_t>(level.lineBytes);
    if (!std::has_single_bit(sets) || !std::has_single_bit(lineBytes))
        return {};
    const AccessRow shown = row ? *row : AccessRow();
    std::vector<AddressField> fields;
    const auto add = [&](Message name, AccessColumn column, std::uint64_t value, int bits) {
        fields.push_back({std::move(name), row ? fmt::format("{:0{}b}", value, bits) : "",
                          row ? accessCell(column, shown, isDecimal) : Message()});
    };
    const auto bitsText = [](int bits) { return bits == 1 ? msg("1 bit") : msg("%1 bits", bits); };
    add(msg("tag: the rest"), AccessColumn::Tag, shown.tag, 1);
    if (const int bits = std::countr_zero(sets); bits > 0)
        add(msg("set: %1", bitsText(bits)), AccessColumn::Set, shown.event.set, bits);
    if (const int bits = std::countr_zero(lineBytes); bits > 0)
        add(msg("offset: %1", bitsText(bits)), AccessColumn::Offset, shown.offset, bits);
    return fields;
}

Message cacheShapeText(const CacheLevel& level)
{
    return msg("%1 × %2 × %3",
               level.setCount() == 1 ? msg("1 set") : msg("%1 sets", withCommas(level.setCount())),
               level.ways == 1 ? msg("1 way") : msg("%1 ways", withCommas(level.ways)),
               bytesText(level.lineBytes));
}

Message addressRule(const CacheLevel& level)
{
    return msg(
        "line = address div %1, offset = address mod %1, tag = line div %2, set = line mod %2",
        level.lineBytes, level.setCount());
}

} // namespace tilescope::inline figures
