#include "core/model/cpu/playback/tile_fit.h"

#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "core/model/cpu/counts.h"
#include "core/model/locality/working_set.h"

namespace tilescope::inline model::inline cpu {
namespace {

/// Up to this many fetches of an average line, a cache counts as keeping what is reused. It allows
/// for a few crowded sets, and for an estimate's error.
constexpr double kFewFetchesPerLine = 1.2;

const Loop* innermostTileLoop(const Nest& nest)
{
    const Loop* found = nullptr;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (loop.countsTiles)
            found = &loop;
    });
    return isStatic(nest) ? found : nullptr;
}

/// The tiles at the edges may be short, or empty in a skewed nest.
WorkingSet middleTile(const SiteTable& sites, const Loop& tileLoop, std::int64_t lineBytes)
{
    return workingSetOf(sites, &tileLoop, WhichIteration::Middle, lineBytes);
}

/// Leaves only the middle iteration of the tile loop, and of each loop around it.
void keepMiddleTile(Block& block, LoopId tileLoop, std::vector<std::int64_t>& variables)
{
    std::erase_if(block, [&](const Node& node) {
        return !node.as<Declare>() && !anyNode<Loop>(std::span(&node, 1), [&](const Loop& loop) {
            return loop.id == tileLoop;
        });
    });
    for (Node& node : block) {
        if (Loop* loop = node.as<Loop>()) {
            variables[loop->id] = valueIn(WhichIteration::Middle, *loop, variables);
            loop->lower = variables[loop->id];
            loop->upper = variables[loop->id] + 1;
            if (loop->id == tileLoop)
                continue;
        }
        for (Block* inner : blocksIn(node))
            keepMiddleTile(*inner, tileLoop, variables);
    }
}

/// One core's caches, in which a line is fetched again only if it was evicted.
Cpu withoutFetchPolicies(Cpu cpu)
{
    cpu.cores = 1;
    for (CacheLevel& level : cpu.levels) {
        level.prefetcher = CacheLevel::Prefetcher::None;
        level.allocatesOnWrite = true;
    }
    return cpu;
}

Cpu fullyAssociative(Cpu cpu, std::size_t level)
{
    cpu.levels.resize(level + 1);
    cpu.levels.back().ways = cpu.levels.back().lineCount();
    cpu.levels.back().replacement = CacheLevel::Replacement::Lru;
    return cpu;
}

LevelFit linesAgainstCapacity(const Nest& nest, const WorkingSet& tile, const CacheLevel& level)
{
    LevelFit fit{level.name, std::vector<std::int64_t>(nest.arrays.size()), tile.totalLines(),
                 level.lineCount()};
    for (const auto& [array, lines] : tile.lines)
        fit.linesByArray[nest.originalOf(array)] += lines;
    return fit;
}

} // namespace

Message TileFit::answer() const
{
    using enum LevelFit::Verdict;
    const LevelFit& first = levels.front();
    if (first.verdict == Fits)
        return msg("Yes, in %1", first.name);
    if (first.verdict == ReusedPartFits)
        return msg("The reused part fits %1", first.name);
    const auto keeper =
        std::ranges::find_if(levels, [](const LevelFit& own) { return own.verdict < Conflicts; });
    if (keeper != levels.end())
        return keeper->verdict == Fits ? msg("In %1, but not in %2", keeper->name, keeper[-1].name)
                                       : msg("The reused part fits %1", keeper->name);
    return levels.back().verdict == Conflicts ? msg("No: conflicts in %1", levels.back().name)
                                              : msg("No: too large for %1", levels.back().name);
}

Message labelOf(LevelFit::Verdict verdict)
{
    const std::array labels{msg("fits"), msg("reused part fits"), msg("conflict misses"),
                            msg("too large")};
    return labels[static_cast<std::size_t>(verdict)];
}

