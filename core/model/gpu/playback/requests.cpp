#include "core/model/gpu/playback/coverage.h"
#include "core/model/gpu/playback/scene.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

using Lane = ShownRequest::Lane;

/// "B[12][8..15]" for a stretch of one row, and otherwise the first element and "…".
std::string labelOf(const Nest& nest, ArrayId array, const Point& first, const Point& last)
{
    if (first.empty())
        return nest.arrays[array].name;
    std::string label = nest.elementName(array, first);
    if (first == last)
        return label;
    if (label.back() != ']' || !std::equal(first.begin(), first.end() - 1, last.begin()))
        return label + " …";
    return label.insert(label.size() - 1, ".." + std::to_string(last.back()));
}

void addSectors(const WarpModel& model, const Instruction& request, const LaneAddresses& addresses,
                ShownRequest& shown)
{
    const int sectorBytes = model.gpu().sectorBytes;
    for (const std::int64_t sector : sectorsOf(addresses, shown.bytesPerLane, model.gpu())) {
        const Lane* first = nullptr;
        const Lane* last = nullptr;
        for (std::optional<Lane>& lane : shown.lanes) {
            if (!lane || floorDiv(lane->address, sectorBytes) != sector)
                continue;
            lane->source = static_cast<int>(shown.sectors.size());
            first = first && first->address <= lane->address ? first : &*lane;
            last = last && last->address >= lane->address ? last : &*lane;
        }
        shown.sectors.push_back({sector * sectorBytes});
        if (first)
            shown.sectors.back().label = labelOf(
                model.nest(), shown.array, first->element,
                cornerOf(elementsFrom(boxAround(last->element), request, model.nest()), false));
    }
}

void addBanks(const Gpu& gpu, const LaneAddresses& addresses, ShownRequest& shown)
{
    const BankSchedule schedule = scheduleBanks(addresses, shown.bytesPerLane, gpu);
    shown.wordsInBank = schedule.mostWordsInBank;
    for (std::size_t at = 0; at < addresses.size(); ++at) {
        if (std::optional<Lane>& lane = shown.lanes[at]) {
            lane->source = bankOf(lane->address, gpu);
            lane->wavefront = schedule.wavefrontOfLane[at];
        }
    }
}

} // namespace

ShownRequest showRequest(const WarpModel& model, const Slot& slot)
{
    const Instruction& request = *slot.instruction;
    const LaneAddresses addresses = model.lanesAt(slot);
    ShownRequest shown{.array = request.reference->array,
                       .isStore = request.kind == Instruction::Kind::Store,
                       .bytesPerLane = request.bytesPerLane,
                       .lanes = std::vector<std::optional<Lane>>(addresses.size()),
                       .tally = tallyOf(request, addresses, model.gpu())};
    const ArrayGrid grid = model.program().gridOf(shown.array);
    const std::vector<std::optional<Point>> elements = model.elementsAt(slot);
    for (std::size_t at = 0; at < addresses.size(); ++at) {
        if (!addresses[at])
            continue;
        shown.lanes[at] = Lane{*addresses[at], elements[at].value_or(Point{})};
        if (!elements[at])
            continue;
        const Box box = elementsFrom(boxAround(*elements[at]), request, model.nest());
        std::ranges::copy(grid.cellsOf(box), std::back_inserter(shown.cells));
    }
    if (request.isShared)
        addBanks(model.gpu(), addresses, shown);
    else
        addSectors(model, request, addresses, shown);
    return shown;
}

} // namespace tilescope::inline model::inline gpu
