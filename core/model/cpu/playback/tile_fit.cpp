#include "core/model/cpu/playback/tile_fit.h"

#include "core/analysis/trace.h"
#include "core/ir/walk.h"

#include <unordered_set>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kMostAccesses = 10'000'000;

/// Cuts the tile loop, and each loop around it, down to one iteration, and drops the rest. It keeps
/// the middle one, since the tiles at the edges may be short, or empty in a skewed nest.
void keepOneTile(Block& block, LoopId tileLoop, std::vector<std::int64_t>& variables)
{
    std::erase_if(block, [&](const Node& node) {
        return !node.as<Declare>() && !findLoop(Block{node}, tileLoop);
    });
    for (Node& node : block) {
        if (auto* branch = node.as<If>()) {
            keepOneTile(branch->then, tileLoop, variables);
            keepOneTile(branch->otherwise, tileLoop, variables);
        } else if (auto* loop = node.as<Loop>()) {
            const std::int64_t trips = loop->tripCount(variables);
            variables[loop->id] = loop->first().evaluate(variables) + (trips - 1) / 2 * loop->step;
            loop->lower = variables[loop->id];
            loop->upper = loop->lower + std::min<std::int64_t>(trips, 1);
            if (loop->id != tileLoop)
                keepOneTile(loop->body, tileLoop, variables);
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
    std::vector<std::int64_t> variables(nest.loopCount);
    keepOneTile(tile.body, *tileLoop, variables);

    const CacheLevel& first = cpu.levels.front();
    TileFit fit{std::vector<std::int64_t>(nest.arrays.size()), 0, first.lineCount()};
    std::unordered_set<std::int64_t> seen;
    for (Trace trace(tile); fit.isComplete && trace.advance().value_or(false);) {
        if (seen.insert(trace.access().address / first.lineBytes).second) {
            ++fit.linesByArray[nest.originalOf(trace.access().reference->array)];
            ++fit.lines;
        }
        if (trace.position() % 4096 == 0 && !progress.proceed())
            return std::nullopt;
        fit.isComplete = trace.position() < kMostAccesses && fit.lines <= 8 * fit.capacityLines;
    }
    return fit.lines > 0 ? std::optional(fit) : std::nullopt;
}

} // namespace tilescope::inline model::inline cpu
