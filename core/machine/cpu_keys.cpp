#include "core/machine/keys.h"
#include "core/machine/machine_file.h"

#include <array>
#include <bit>

namespace tilescope::inline machine {
namespace {

constexpr std::int64_t kLargestCacheBytes = std::int64_t{1} << 34;
constexpr std::int64_t kLongestLineBytes = 1 << 20;
constexpr std::int64_t kMostLines = 1 << 25; // the simulator keeps a tag for each
constexpr std::int64_t kMostWays = 1 << 20;
constexpr int kMostCores = 1024;

/// `ways: full` makes one set of all lines, so it is read after `size` and `line`.
Key waysKey(CacheLevel& level)
{
    const auto read = [&level](const Yaml& value) {
        Yaml count = value;
        level.staysFullyAssociative = lowerCase(value.text).starts_with("full");
        if (level.staysFullyAssociative)
            count.text = std::to_string(std::max<std::int64_t>(level.lineCount(), 1));
        return assign(level.ways, readInteger(count, 1, kMostWays));
    };
    const auto write = [&level] {
        const bool isFull =
            level.staysFullyAssociative && level.sizeBytes == level.ways * level.lineBytes;
        return yamlScalar(isFull ? "full" : std::to_string(level.ways));
    };
    return {"ways", read, write};
}

Result<void> checkPolicies(const std::vector<CacheLevel>& levels, const Yaml& map)
{
    const CacheLevel& level = levels.back();
    const auto ways = static_cast<std::uint64_t>(level.ways);
    if (level.replacement == CacheLevel::Replacement::TreePlru && !std::has_single_bit(ways))
        return badInput(
            map.find("replace")->span,
            msg("Tree PLRU needs a number of ways that is a power of two, and %1 has %2.",
                code(level.name), level.ways),
            msg("Try %1 or %2 ways.", std::bit_floor(ways), std::bit_ceil(ways)));
    if (!level.isExclusive)
        return {};
    const Span span = map.find("inclusion")->span;
    if (levels.size() == 1)
        return badInput(span,
                        msg("An exclusive level holds what the level inside it evicts, and %1 has "
                            "no level inside it.",
                            code(level.name)),
                        msg("Make an outer level exclusive instead."));
    const CacheLevel& inner = levels[levels.size() - 2];
    if (inner.lineBytes != level.lineBytes)
        return badInput(
            span,
            msg("%1 is exclusive, so its lines must be as long as those that %2 evicts.",
                code(level.name), code(inner.name)),
            msg("Give both levels lines of %1 bytes.", inner.lineBytes));
    if (level.prefetcher != CacheLevel::Prefetcher::None)
        return badInput(
            span,
            msg("%1 is exclusive, so it holds only what %2 evicts, and cannot prefetch.",
                code(level.name), code(inner.name)),
            msg("Give the prefetcher to a level that is not exclusive."));
    return {};
}

Result<void> checkLevel(const std::vector<CacheLevel>& levels, const Yaml& map)
{
    const CacheLevel& level = levels.back();
    const auto lineBytes = static_cast<std::uint64_t>(level.lineBytes);
    if (!std::has_single_bit(lineBytes))
        return badInput(map.find("line")->span,
                        msg("The %1 of %2 is %3 bytes, which is not a power of two.", code("line"),
                            code(level.name), level.lineBytes),
                        msg("Try %1 or %2.", std::bit_floor(lineBytes), std::bit_ceil(lineBytes)));
    const std::int64_t setBytes = level.lineBytes * level.ways;
    if (level.sizeBytes % setBytes != 0)
        return badInput(map.find("size")->span,
                        msg("The %1 of %2, %3 bytes, is not a multiple of %4 = %5 x %6 = %7.",
                            code("size"), code(level.name), level.sizeBytes, code("line x ways"),
                            level.lineBytes, level.ways, setBytes),
                        msg("Try a size of %1.", (level.sizeBytes / setBytes + 1) * setBytes));
    if (level.lineCount() > kMostLines)
        return badInput(map.find("size")->span,
                        msg("%1 has %2 lines, and the limit is %3.", code(level.name),
                            withCommas(level.lineCount()), withCommas(kMostLines)),
                        msg("Make it smaller, or its lines longer."));
    return checkPolicies(levels, map);
}

} // namespace

Keys keysOf(CacheLevel& level)
{
    return {
        textKey("name", level.name),
        required(bytesKey("size", level.sizeBytes, 1, kLargestCacheBytes)),
        required(bytesKey("line", level.lineBytes, 1, kLongestLineBytes)),
        required(waysKey(level)),
        choiceKey("replace", level.replacement, {"lru", "fifo", "random", "plru"}),
        choiceKey("inclusion", level.isExclusive, {"non-inclusive", "exclusive"}),
        choiceKey("write", level.writesBack, {"through", "back"}),
        flagKey("write_allocate", level.allocatesOnWrite),
        choiceKey("prefetch", level.prefetcher, {"none", "next-line", "stride"}),
        flagKey("private", level.isPrivate),
        integerKey("copies", level.copies, 1, kMostCores),
        numberKey("latency_cycles", level.latencyCycles, 0),
        numberKey("bytes_per_cycle", level.bytesPerCycle, 0.001),
    };
}

CacheLevel defaultCacheLevel(std::size_t position)
{
    constexpr std::array kLatencyCycles{4.0, 14.0, 45.0};
    constexpr std::array kBytesPerCycle{64.0, 32.0, 12.0};
    const std::size_t row = std::min(position, kLatencyCycles.size() - 1);
    return {.name = "L" + std::to_string(position + 1),
            .latencyCycles = kLatencyCycles[row],
            .bytesPerCycle = kBytesPerCycle[row]};
}

Keys keysOf(Cpu& cpu)
{
    return {
        integerKey("cores", cpu.cores, 1, kMostCores),
        bytesKey("vector_bytes", cpu.vectorBytes, 1, 256),
        numberKey("clock_ghz", cpu.clockGhz, 0.001, 1000),
        numberKey("dram_latency_cycles", cpu.dramLatencyCycles, 0),
        numberKey("dram_bytes_per_cycle", cpu.dramBytesPerCycle, 0.001),
        levelsKey(cpu.levels, {defaultCacheLevel, keysOf, checkLevel}),
    };
}

} // namespace tilescope::inline machine
