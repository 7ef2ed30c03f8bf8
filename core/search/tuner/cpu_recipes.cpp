// Three ways to schedule a statement for a CPU. They know nothing of any algorithm, only of
// strides.

#include "core/search/tuner/schedule_builder.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline search::inline tuner {
namespace {

using Names = std::vector<std::string>;

/// The size of the fewest equal blocks of at most `most`, in whole units. Their number is a
/// multiple of `sharers`.
std::int64_t evenBlock(std::int64_t trips, std::int64_t most, std::int64_t unit,
                       std::int64_t sharers = 1)
{
    const std::int64_t blocks = ceilDiv(ceilDiv(trips, std::max(most, unit)), sharers) * sharers;
    return ceilDiv(ceilDiv(trips, blocks), unit) * unit;
}

class CpuRecipes {
public:
    CpuRecipes(Draft& draft, const Cpu& cpu, int threads)
        : m_draft(draft), m_cpu(cpu), m_threads(threads), m_band(draft.band())
    {
    }

    void write()
    {
        // A running sum in a scalar becomes an array once its loop is the outermost.
        if (m_band.accumulates && m_band.kept().empty() && m_band.loops.size() > 1) {
            Names order = namesOf(m_band.loops);
            std::ranges::rotate(order, order.end() - 1);
            m_draft.reorder(order);
            m_band = m_draft.band();
        }
        const std::vector<BandLoop> lanes = m_band.laneLoops();
        const std::vector<BandLoop> summed = m_band.summed();
        std::vector<std::function<void()>> recipes;
        for (std::size_t at = 0; at < std::min<std::size_t>(lanes.size(), 3) && !summed.empty();
             ++at)
            recipes.emplace_back([&, at] { writeRegisterTiles(lanes[at]); });
        for (const BandLoop& depth : summed)
            if (std::ranges::all_of(m_band.inputs, [&](const BandOperand& in) {
                    return in.runsAlong(depth) || !in.follows(depth);
                }))
                recipes.emplace_back([&] { writeDotProducts(depth); });
        for (std::size_t at = 0; at < std::min<std::size_t>(lanes.size(), 2); ++at)
            recipes.emplace_back([&, at] { writeStreams(lanes[at]); });
        recipes.emplace_back([] {});
        recipes[pickBelow(std::ssize(recipes))]();
    }

private:
    std::int64_t pickBelow(std::int64_t count)
    {
        std::vector<std::int64_t> numbers(count);
        std::iota(numbers.begin(), numbers.end(), 0);
        return m_draft.pick(numbers);
    }

    static Names namesOf(const std::vector<BandLoop>& loops, const Names& except = {})
    {
        Names names;
        for (const BandLoop& loop : loops)
            if (std::ranges::count(except, loop.name) == 0)
                names.push_back(loop.name);
        return names;
    }

    void reorder(const std::vector<Names>& parts)
    {
        Names order;
        for (const Names& part : parts)
            order.insert(order.end(), part.begin(), part.end());
        m_draft.reorder(order);
    }

    bool mark(const char* step, const std::string& loop)
    {
        return !loop.empty() && m_draft.add(fmt::format("{} {}", step, m_draft.label(loop)));
    }

    [[nodiscard]] std::int64_t laneCount() const
    {
        return std::max(1, m_cpu.vectorBytes / m_band.target.elementBytes);
    }
    [[nodiscard]] std::int64_t registerCount() const { return m_cpu.vectorBytes == 64 ? 32 : 16; }

