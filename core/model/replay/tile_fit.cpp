#include "core/model/replay/tile_fit.h"

#include "core/model/trace/trace.h"
#include "core/nest/walk.h"

#include <unordered_set>

namespace tilescope {
namespace {

constexpr std::int64_t kMostAccesses = 10'000'000;

/// Cuts the tile loop, and each loop around it, down to its first iteration, and drops the rest.
void keepFirstTile(Block& block, LoopId tileLoop)
{
    std::erase_if(block, [&](const Node& node) {
        return !node.as<Declare>() && !findLoop(Block{node}, tileLoop);
    });
    for (Node& node : block) {
        if (auto* loop = node.as<Loop>()) {
            loop->lower = loop->first();
            loop->upper = loop->lower + 1;
            if (loop->id != tileLoop)
                keepFirstTile(loop->body, tileLoop);
        }
    }
}

} // namespace

std::optional<TileFit> tileFit(const Nest& nest, const Cpu& cpu, const Progress& progress)
{
    std::optional<LoopId> tileLoop;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (loop.countsTiles)
            tileLoop = loop.id;
    });
    if (!tileLoop || !isStatic(nest) || cpu.levels.empty())
        return std::nullopt;
    Nest tile = nest;
    keepFirstTile(tile.body, *tileLoop);

    const CacheLevel& first = cpu.levels.front();
    TileFit fit{std::vector<std::int64_t>(nest.arrays.size()), 0, first.lineCount()};
    std::unordered_set<std::int64_t> seen;
    for (Trace trace(tile); fit.isComplete && trace.advance().value_or(false);) {
        if (seen.insert(trace.access().address / first.lineBytes).second) {
            ++fit.linesByArray[nest.originalOf(trace.access().reference->array)];
            ++fit.lines;
        }
        fit.isComplete = trace.position() < kMostAccesses && fit.lines <= 8 * fit.capacityLines &&
                         (trace.position() % 4096 != 0 || progress.proceed());
    }
    return fit.lines > 0 ? std::optional(fit) : std::nullopt;
}

} // namespace tilescope
