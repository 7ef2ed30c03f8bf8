#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/playback/access_table.h"

#include <variant>

// The words and numbers of the textbook's table of accesses, for the window and the command line.

namespace tilescope::inline figures {

enum class AccessColumn {
    Number,
    Core,
    Iteration,
    Operation,
    Element,
    Address,
    Line,
    Tag,
    Set,
    Offset,
    Outcome,
    Way,
    Victim,
    WriteBack,
};

/// Those that suit the table, in order.
[[nodiscard]] std::vector<AccessColumn> accessColumnsOf(const AccessTable& table);
[[nodiscard]] Message accessHeading(AccessColumn column, const AccessTable& table);
/// With `isDecimal`, addresses, lines and tags are not in hexadecimal.
[[nodiscard]] Message accessCell(AccessColumn column, const AccessRow& row, bool isDecimal);
/// Whether the column is set to the right.
[[nodiscard]] bool holdsNumbers(AccessColumn column);

/// A row as programs read it: in English, and with the same fields for every table.
struct AccessField {
    std::string_view name;
    std::variant<std::monostate, std::int64_t, bool, std::string> value;
};
[[nodiscard]] std::vector<AccessField> accessFields(const AccessRow& row);
[[nodiscard]] std::string accessCsvHeader();
[[nodiscard]] std::string accessCsvLine(const AccessRow& row);

/// What the whole run does at one level.
struct AccessTotals {
    Source source = Source::Simulated;
    Message headline;    ///< "L1 miss rate = 576 ÷ 16,384 = 3.516%"
    Message counts;      ///< Hits, misses by cause, evictions and write-backs.
    Message timeFormula; ///< The average access time, in words.
    Message time;        ///< The same with its numbers, and the result.
    Message penalty;     ///< Where the miss penalty comes from.
};

[[nodiscard]] AccessTotals accessTotals(const Cpu& cpu, const CacheCounts& counts, int level);

/// One of the three parts of an address.
struct AddressField {
    Message name;     ///< "set: 3 bits"
    std::string bits; ///< "011"
    Message value;
};

/// The tag, the set, unless there is only one, and the offset of a row's address. Without a row
/// they have only names. Empty unless the number of sets is a power of two.
[[nodiscard]] std::vector<AddressField> addressFieldsOf(const CacheLevel& level,
                                                        const AccessRow* row, bool isDecimal);
/// "8 sets × 2 ways × 16 B"
[[nodiscard]] Message cacheShapeText(const CacheLevel& level);
/// How the three parts follow from an address, by division.
[[nodiscard]] Message addressRule(const CacheLevel& level);

} // namespace tilescope::inline figures
