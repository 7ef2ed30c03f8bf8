// How to schedule a statement for a GPU. It knows nothing of any algorithm, only of strides.

#include "core/experiment/wording.h"
#include "core/ir/walk.h"
#include "core/search/tuner/schedule_builder.h"

#include <algorithm>

namespace tilescope::inline search::inline tuner {
namespace {

/// A loop split over blocks and threads. Each thread takes a few strips of adjacent iterations.
struct SpreadLoop {
    std::string blocks;
    std::string strips;
    std::string threads;
    std::string neighbours;
};

SpreadLoop spread(ScheduleBuilder& builder, const std::string& loop, std::int64_t threads,
                  std::int64_t each)
{
    constexpr std::int64_t kNeighbours = 4; // 16 bytes of floats
    const std::int64_t neighbours = each >= kNeighbours ? kNeighbours : 1;
    SpreadLoop parts;
    std::tie(parts.blocks, parts.threads) =
        builder.split(loop, threads * each, each > 1 ? "ob" : "ot");
    if (each > neighbours)
        std::tie(parts.strips, parts.threads) = builder.split(
            std::string(parts.threads), threads * neighbours, neighbours > 1 ? "sw" : "st");
    if (neighbours > 1)
        std::tie(parts.threads, parts.neighbours) =
            builder.split(std::string(parts.threads), neighbours, "tv");
    return parts;
}

/// Stages inputs in shared memory if several threads read them, or if a warp's reads would not be
/// coalesced. Returns the buffers.
std::vector<std::string> share(ScheduleBuilder& builder, const Band& band, const BandLoop& lanes,
                               const std::optional<BandLoop>& rows, const std::string& scope)
{
    std::vector<std::string> buffers;
    for (const BandOperand& input : band.inputs) {
        const bool isUsedAgain =
            !band.summed().empty() && (!input.follows(lanes) || (rows && !input.follows(*rows)));
        const bool pays = isUsedAgain || (input.follows(lanes) && !input.isContiguousAlong(lanes));
        if (builder.pick({pays, !pays}) == 0)
            continue;
        if (const auto buffer =
                builder.stage(input.array, "at " + builder.label(scope) + " in shared"))
            buffers.push_back(*buffer);
    }
    return buffers;
}

/// Optimises the shared-memory tiles that each iteration of the reduction loops loads: widens,
/// transposes, pads and double-buffers them.
void feedRegisters(ScheduleBuilder& builder, const std::vector<std::string>& buffers,
                   const SpreadLoop& x, const SpreadLoop& y, const std::string& scope)
{
    bool isShort = false;
    forEach<Loop>(builder.nest().body,
                  [&](const Loop& loop) { isShort = isShort || !loop.upper.isConstant(); });
    if (isShort)
        builder.add("round_up inside " + builder.label(scope));
    for (const std::string& buffer : buffers) {
        builder.add("widen " + buffer);
        const std::size_t before = builder.text().size();
        builder.storeAlong(buffer, builder.dimensionOf(buffer, x.threads) ? x.threads : y.threads);
        if (builder.text().size() > before)
            builder.add(fmt::format("pad {} 4", buffer));
    }
    if (builder.pick({1, 0}) != 0)
        for (const std::string& buffer : buffers)
            builder.add("double_buffer " + buffer);
}

} // namespace

void writeForGpu(ScheduleBuilder& builder)
{
    const Band band = builder.band();
    const std::vector<BandLoop> candidates = band.laneLoops();
    const bool isBound = std::ranges::any_of(band.loops, [&](const BandLoop& loop) {
        return findLoop(builder.nest().body, loop.id)->mode == Loop::Mode::Bound;
    });
    if (candidates.empty() || isBound)
        return;
    const BandLoop& lanes = candidates[builder.pick({0, candidates.size() > 1})];
    const std::optional<BandLoop> rows = band.rowLoopFor(lanes);
    const std::vector<BandLoop> summed = band.summed();
    const bool sums = !summed.empty() && rows;
    const std::int64_t across = !rows  ? builder.pick({256, 64, 1024})
                                : sums ? builder.pick({16, 32})
                                       : 32;
    const SpreadLoop x =
        spread(builder, lanes.name, across, sums ? builder.pick({8, 4, 1}) : builder.pick({1, 4}));
    const SpreadLoop y = rows ? spread(builder, rows->name, 256 / across,
                                       sums ? builder.pick({8, 16, 4, 1}) : builder.pick({4, 1, 8}))
                              : SpreadLoop();

    std::vector<std::string> order = namesOf(band.fixed(), &BandLoop::name);
    std::vector<std::string> batches;
    for (const BandLoop& loop : band.kept())
        if (loop.id != lanes.id && (!rows || loop.id != rows->id))
            batches.push_back(loop.name);
    std::string steps; // The loop over blocks of the longest reduction loop.
    std::vector<std::string> depths;
    for (const BandLoop& loop : summed) {
        depths.push_back(loop.name);
        if (&loop == &*std::ranges::max_element(summed, {}, &BandLoop::trips))
            std::tie(steps, depths.back()) = builder.split(
                loop.name, summed.size() > 1 ? builder.pick({4, 8, 2}) : builder.pick({16, 8, 32}),
                "oi");
    }
    order.insert(order.end(), batches.begin(), batches.end());
    order.insert(order.end(), {y.blocks, x.blocks, steps, y.threads, x.threads});
    order.insert(order.end(), depths.begin(), depths.end());
    order.insert(order.end(), {x.strips, x.neighbours, y.strips, y.neighbours});
    builder.reorder(order);

    const auto bind = [&](const std::string& loop, const char* axis) {
        if (!loop.empty())
            builder.add(fmt::format("bind {} {}", builder.label(loop), axis));
    };
    for (const std::string& batch : batches)
        bind(batch, "block.z");
    bind(y.blocks, "block.y");
    bind(x.blocks, "block.x");
    bind(y.threads, "thread.y");
    bind(x.threads, "thread.x");
    if (!steps.empty())
        if (const auto kept =
                builder.stage(band.target.array, "at " + builder.label(x.blocks) + " in register"))
            builder.add("widen " + *kept);
    const std::vector<std::string> buffers =
        share(builder, band, lanes, rows, steps.empty() ? x.blocks : steps);
    if (!steps.empty())
        feedRegisters(builder, buffers, x, y, steps);
    for (const std::string& buffer : steps.empty() ? buffers : std::vector<std::string>())
        builder.add(fmt::format("pad {} 1", buffer));
    for (const std::string& loop : steps.empty() ? std::vector{y.strips, y.neighbours} : depths)
        if (!loop.empty() && (depths.size() < 2 || loop != depths.front()))
            builder.add("unroll " + builder.label(loop));
}

} // namespace tilescope::inline search::inline tuner
