#include "core/model/cpu/playback/tile_fit.h"

#include "core/analysis/footprint.h"

#include <unordered_set>
#include <utility>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kMostTileSteps = 10'000'000;
/// A tile is counted up to this many times the cache's size, so that both fit on one gauge.
constexpr std::int64_t kMostCapacities = 8;

/// Leaves `lines` in all, of which each array keeps its share.
void scaleDown(TileFit& fit, std::int64_t lines)
{
    std::int64_t linesLeft = lines;
    for (std::int64_t& own : fit.linesByArray) {
        const std::int64_t kept = own == 0 ? 0 : own * linesLeft / fit.lines;
        fit.lines -= std::exchange(own, kept);
        linesLeft -= kept;
    }
    fit.lines = lines;
    fit.isComplete = false;
}

} // namespace

std::optional<TileFit> tileFit(const Nest& nest, const Cpu& cpu, const Progress& progress)
{
    const Loop* tileLoop = nullptr;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (loop.countsTiles)
            tileLoop = &loop;
    });
    if (!tileLoop || !isStatic(nest) || cpu.levels.empty())
        return std::nullopt;

    const CacheLevel& first = cpu.levels.front();
    TileFit fit{std::vector<std::int64_t>(nest.arrays.size()), 0, first.lineCount()};
    const std::int64_t mostLines = kMostCapacities * fit.capacityLines;
    const SiteTable sites(nest);
    std::unordered_set<std::int64_t> seen;
    std::int64_t steps = 0;
    bool isCancelled = false;
    // The tiles at the edges may be short, or empty in a skewed nest.
    for (const LineFootprint& footprint :
         LineFootprint::allIn(sites, tileLoop, WhichIteration::Middle, first.lineBytes)) {
        std::int64_t& own = fit.linesByArray[nest.originalOf(footprint.access().reference->array)];
        fit.isComplete &= footprint.list(kMostTileSteps, [&](Range lines) {
            for (std::int64_t line = lines.low; line <= lines.high; ++line) {
                isCancelled = isCancelled || (steps % 4096 == 0 && !progress.proceed());
                if (isCancelled || own > mostLines || ++steps > kMostTileSteps)
                    return false;
                own += seen.insert(line).second ? 1 : 0;
            }
            return true;
        });
    }
    fit.lines = std::ssize(seen);
    if (fit.lines > mostLines)
        scaleDown(fit, mostLines + 1);
    return fit.lines > 0 && !isCancelled ? std::optional(fit) : std::nullopt;
}

} // namespace tilescope::inline model::inline cpu