    /// Rows and vectors of a register tile, from the most promising: few loads for each
    /// multiply-add, enough sums to fill the pipelines, and little padding.
    std::pair<std::int64_t, std::int64_t> pickTile(std::int64_t rows, std::int64_t columns)
    {
        std::multimap<double, std::pair<std::int64_t, std::int64_t>> shapes;
        for (std::int64_t wide = 1;
             wide <= std::min<std::int64_t>(ceilDiv(columns, laneCount()), 8); ++wide) {
            const std::int64_t tallest =
                std::min({rows, (registerCount() - 2) / wide - 1, std::int64_t{14}});
            for (std::int64_t high = tallest; high >= std::max<std::int64_t>(tallest - 2, 1);
                 --high) {
                const auto tiles =
                    static_cast<double>(ceilDiv(rows, high) * ceilDiv(columns, wide * laneCount()));
                const auto sums = static_cast<double>(high * wide);
                shapes.emplace(tiles *
                                   (std::max(sums, 8.0) + 0.6 * static_cast<double>(high + wide)),
                               std::pair(high, wide));
            }
        }
        return std::next(shapes.begin(), pickBelow(std::min<std::int64_t>(std::ssize(shapes), 6)))
            ->second;
    }

    /// The loops of a register tile, outermost first. Those that are not needed have no name.
    struct TileLoops {
        Names outer; ///< Each iteration needs other blocks.
        std::string laneBlocks;
        std::string depthBlocks;
        Names middle; ///< These use a block again.
        std::string rowTiles;
        std::string laneTiles;
        Names sums;
        std::string row;
        std::string lane;
        std::int64_t high = 1;
        std::int64_t wide = 1;
    };

    TileLoops cutIntoTiles(const BandLoop& lanes, const BandLoop& rows, std::int64_t sharers)
    {
        const std::vector<BandLoop> summed = m_band.summed();
        const BandLoop depth = *std::ranges::max_element(summed, {}, &BandLoop::trips);
        std::int64_t inner = 1; // Iterations of the other summed loops.
        for (const BandLoop& loop : summed)
            inner *= loop.id == depth.id ? 1 : loop.trips;
        const auto [high, vectors] = pickTile(rows.trips, lanes.trips);
        TileLoops loops{.sums = namesOf(summed), .high = high, .wide = vectors * laneCount()};
        const std::int64_t deep =
            evenBlock(depth.trips, m_draft.pick({256, 512, 128, 1024, 32}) / inner, 1);
        const std::int64_t room =
            m_cpu.levels[std::min<std::size_t>(1, m_cpu.levels.size() - 1)].sizeBytes /
            (deep * inner * m_band.target.elementBytes);
        // Whole rows of a flattened array would make a buffer of one dimension, which has no
        // panels.
        const bool isFlat = std::ranges::any_of(
            m_band.inputs, [&](const BandOperand& in) { return in.isFlat && in.runsAlong(lanes); });
        const std::int64_t most = std::min(m_draft.pick({room / 2, room / 4, room}),
                                           isFlat ? lanes.trips - 1 : lanes.trips);
        const std::int64_t block = evenBlock(lanes.trips, most, loops.wide, sharers);

        std::string inBlock = lanes.name;
        if (block < lanes.trips)
            std::tie(loops.laneBlocks, inBlock) = m_draft.split(lanes.name, block, "cb");
        std::tie(loops.laneTiles, loops.lane) = m_draft.split(inBlock, loops.wide, "rv");
        if (!rows.name.empty())
            std::tie(loops.rowTiles, loops.row) = m_draft.split(rows.name, high, "ri");
        if (deep < depth.trips)
            std::tie(loops.depthBlocks, *std::ranges::find(loops.sums, depth.name)) =
                m_draft.split(depth.name, deep, "ci");
        for (const BandLoop& loop : m_band.kept()) {
            const bool movesBlock = std::ranges::any_of(m_band.inputs, [&](const BandOperand& in) {
                return in.follows(lanes) && in.follows(loop);
            });
            if (loop.id != lanes.id && loop.id != rows.id)
                (movesBlock ? loops.outer : loops.middle).push_back(loop.name);
        }
        reorder({loops.outer,
                 {loops.laneBlocks, loops.depthBlocks},
                 loops.middle,
                 {loops.rowTiles, loops.laneTiles},
                 loops.sums,
                 {loops.row, loops.lane}});
        mark("vectorize", loops.lane);
        return loops;
    }

