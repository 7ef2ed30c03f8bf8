#include "core/model/accelerator/playback/bands.h"

#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/model/accelerator/constraints.h"
#include "core/model/accelerator/dataflow.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline model::inline accelerator {
namespace {

std::string headerOf(const Loop& loop, const Printer& printer)
{
    const std::string& name = printer.loopName(loop.id);
    const std::string first = printer.text(loop.first());
    if (loop.step < 0)
        return fmt::format("for ({0} = {1}; {0} >= {2}; {0} -= {3})", name, first,
                           printer.text(loop.lower), -loop.step);
    return fmt::format("for ({0} = {1}; {0} < {2}; {0}{3})", name, first, printer.text(loop.upper),
                       loop.step == 1 ? "++" : fmt::format(" += {}", loop.step));
}

int levelRunning(const Mapping& mapping, int loop)
{
    for (const LevelLink& link : mapping.links()) {
        if (link.child == kMultipliers || loop < mapping.depths[link.child][link.operand])
            return link.parent;
    }
    return 0;
}

NestBand storageBand(const Tiling& tiling, int level)
{
    const BufferLevel& buffer = tiling.machine().levels[level];
    NestBand band{.level = level, .title = verbatim(buffer.name)};
    std::vector<std::string> parts;
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        if (const std::int64_t words = wordsNeeded(tiling, level, operand))
            parts.push_back(tiling.operand(operand).name + " " + withCommas(words));
    }
    std::string sum = joined(parts, " + ");
    if (buffer.isDoubleBuffered && level + 1 < tiling.mapping().levelCount())
        sum = "2 × (" + sum + ")";
    band.fits = !buffer.words || wordsNeeded(tiling, level) <= *buffer.words;
    if (parts.empty())
        band.remark = msg("bypassed");
    else if (!buffer.words)
        band.remark = msg("%1 words", code(sum));
    else if (band.fits)
        band.remark = msg("%1 ≤ %2 words", code(sum), withCommas(*buffer.words));
    else
        band.remark = msg("%1 > %2 words", code(sum), withCommas(*buffer.words));
    return band;
}

NestBand fanoutBand(const Tiling& tiling, int level)
{
    const BufferLevel& buffer = tiling.machine().levels[level];
    const std::int64_t across = tiling.count(tiling.loopsOn(level, 0));
    const std::int64_t down = tiling.count(tiling.loopsOn(level, 1));
    return {level, true,
            level == levelsInPe(tiling.machine()) ? msg("PE array")
                                                  : msg("Fan-out of %1", buffer.name),
            msg("%1 × %2 of %3 × %4, all at once", across, down, buffer.fanoutX, buffer.fanoutY),
            across <= buffer.fanoutX && down <= buffer.fanoutY};
}

} // namespace

std::vector<NestBand> bandsOf(const Tiling& tiling, const Nest& nest)
{
    const Mapping& mapping = tiling.mapping();
    std::vector<NestBand> bands;
    for (int level = mapping.levelCount() - 1; level >= 0; --level) {
        bands.push_back(storageBand(tiling, level));
        if (tiling.machine().levels[level].fansOut() ||
            std::ranges::count(mapping.loops, level, &MappedLoop::fanout) > 0)
            bands.push_back(fanoutBand(tiling, level));
    }
    const Printer printer(nest);
    for (int index = 0; index < std::ssize(mapping.loops); ++index) {
        const MappedLoop& mapped = mapping.loops[index];
        const int level = mapped.isSpatial() ? mapped.fanout : levelRunning(mapping, index);
        const auto band = std::ranges::find_if(bands, [&](const NestBand& each) {
            return each.level == level && each.isSpatial == mapped.isSpatial();
        });
        band->lines.push_back({index, printer.loopName(mapped.id),
                               headerOf(*findLoop(nest.body, mapped.id), printer),
                               mapped.isSpatial() ? std::string(1, "xy"[mapped.axis]) : ""});
    }
    return bands;
}

std::string statementText(const Nest& nest)
{
    return Printer(nest).text(*statementsOf(nest.body).front().statement) + ";";
}

Message dataflowSentence(const Tiling& tiling)
{
    const Dataflow dataflow = nominalDataflowOf(tiling);
    if (dataflow == Dataflow::NoLocalReuse)
        return msg("**%1**: the PEs keep nothing.", titleOf(dataflow));
    if (dataflow == Dataflow::RowStationary)
        return msg("**%1**: each PE slides a row of the filter along a row of the input.",
                   titleOf(dataflow));
    const int operand = *stationaryOperand(tiling);
    const int level = tiling.mapping().innerLevelKeeping(levelsInPe(tiling.machine()), operand);
    const MessageArgument name = code(tiling.operand(operand).name);
    if (dataflowOf(tiling) == Dataflow::NoLocalReuse)
        return msg("**%1**: each word of %2 is replaced before a second use.",
                   titleOf(Dataflow::NoLocalReuse), name);
    return msg("**%1**: %2 stays in each PE for %3 cycles.", titleOf(dataflow), name,
               withCommas(tiling.residentSteps(level, operand)));
}

} // namespace tilescope::inline model::inline accelerator