Message explanationOf(const LevelFit& fit)
{
    const std::string fetches = roundedText(fit.fetchesPerLine);
    const std::array reasons{
        msg("The whole tile fits, so each line is fetched about once for the tile."),
        msg("Not all of them stay at once, but a line has to stay only until its last use. Each "
            "line is fetched about once for the tile."),
        msg("There is room for the lines that are reused, but too many of them map to the same "
            "sets. Each line is fetched %1 times for the tile. Try padding the arrays.",
            fetches),
        msg("Lines are evicted before they are used again, so each is fetched %1 times for the "
            "tile. Try a smaller tile.",
            fetches)};
    return msg("One tile touches %1 cache lines, and %2 holds %3. %4", withCommas(fit.lines),
               fit.name, withCommas(fit.capacityLines),
               reasons[static_cast<std::size_t>(fit.verdict)]);
}

std::optional<std::int64_t> tileLines(const Nest& nest, std::int64_t lineBytes)
{
    const Loop* tileLoop = innermostTileLoop(nest);
    const std::int64_t lines =
        tileLoop ? middleTile(SiteTable(nest), *tileLoop, lineBytes).totalLines() : 0;
    return lines > 0 ? std::optional(lines) : std::nullopt;
}

std::optional<TileFit> tileFit(const Nest& nest, const Cpu& cpu, const Progress& progress)
{
    using enum LevelFit::Verdict;
    const Loop* tileLoop = innermostTileLoop(nest);
    if (!tileLoop || cpu.levels.empty())
        return std::nullopt;
    const SiteTable sites(nest);
    WorkingSet touched = middleTile(sites, *tileLoop, cpu.levels.front().lineBytes);
    if (touched.totalLines() == 0)
        return std::nullopt;
    Nest tile = nest;
    std::vector<std::int64_t> variables(nest.loopCount);
    keepMiddleTile(tile.body, tileLoop->id, variables);
    const Cpu plain = withoutFetchPolicies(cpu);
    const Result<CacheCounts> counts = estimateCaches(tile, plain, {.causes = false}, progress);
    if (!counts)
        return std::nullopt;

    TileFit fit;
    bool isExact = counts->isExact;
    for (std::size_t at = 0; at < cpu.levels.size(); ++at) {
        if (at > 0 && cpu.levels[at].lineBytes != cpu.levels[at - 1].lineBytes)
            touched = middleTile(sites, *tileLoop, cpu.levels[at].lineBytes);
        isExact = isExact && touched.isExact;
        LevelFit& own =
            fit.levels.emplace_back(linesAgainstCapacity(nest, touched, cpu.levels[at]));
        const auto fetchesIn = [&](const CacheCounts& run) {
            return static_cast<double>(run.levels[at].misses) / static_cast<double>(own.lines);
        };
        own.fetchesPerLine = fetchesIn(*counts);
        const bool hasRoom = own.lines <= own.capacityLines;
        if (own.fetchesPerLine <= kFewFetchesPerLine) {
            // A tile that crowds into a few sets is not held whole, however large the cache is.
            const bool staysWhole = static_cast<double>(counts->levels[at].evictions) <=
                                    (kFewFetchesPerLine - 1) * static_cast<double>(own.lines);
            own.verdict = hasRoom && staysWhole ? Fits : ReusedPartFits;
        } else if (hasRoom) {
            own.verdict = Conflicts;
        } else if (plain.levels[at].setCount() == 1) {
            own.verdict = TooLarge;
        } else {
            const Result<CacheCounts> ideal =
                estimateCaches(tile, fullyAssociative(plain, at), {.causes = false}, progress);
            if (!ideal)
                return std::nullopt;
            own.verdict = fetchesIn(*ideal) <= kFewFetchesPerLine ? Conflicts : TooLarge;
        }
        if (own.verdict == Fits)
            break;
    }
    fit.source = sourceOfCount(isExact);
    return fit;
}

} // namespace tilescope::inline model::inline cpu
