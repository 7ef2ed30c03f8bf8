#include "app/pages/cpu/summary_scene.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"
#include "core/model/element_history.h"

#include <algorithm>

namespace tilescope::inline pages::inline cpu {
namespace {

Message heldElementTip(const std::string& name, const Cells& cell, const Cpu& cpu,
                       const CacheSummary::ArrayState& state)
{
    for (std::size_t level = 0; level < state.held.size(); ++level)
        if (std::ranges::any_of(state.held[level],
                                [&](const Cells& cells) { return covers(cells, cell); }))
            return msg("After this step, %1 is probably in %2.", name, cpu.levels[level].name);
    return msg("After this step, %1 is probably only in DRAM.", name);
}

Message contentsTip(const Nest& nest, const CacheLevel& rules, const CacheSummary& summary,
                    const CacheSummary::Level& level)
{
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < level.heldBytes.size(); ++at)
        if (level.heldBytes[at] > 0)
            parts.push_back(nest.arrays[summary.arrays[at].array].name + ": " +
                            bytesText(level.heldBytes[at]));
    return msg("The bar is all the room in %1. After this step it holds about:\n%2", rules.name,
               joined(parts, "\n"));
}

Message linkTip(const CacheLevel& rules, const CacheSummary::Link& link)
{
    return msg("Each miss in %1 fetches a line of %2 bytes. The whole run has %3 misses and %4 "
               "prefetches, and writes %5 back.\nThe figure beside a stream is that array's misses "
               "so far.",
               rules.name, rules.lineBytes, withCommas(link.misses), withCommas(link.prefetches),
               bytesText(link.writtenBackBytes));
}

} // namespace

QString summaryTipAt(const QPointF& point, const Study& study, const CacheSummary& summary,
                     const SummaryLayout& layout)
{
    const Nest& nest = study.nest();
    const Cpu& cpu = *study.machine.as<Cpu>();
    for (std::size_t at = 0; at < layout.arrays.size(); ++at) {
        const CacheSummary::ArrayState& state = summary.arrays[at];
        const GridPlace& place = layout.arrays[at].grid;
        if (const auto subscripts = place.elementAt(point, state.grid))
            return translated(
                heldElementTip(nameOfElement(study.input(), {state.array, *subscripts}),
                               *place.cellAt(point), cpu, state));
    }
    for (std::size_t level = 0; level < layout.levels.size(); ++level) {
        if (layout.levels[level].card.contains(point))
            return translated(contentsTip(nest, cpu.levels[level], summary, summary.levels[level]));
        if (summary.traffic && layout.levels[level].link.contains(point))
            return translated(linkTip(cpu.levels[level], summary.traffic->links[level]));
    }
    return {};
}

} // namespace tilescope::inline pages::inline cpu