    /// A tile of sums stays in registers while the summed loops run, and what it reads is packed.
    void writeRegisterTiles(const BandLoop& lanes)
    {
        const BandLoop rows = m_band.rowLoopFor(lanes).value_or(BandLoop{.id = -1});
        // Threads each pack blocks of their own or, if there are too few, share the rows of one.
        const bool hasBlocks =
            lanes.trips >= 16 * laneCount() * m_threads || rows.trips < 8 * m_threads;
        const bool sharesRows = m_threads > 1 && m_draft.pick({!hasBlocks, hasBlocks}) != 0;
        const TileLoops loops = cutIntoTiles(lanes, rows, sharesRows ? 1 : m_threads);
        Names blocks;
        for (const BandOperand& input : m_band.inputs)
            if (const auto block = pack(input, lanes, rows, loops))
                blocks.push_back(*block);

        const std::string& target = m_band.target.array;
        const std::string atTile = "at " + m_draft.label(loops.laneTiles);
        if (!m_band.target.runsAlong(lanes))
            if (const auto turned = m_draft.stage(target, atTile))
                m_draft.storeAlong(*turned, loops.lane);
        m_draft.stage(target, atTile + " in register");
        m_draft.roundUp(loops.row);
        m_draft.roundUp(loops.lane);
        if (lanes.trips > 2 * loops.wide && m_draft.pick({1, 0}) != 0)
            m_draft.add(fmt::format("prefetch {} {}", target, atTile));

        const std::string outermost = loops.outer.empty() ? "" : loops.outer.front();
        if (m_threads == 1 || mark("parallel", sharesRows ? outermost : loops.laneBlocks))
            return;
        mark("parallel", !loops.middle.empty()     ? loops.middle.front()
                         : !loops.rowTiles.empty() ? loops.rowTiles
                                                   : loops.laneTiles);
        for (const std::string& buffer : blocks)
            if (const Names filling = m_draft.fillingLoopsOf(buffer); filling.size() > 1)
                m_draft.add("parallel " + filling.front());
    }

    /// What the lanes read is copied for each block, in panels as wide as a tile. What the rows
    /// read is copied likewise, or for each tile of rows. Returns the buffer of a block.
    std::optional<std::string> pack(const BandOperand& input, const BandLoop& lanes,
                                    const BandLoop& rows, const TileLoops& loops)
    {
        enum Copy { None, ForBlocks, ForRows };
        const bool isOfLanes = input.follows(lanes);
        if (isOfLanes == (!rows.name.empty() && input.follows(rows)))
            return std::nullopt;
        // A copy pays if what it copies is used often, or was not contiguous.
        const bool pays =
            isOfLanes ? !input.runsAlong(lanes) || rows.trips > 16 : lanes.trips > 2 * loops.wide;
        const Copy usual = isOfLanes || input.runsAlong(rows) ? ForBlocks : ForRows;
        const std::int64_t copy =
            m_draft.pick({pays ? usual : None, None, ForBlocks, isOfLanes ? None : ForRows});
        if (copy == ForRows)
            m_draft.stage(input.array, "at " + m_draft.label(loops.rowTiles));
        Names scopes = loops.outer;
        scopes.insert(scopes.end(), {loops.laneBlocks, loops.depthBlocks});
        std::erase(scopes, "");
        auto buffer =
            copy == ForBlocks
                ? m_draft.stage(input.array,
                                "at " + (scopes.empty() ? "root" : m_draft.label(scopes.back())))
                : std::nullopt;
        if (!buffer)
            return std::nullopt;

        const std::string& inTile = isOfLanes ? loops.lane : loops.row;
        const auto dimension = m_draft.dimensionOf(*buffer, inTile);
        const bool isMerged = std::ranges::any_of(loops.sums, [&](const std::string& loop) {
            return m_draft.dimensionOf(*buffer, loop) == dimension;
        });
        if (dimension && !isMerged)
            m_draft.add(fmt::format("panel {} {} by {}", *buffer, *dimension,
                                    isOfLanes ? loops.wide : loops.high));
        if (!isOfLanes || input.runsAlong(lanes))
            return buffer;
        // A copy that turns its data writes each line whole, before that leaves the cache.
        m_draft.storeAlong(*buffer, inTile);
        if (const Names filling = m_draft.fillingLoopsOf(*buffer); filling.size() > 1)
            m_draft.add(fmt::format("reorder {} {}", filling.back(), filling[filling.size() - 2]));
        return buffer;
    }

