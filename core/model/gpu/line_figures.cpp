#include "core/model/gpu/line_figures.h"

#include "core/base/text.h"

#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline model::inline gpu {
namespace {

/// Below this share of a warp, idle lanes are more than the edge of an array would cause.
constexpr double kFewActiveLanes = 0.75;

std::string meanText(double mean)
{
    return fmt::format("{:g}", std::round(mean * 10) / 10);
}

std::optional<LineFigure> sectorFigure(const LineCounts& line, const Gpu& gpu)
{
    const std::optional<double> sectors = line.sectorsPerRequest();
    if (!sectors)
        return std::nullopt;
    const WarpTally tally = line.global.all();
    const double fewest =
        static_cast<double>(tally.sectors - tally.excessSectors) / static_cast<double>(tally.runs);
    const Message moved = msg("Sectors of %1 bytes that a warp's request to global memory moves, "
                              "on average: %2.",
                              gpu.sectorBytes, meanText(*sectors));
    if (tally.activeLanes == tally.runs)
        return LineFigure{
            *sectors, false,
            msg("%1 Only one lane is active, so there is nothing to coalesce.", moved)};
    if (*sectors < kNoticeableExcess * fewest)
        return LineFigure{*sectors, false, msg("%1 The requests are coalesced.", moved)};
    return LineFigure{*sectors, true,
                      msg("%1 The same data would fit in %2. Let neighbouring lanes access "
                          "neighbouring elements, from the start of a sector.",
                          moved, meanText(fewest))};
}

std::optional<LineFigure> conflictFigure(const LineCounts& line)
{
    const std::optional<double> wavefronts = line.wavefrontsPerRequest();
    if (!wavefronts)
        return std::nullopt;
    if (line.bankConflicts() == 0)
        return LineFigure{0, false,
                          msg("No bank conflicts: no lane has to wait for a bank of shared "
                              "memory that serves another word.")};
    return LineFigure{static_cast<double>(line.bankConflicts()), true,
                      msg("Bank conflicts in the whole run: %1. Lanes want different words from "
                          "one bank of shared memory, so a request takes %2 passes (wavefronts) on "
                          "average.",
                          withCommas(line.bankConflicts()), meanText(*wavefronts))};
}

LineFigure laneFigure(const LineCounts& line, const Gpu& gpu)
{
    const double lanes = line.activeLanes();
    if (lanes >= gpu.warpLanes)
        return {lanes, false, msg("All %1 lanes of each warp run this line.", gpu.warpLanes)};
    return {lanes, lanes < kFewActiveLanes * gpu.warpLanes,
            msg("On average, %1 of a warp's %2 lanes run this line. The others are idle, and the "
                "warp takes just as long.",
                meanText(lanes), gpu.warpLanes)};
}

} // namespace

std::map<int, LineFigures> lineFiguresOf(const WarpCounts& counts, const Gpu& gpu)
{
    std::map<int, LineFigures> figures;
    for (const LineCounts& line : counts.lines)
        figures[line.line] = {sectorFigure(line, gpu), conflictFigure(line), laneFigure(line, gpu)};
    return figures;
}

} // namespace tilescope::inline model::inline gpu
