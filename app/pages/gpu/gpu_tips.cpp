#include "app/pages/gpu/gpu_tips.h"

#include "core/base/text.h"

#include <algorithm>

namespace tilescope::inline pages::inline gpu {
namespace {

bool anyCovers(const std::vector<Cells>& parts, const Cells& cell)
{
    return std::ranges::any_of(parts, [&](const Cells& part) { return covers(part, cell); });
}

/// The numbers of the lanes for which `matches` holds: "0, 8, 16".
template <typename Matches>
std::string lanesWhere(const ShownRequest& request, const Matches& matches)
{
    std::vector<std::string> numbers;
    for (std::size_t lane = 0; lane < request.lanes.size(); ++lane)
        if (request.lanes[lane] && matches(*request.lanes[lane]))
            numbers.push_back(std::to_string(lane));
    return joined(numbers, ", ");
}

Message elementTip(const ArraySpot& spot, const Cells& cell, const WarpFrame& frame,
                   const Nest& nest)
{
    const ShownArray& shown = *spot.shown;
    const auto element = shown.grid.subscriptsAt(cell.row, cell.column);
    if (!element)
        return {};
    const std::string name = nest.elementName(shown.array, *element);
    const bool isShared = nest.arrays[shown.array].space == Space::Shared;
    Message what = msg("%1, in global memory.", name);
    if (isShared) {
        const AddressMap addresses(nest, AddressMap::kGpuAlignmentBytes);
        what = msg("%1, in bank %2 of shared memory.", name,
                   bankOf(addresses.addressOf(shown.array, *element), frame.gpu));
    }

    const std::optional<ShownRequest>& request = isShared ? frame.shared : frame.global;
    if (request && request->array == shown.array) {
        const std::string lanes =
            lanesWhere(*request, [&](const auto& lane) { return lane.element == *element; });
        if (!lanes.empty())
            return request->isStore ? msg("%1 Lanes that write it: %2.", what, lanes)
                                    : msg("%1 Lanes that read it: %2.", what, lanes);
    }
    if (isShared)
        return anyCovers(shown.done, cell) ? msg("%1 It is filled.", what)
                                           : msg("%1 It is not filled yet.", what);
    if (anyCovers(shown.tile, cell))
        return msg("%1 It is in this block's tile.", what);
    return anyCovers(shown.ofBlock, cell) ? msg("%1 This block touches it at another time.", what)
                                          : msg("%1 This block never touches it.", what);
}

Message laneTip(int number, const WarpFrame& frame, const Nest& nest)
{
    const ShownLane& lane = frame.lanes[number];
    if (!lane.thread)
        return msg("Lane %1 has no thread: the block ends before it.", number);
    const auto [x, y, z] = *lane.thread;
    Message tip = msg("Lane %1 is thread x = %2, y = %3, z = %4.", number, x, y, z);
    if (!lane.isActive)
        return msg("%1 It is masked off.", tip);
    if (!lane.iteration.empty())
        tip = msg("%1 It is at %2.", tip, lane.iteration);
    for (const std::optional<ShownRequest>* request : {&frame.global, &frame.shared}) {
        if (!*request || !(*request)->lanes[number] || (*request)->lanes[number]->element.empty())
            continue;
        const std::string element =
            nest.elementName((*request)->array, (*request)->lanes[number]->element);
        tip = (*request)->isStore ? msg("%1 It writes %2.", tip, element)
                                  : msg("%1 It reads %2.", tip, element);
    }
    return tip;
}

Message sourceTip(const Message& what, const std::optional<ShownRequest>& request, int source)
{
    const std::string lanes =
        request ? lanesWhere(*request, [&](const auto& lane) { return lane.source == source; })
                : "";
    return lanes.empty() ? what : msg("%1 Its lanes: %2.", what, lanes);
}

} // namespace

const ArraySpot* spotAt(const QPointF& point, const GpuLayout& layout)
{
    for (const std::vector<ArraySpot>* spots : {&layout.globals, &layout.buffers})
        for (const ArraySpot& spot : *spots)
            if (spot.contains(point))
                return &spot;
    return nullptr;
}

Message tipAt(const QPointF& point, const WarpFrame& frame, const Nest& nest,
              const GpuLayout& layout)
{
    if (const ArraySpot* spot = spotAt(point, layout)) {
        const std::optional<Cells> cell = spot->place.cellAt(point);
        return cell ? elementTip(*spot, *cell, frame, nest)
                    : msg("All of %1. The frame marks the part that is shown close up.",
                          nest.arrays[spot->shown->array].name);
    }
    for (int lane = 0; lane < frame.gpu.warpLanes; ++lane)
        if (layout.laneBox(lane).contains(point))
            return laneTip(lane, frame, nest);
    for (int sector = 0; frame.global && sector < std::ssize(frame.global->sectors); ++sector) {
        const ShownRequest::Sector& shown = frame.global->sectors[sector];
        if (layout.sectorBox(sector).contains(point))
            return sourceTip(msg("The sector of %1 bytes at address %2, wanted for %3.",
                                 frame.gpu.sectorBytes, withCommas(shown.address), shown.label),
                             frame.global, sector);
    }
    for (int bank = 0; bank < frame.gpu.banks; ++bank)
        if (layout.bankBox(bank).contains(point))
            return sourceTip(msg("Bank %1 serves one word of %2 bytes in each wavefront.", bank,
                                 frame.gpu.bankBytes),
                             frame.shared, bank);
    if (layout.registerCard.contains(point))
        return msg("The block's %1 threads, each with registers of its own. This warp's stand out.",
                   sizeText(frame.block));
    if (layout.arithmeticCard.contains(point))
        return verbatim(frame.formula);
    return {};
}

} // namespace tilescope::inline pages::inline gpu