    /// Each lane sums its share of the depth, for a few results at a time. It needs no packing.
    void writeDotProducts(const BandLoop& depth)
    {
        const std::vector<BandLoop> kept = m_band.laneLoops();
        Names tiles;
        Names tile;
        for (std::size_t at = 0; at < std::min<std::size_t>(kept.size(), 2); ++at) {
            const std::int64_t most = registerCount() / (at == 0 ? 8 : 6);
            const auto [outer, inner] = m_draft.split(
                kept[at].name,
                evenBlock(kept[at].trips, m_draft.pick({most, most / 2, most + 2}), 1), "oi");
            tiles.push_back(outer);
            tile.push_back(inner);
        }
        if (tiles.size() == 2 &&
            m_draft.pick({kept[0].trips < kept[1].trips, kept[0].trips >= kept[1].trips}) != 0)
            std::swap(tiles[0], tiles[1]);
        const auto [steps, lane] = m_draft.split(
            depth.name, laneCount() * (kept.size() < 2 ? m_draft.pick({2, 1, 4}) : 1), "ov");
        const Names outer = namesOf({kept.begin() + std::ssize(tiles), kept.end()});
        reorder({outer, tiles, namesOf(m_band.summed(), {depth.name}), {steps}, tile, {lane}});
        const std::string scope = "at " + (tiles.empty() ? "root" : m_draft.label(tiles.back()));
        if (!m_draft.add(fmt::format("partial {} over {} {}", m_band.target.array,
                                     m_draft.label(lane), scope)))
            return;
        const std::string sums = m_draft.nest().arrays.back().name;
        m_draft.storeAlong(sums, lane);
        mark("vectorize", lane);
        m_draft.stage(sums, scope + " in register");
        if (m_threads > 1 && !tiles.empty())
            mark("parallel", outer.empty() ? tiles.front() : outer.front());
    }

    /// The lanes run innermost, perhaps in tiles, for references that cross the grain.
    void writeStreams(const BandLoop& lanes)
    {
        const BandLoop rows = m_band.rowLoopFor(lanes).value_or(BandLoop{.id = -1});
        const bool isCrossed = !m_band.target.runsAlong(lanes) ||
                               std::ranges::any_of(m_band.inputs, [&](const BandOperand& in) {
                                   return in.follows(lanes) && !in.runsAlong(lanes);
                               });
        const std::int64_t size =
            rows.name.empty() ? 0 : m_draft.pick({isCrossed ? 32 : 0, 0, 16, 32, 64, 256});
        Names outer = namesOf(m_band.kept(), {lanes.name});
        Names inner{lanes.name};
        if (size > 0) {
            const auto [rowTiles, row] = m_draft.split(rows.name, size, "oi");
            const auto [laneTiles, lane] = m_draft.split(lanes.name, size, "oi");
            std::erase(outer, rows.name);
            outer.insert(outer.end(), {rowTiles, laneTiles});
            inner = {row, lane};
        } else if (outer.empty() && m_threads > 1) {
            const auto [shares, lane] = m_draft.split(
                lanes.name, evenBlock(lanes.trips, lanes.trips, laneCount(), m_threads), "oi");
            outer = {shares};
            inner = {lane};
        }
        reorder({namesOf(m_band.fixed()), outer, namesOf(m_band.summed()), inner});
        if (m_draft.pick({1, 0}) != 0)
            mark("vectorize", inner.back());
        if (m_threads > 1 && !outer.empty() && m_draft.pick({1, 0}) != 0)
            mark("parallel", outer.front());
    }

    Draft& m_draft;
    const Cpu& m_cpu;
    int m_threads;
    Band m_band;
};

} // namespace

void writeForCpu(Draft& draft, const Cpu& cpu, int threads)
{
    CpuRecipes(draft, cpu, threads).write();
}

} // namespace tilescope::inline search::inline tuner
