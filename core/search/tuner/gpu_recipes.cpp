// How to schedule a statement for a GPU. It knows nothing of any algorithm, only of strides.

#include "core/ir/walk.h"
#include "core/search/tuner/schedule_builder.h"

#include <algorithm>

namespace tilescope::inline search::inline tuner {
namespace {

/// A loop cut into blocks, each of whose threads takes a few strips of a few neighbours.
struct SpreadLoop {
    std::string blocks;
    std::string strips;
    std::string threads;
    std::string neighbours;
};

SpreadLoop spread(Draft& draft, const std::string& loop, std::int64_t threads, std::int64_t each)
{
    constexpr std::int64_t kNeighbours = 4; // 16 bytes of floats
    const std::int64_t neighbours = each >= kNeighbours ? kNeighbours : 1;
    SpreadLoop parts;
    std::tie(parts.blocks, parts.threads) =
        draft.split(loop, threads * each, each > 1 ? "ob" : "ot");
    if (each > neighbours)
        std::tie(parts.strips, parts.threads) = draft.split(
            std::string(parts.threads), threads * neighbours, neighbours > 1 ? "sw" : "st");
    if (neighbours > 1)
        std::tie(parts.threads, parts.neighbours) =
            draft.split(std::string(parts.threads), neighbours, "tv");
    return parts;
}

/// Tiles in shared memory, for what several threads read or what a warp would read across the
/// grain.
std::vector<std::string> share(Draft& draft, const Band& band, const BandLoop& lanes,
                               const std::optional<BandLoop>& rows, const std::string& scope)
{
    std::vector<std::string> buffers;
    for (const BandOperand& input : band.inputs) {
        const bool isUsedAgain =
            !band.summed().empty() && (!input.follows(lanes) || (rows && !input.follows(*rows)));
        const bool pays = isUsedAgain || (input.follows(lanes) && !input.runsAlong(lanes));
        if (draft.pick({pays, !pays}) == 0)
            continue;
        if (const auto buffer = draft.stage(input.array, "at " + draft.label(scope) + " in shared"))
            buffers.push_back(*buffer);
    }
    return buffers;
}

/// Makes the most of the tiles that each iteration of the summed loops brings in.
void feedRegisters(Draft& draft, const std::vector<std::string>& buffers, const SpreadLoop& x,
                   const SpreadLoop& y, const std::string& scope)
{
    bool isShort = false;
    forEach<Loop>(draft.nest().body,
                  [&](const Loop& loop) { isShort = isShort || !loop.upper.isConstant(); });
    if (isShort)
        draft.add("round_up inside " + draft.label(scope));
    for (const std::string& buffer : buffers) {
        draft.add("widen " + buffer);
        const std::size_t before = draft.text().size();
        draft.storeAlong(buffer, draft.dimensionOf(buffer, x.threads) ? x.threads : y.threads);
        if (draft.text().size() > before)
            draft.add(fmt::format("pad {} 4", buffer));
    }
    if (draft.pick({1, 0}) != 0)
        for (const std::string& buffer : buffers)
            draft.add("double_buffer " + buffer);
}

} // namespace

void writeForGpu(Draft& draft)
{
    const Band band = draft.band();
    const std::vector<BandLoop> candidates = band.laneLoops();
    const bool isBound = std::ranges::any_of(band.loops, [&](const BandLoop& loop) {
        return findLoop(draft.nest().body, loop.id)->mode == Loop::Mode::Bound;
    });
    if (candidates.empty() || isBound)
        return;
    const BandLoop& lanes = candidates[draft.pick({0, candidates.size() > 1})];
    const std::optional<BandLoop> rows = band.rowLoopFor(lanes);
    const std::vector<BandLoop> summed = band.summed();
    const bool sums = !summed.empty() && rows;
    const std::int64_t across = !rows  ? draft.pick({256, 64, 1024})
                                : sums ? draft.pick({16, 32})
                                       : 32;
    const SpreadLoop x =
        spread(draft, lanes.name, across, sums ? draft.pick({8, 4, 1}) : draft.pick({1, 4}));
    const SpreadLoop y = rows ? spread(draft, rows->name, 256 / across,
                                       sums ? draft.pick({8, 16, 4, 1}) : draft.pick({4, 1, 8}))
                              : SpreadLoop();

    std::vector<std::string> order;
    std::vector<std::string> batches;
    for (const BandLoop& loop : band.fixed())
        order.push_back(loop.name);
    for (const BandLoop& loop : band.kept())
        if (loop.id != lanes.id && (!rows || loop.id != rows->id))
            batches.push_back(loop.name);
    std::string steps; // Over blocks of the longest summed loop.
    std::vector<std::string> depths;
    for (const BandLoop& loop : summed) {
        depths.push_back(loop.name);
        if (&loop == &*std::ranges::max_element(summed, {}, &BandLoop::trips))
            std::tie(steps, depths.back()) = draft.split(
                loop.name, summed.size() > 1 ? draft.pick({4, 8, 2}) : draft.pick({16, 8, 32}),
                "oi");
    }
    order.insert(order.end(), batches.begin(), batches.end());
    order.insert(order.end(), {y.blocks, x.blocks, steps, y.threads, x.threads});
    order.insert(order.end(), depths.begin(), depths.end());
    order.insert(order.end(), {x.strips, x.neighbours, y.strips, y.neighbours});
    draft.reorder(order);

    const auto bind = [&](const std::string& loop, const char* axis) {
        if (!loop.empty())
            draft.add(fmt::format("bind {} {}", draft.label(loop), axis));
    };
    for (const std::string& batch : batches)
        bind(batch, "block.z");
    bind(y.blocks, "block.y");
    bind(x.blocks, "block.x");
    bind(y.threads, "thread.y");
    bind(x.threads, "thread.x");
    if (!steps.empty())
        if (const auto kept =
                draft.stage(band.target.array, "at " + draft.label(x.blocks) + " in register"))
            draft.add("widen " + *kept);
    const std::vector<std::string> buffers =
        share(draft, band, lanes, rows, steps.empty() ? x.blocks : steps);
    if (!steps.empty())
        feedRegisters(draft, buffers, x, y, steps);
    for (const std::string& buffer : steps.empty() ? buffers : std::vector<std::string>())
        draft.add(fmt::format("pad {} 1", buffer));
    for (const std::string& loop : steps.empty() ? std::vector{y.strips, y.neighbours} : depths)
        if (!loop.empty() && (depths.size() < 2 || loop != depths.front()))
            draft.add("unroll " + draft.label(loop));
}

} // namespace tilescope::inline search::inline tuner
