// Three ways to schedule a statement for a CPU. They know nothing of any algorithm, only of
// strides.

#include "core/search/tuner/schedule_builder.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline search::inline tuner {
namespace {

using Names = std::vector<std::string>;

/// The block size that cuts `trips` into the fewest equal blocks of at most `most`. The size is a
/// multiple of `unit`, and the number of blocks a multiple of `sharers`.
std::int64_t evenBlock(std::int64_t trips, std::int64_t most, std::int64_t unit,
                       std::int64_t sharers = 1)
{
    const std::int64_t blocks = ceilDiv(ceilDiv(trips, std::max(most, unit)), sharers) * sharers;
    return ceilDiv(ceilDiv(trips, blocks), unit) * unit;
}

class CpuRecipes {
public:
    CpuRecipes(ScheduleBuilder& builder, const Cpu& cpu, int threads)
        : m_builder(builder), m_cpu(cpu), m_threads(threads), m_band(builder.band())
    {
    }

    void write()
    {
        // Move the innermost loop outermost, which turns a running sum in a scalar into an array.
        if (m_band.accumulates && m_band.kept().empty() && m_band.loops.size() > 1) {
            Names order = namesOf(m_band.loops);
            std::ranges::rotate(order, order.end() - 1);
            m_builder.reorder(order);
            m_band = m_builder.band();
        }
        const std::vector<BandLoop> lanes = m_band.laneLoops();
        const std::vector<BandLoop> summed = m_band.summed();
        std::vector<std::function<void()>> recipes;
        for (std::size_t at = 0; at < std::min<std::size_t>(lanes.size(), 3) && !summed.empty();
             ++at)
            recipes.emplace_back([&, at] { writeRegisterTiles(lanes[at]); });
        for (const BandLoop& depth : summed)
            if (std::ranges::all_of(m_band.inputs, [&](const BandOperand& in) {
                    return in.isContiguousAlong(depth) || !in.follows(depth);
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
        return m_builder.pick(numbers);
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
        m_builder.reorder(order);
    }

    bool mark(const char* step, const std::string& loop)
    {
        return !loop.empty() && m_builder.add(fmt::format("{} {}", step, m_builder.label(loop)));
    }

    [[nodiscard]] std::int64_t laneCount() const
    {
        return std::max(1, m_cpu.vectorBytes / m_band.target.elementBytes);
    }
    [[nodiscard]] std::int64_t registerCount() const { return m_cpu.vectorBytes == 64 ? 32 : 16; }

    /// Picks the rows and vectors of a register tile. The best shapes are offered first: few loads
    /// for each multiply-add, enough independent sums to fill the pipelines, and little padding.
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
        Names outer; ///< Each iteration of these needs different input blocks.
        std::string laneBlocks;
        std::string depthBlocks;
        Names middle; ///< These reuse an input block.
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
            evenBlock(depth.trips, m_builder.pick({256, 512, 128, 1024, 32}) / inner, 1);
        const std::int64_t room =
            m_cpu.levels[std::min<std::size_t>(1, m_cpu.levels.size() - 1)].sizeBytes /
            (deep * inner * m_band.target.elementBytes);
        // Blocks of whole rows of a flattened array would give a one-dimensional buffer, which
        // cannot be cut into panels.
        const bool isFlat = std::ranges::any_of(m_band.inputs, [&](const BandOperand& in) {
            return in.isFlat && in.isContiguousAlong(lanes);
        });
        const std::int64_t most = std::min(m_builder.pick({room / 2, room / 4, room}),
                                           isFlat ? lanes.trips - 1 : lanes.trips);
        const std::int64_t block = evenBlock(lanes.trips, most, loops.wide, sharers);

        std::string inBlock = lanes.name;
        if (block < lanes.trips)
            std::tie(loops.laneBlocks, inBlock) = m_builder.split(lanes.name, block, "cb");
        std::tie(loops.laneTiles, loops.lane) = m_builder.split(inBlock, loops.wide, "rv");
        if (!rows.name.empty())
            std::tie(loops.rowTiles, loops.row) = m_builder.split(rows.name, high, "ri");
        if (deep < depth.trips)
            std::tie(loops.depthBlocks, *std::ranges::find(loops.sums, depth.name)) =
                m_builder.split(depth.name, deep, "ci");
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

    /// A tile of sums stays in registers while the reduction loops run, and the inputs are packed.
    void writeRegisterTiles(const BandLoop& lanes)
    {
        const BandLoop rows = m_band.rowLoopFor(lanes).value_or(BandLoop{.id = -1});
        // Each thread packs its own blocks. If there are too few, threads share one block's rows.
        const bool hasBlocks =
            lanes.trips >= 16 * laneCount() * m_threads || rows.trips < 8 * m_threads;
        const bool sharesRows = m_threads > 1 && m_builder.pick({!hasBlocks, hasBlocks}) != 0;
        const TileLoops loops = cutIntoTiles(lanes, rows, sharesRows ? 1 : m_threads);
        Names blocks;
        for (const BandOperand& input : m_band.inputs)
            if (const auto block = pack(input, lanes, rows, loops))
                blocks.push_back(*block);

        const std::string& target = m_band.target.array;
        const std::string atTile = "at " + m_builder.label(loops.laneTiles);
        if (!m_band.target.isContiguousAlong(lanes))
            if (const auto turned = m_builder.stage(target, atTile))
                m_builder.storeAlong(*turned, loops.lane);
        m_builder.stage(target, atTile + " in register");
        m_builder.roundUp(loops.row);
        m_builder.roundUp(loops.lane);
        if (lanes.trips > 2 * loops.wide && m_builder.pick({1, 0}) != 0)
            m_builder.add(fmt::format("prefetch {} {}", target, atTile));

        const std::string outermost = loops.outer.empty() ? "" : loops.outer.front();
        if (m_threads == 1 || mark("parallel", sharesRows ? outermost : loops.laneBlocks))
            return;
        mark("parallel", !loops.middle.empty()     ? loops.middle.front()
                         : !loops.rowTiles.empty() ? loops.rowTiles
                                                   : loops.laneTiles);
        for (const std::string& buffer : blocks)
            if (const Names filling = m_builder.fillingLoopsOf(buffer); filling.size() > 1)
                m_builder.add("parallel " + filling.front());
    }

    /// Packs an input. One that depends on the lane loop is copied once per block, in panels as
    /// wide as a tile. One that depends on the row loop is copied likewise, or once per tile of
    /// rows. Returns the buffer if the copy is per block.
    std::optional<std::string> pack(const BandOperand& input, const BandLoop& lanes,
                                    const BandLoop& rows, const TileLoops& loops)
    {
        enum Copy { None, ForBlocks, ForRows };
        const bool isOfLanes = input.follows(lanes);
        if (isOfLanes == (!rows.name.empty() && input.follows(rows)))
            return std::nullopt;
        // A copy pays if what it copies is used often, or was not contiguous.
        const bool pays = isOfLanes ? !input.isContiguousAlong(lanes) || rows.trips > 16
                                    : lanes.trips > 2 * loops.wide;
        const Copy usual = isOfLanes || input.isContiguousAlong(rows) ? ForBlocks : ForRows;
        const std::int64_t copy =
            m_builder.pick({pays ? usual : None, None, ForBlocks, isOfLanes ? None : ForRows});
        if (copy == ForRows)
            m_builder.stage(input.array, "at " + m_builder.label(loops.rowTiles));
        Names scopes = loops.outer;
        scopes.insert(scopes.end(), {loops.laneBlocks, loops.depthBlocks});
        std::erase(scopes, "");
        auto buffer = copy == ForBlocks
                          ? m_builder.stage(
                                input.array,
                                "at " + (scopes.empty() ? "root" : m_builder.label(scopes.back())))
                          : std::nullopt;
        if (!buffer)
            return std::nullopt;

        const std::string& inTile = isOfLanes ? loops.lane : loops.row;
        const auto dimension = m_builder.dimensionOf(*buffer, inTile);
        const bool isMerged = std::ranges::any_of(loops.sums, [&](const std::string& loop) {
            return m_builder.dimensionOf(*buffer, loop) == dimension;
        });
        if (dimension && !isMerged)
            m_builder.add(fmt::format("panel {} {} by {}", *buffer, *dimension,
                                      isOfLanes ? loops.wide : loops.high));
        if (!isOfLanes || input.isContiguousAlong(lanes))
            return buffer;
        // Order a transposing copy to write each cache line in full before it is evicted.
        m_builder.storeAlong(*buffer, inTile);
        if (const Names filling = m_builder.fillingLoopsOf(*buffer); filling.size() > 1)
            m_builder.add(
                fmt::format("reorder {} {}", filling.back(), filling[filling.size() - 2]));
        return buffer;
    }

    /// Each lane sums its share of the reduction, for a few results at a time, without packing.
    void writeDotProducts(const BandLoop& depth)
    {
        const std::vector<BandLoop> kept = m_band.laneLoops();
        Names tiles;
        Names tile;
        for (std::size_t at = 0; at < std::min<std::size_t>(kept.size(), 2); ++at) {
            const std::int64_t most = registerCount() / (at == 0 ? 8 : 6);
            const auto [outer, inner] = m_builder.split(
                kept[at].name,
                evenBlock(kept[at].trips, m_builder.pick({most, most / 2, most + 2}), 1), "oi");
            tiles.push_back(outer);
            tile.push_back(inner);
        }
        if (tiles.size() == 2 &&
            m_builder.pick({kept[0].trips < kept[1].trips, kept[0].trips >= kept[1].trips}) != 0)
            std::swap(tiles[0], tiles[1]);
        const auto [steps, lane] = m_builder.split(
            depth.name, laneCount() * (kept.size() < 2 ? m_builder.pick({2, 1, 4}) : 1), "ov");
        const Names outer = namesOf({kept.begin() + std::ssize(tiles), kept.end()});
        reorder({outer, tiles, namesOf(m_band.summed(), {depth.name}), {steps}, tile, {lane}});
        const std::string scope = "at " + (tiles.empty() ? "root" : m_builder.label(tiles.back()));
        if (!m_builder.add(fmt::format("partial {} over {} {}", m_band.target.array,
                                       m_builder.label(lane), scope)))
            return;
        const std::string sums = m_builder.nest().arrays.back().name;
        m_builder.storeAlong(sums, lane);
        mark("vectorize", lane);
        m_builder.stage(sums, scope + " in register");
        if (m_threads > 1 && !tiles.empty())
            mark("parallel", outer.empty() ? tiles.front() : outer.front());
    }

    /// The lane loop runs innermost, perhaps in tiles if some references are strided along it.
    void writeStreams(const BandLoop& lanes)
    {
        const BandLoop rows = m_band.rowLoopFor(lanes).value_or(BandLoop{.id = -1});
        const bool isStrided = !m_band.target.isContiguousAlong(lanes) ||
                               std::ranges::any_of(m_band.inputs, [&](const BandOperand& in) {
                                   return in.follows(lanes) && !in.isContiguousAlong(lanes);
                               });
        const std::int64_t size =
            rows.name.empty() ? 0 : m_builder.pick({isStrided ? 32 : 0, 0, 16, 32, 64, 256});
        Names outer = namesOf(m_band.kept(), {lanes.name});
        Names inner{lanes.name};
        if (size > 0) {
            const auto [rowTiles, row] = m_builder.split(rows.name, size, "oi");
            const auto [laneTiles, lane] = m_builder.split(lanes.name, size, "oi");
            std::erase(outer, rows.name);
            outer.insert(outer.end(), {rowTiles, laneTiles});
            inner = {row, lane};
        } else if (outer.empty() && m_threads > 1) {
            const auto [shares, lane] = m_builder.split(
                lanes.name, evenBlock(lanes.trips, lanes.trips, laneCount(), m_threads), "oi");
            outer = {shares};
            inner = {lane};
        }
        reorder({namesOf(m_band.fixed()), outer, namesOf(m_band.summed()), inner});
        if (m_builder.pick({1, 0}) != 0)
            mark("vectorize", inner.back());
        if (m_threads > 1 && !outer.empty() && m_builder.pick({1, 0}) != 0)
            mark("parallel", outer.front());
    }

    ScheduleBuilder& m_builder;
    const Cpu& m_cpu;
    int m_threads;
    Band m_band;
};

} // namespace

void writeForCpu(ScheduleBuilder& builder, const Cpu& cpu, int threads)
{
    CpuRecipes(builder, cpu, threads).write();
}

} // namespace tilescope::inline search::inline tuner
