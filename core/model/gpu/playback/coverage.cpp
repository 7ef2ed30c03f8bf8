#include "core/model/gpu/playback/coverage.h"

#include "core/analysis/footprint.h"

#include <algorithm>
#include <deque>

namespace tilescope::inline model::inline gpu {
namespace {

/// The indices that keep the request from touching all of `image`; none if it does.
std::vector<const Index*> obstacles(const Instruction& request, const Box& box, const Box& image)
{
    std::vector<const Index*> indices;
    request.guard.addOpenIndices(box, indices);
    for (const Index& subscript : request.subscripts)
        if (hasGaps(subscript, box))
            indices.push_back(&subscript);
    if (!indices.empty())
        return indices;

    // Subscripts that move together, as on a diagonal, leave most of their box untouched.
    std::int64_t points = 1;
    for (LoopId variable = 0; variable < std::ssize(box); ++variable)
        if (std::ranges::any_of(request.subscripts,
                                [&](const Index& subscript) { return subscript.uses(variable); }))
            points = saturatedProduct(points, box[variable].size());
    if (volumeOf(image) > points)
        for (const Index& subscript : request.subscripts)
            indices.push_back(&subscript);
    return indices;
}

/// Adds the cells of a data-dependent request. If there are too many, it keeps the latest.
bool addRecordedCells(const WarpModel& model, const Instruction& request, Interval interval,
                      const ArrayGrid& grid, std::size_t most, std::vector<Cells>& cells,
                      const Threads& threads)
{
    std::vector<Cells> found;
    const std::span<const LaneRecord> records = model.recordsIn(request, interval);
    auto record = records.rbegin();
    for (; record != records.rend() && found.size() < most; ++record)
        if ((!threads.lane || *threads.lane == record->lane) &&
            (!threads.warp ||
             slotAt(model.program(), record->position).point[kWarpVariable] == threads.warp))
            if (const std::optional<Point> element = model.elementOf(request, *record))
                std::ranges::copy(
                    grid.cellsOf(elementsFrom(boxAround(*element), request, model.nest())),
                    std::back_inserter(found));
    cells.insert(cells.end(), found.rbegin(), found.rend());
    return record == records.rend() && interval.end <= model.recording().horizon;
}

} // namespace

Box Threads::narrowed(Box box) const
{
    if (warp)
        box[kWarpVariable] = {*warp, *warp};
    if (lane)
        box[kLaneVariable] = {*lane, *lane};
    return box;
}

Box elementsFrom(Box firsts, const Instruction& request, const Nest& nest)
{
    const int count = request.bytesPerLane / sizeBytes(request.reference->type);
    if (count > 1 && !firsts.empty()) {
        const Array& array = nest.arrays[request.reference->array];
        const int fastest = storedOrderOf(array).back();
        firsts[fastest].high = std::min(firsts[fastest].high + count, array.extents[fastest]) - 1;
    }
    return firsts;
}

bool addTouchedCells(const WarpModel& model, const Instruction& request, Interval interval,
                     const ArrayGrid& grid, std::size_t mostPieces, std::vector<Cells>& cells,
                     const Threads& threads)
{
    if (request.dependsOnData)
        return addRecordedCells(model, request, interval, grid, 4 * mostPieces, cells, threads);
    std::deque<Box> waiting;
    for (const Box& box : boxesIn(model.program(), request, interval))
        waiting.push_back(threads.narrowed(box));
    std::size_t cuts = 0;
    for (; !waiting.empty(); waiting.pop_front()) {
        const Box& box = waiting.front();
        if (request.guard.verdictOver(box) == Condition::Verdict::Never)
            continue;
        Box image;
        for (const Index& subscript : request.subscripts)
            image.push_back(rangeOf(subscript, box));
        const std::optional<LoopId> variable =
            cuts < mostPieces ? slowestVariableOf(request, obstacles(request, box, image), box)
                              : std::nullopt;
        if (variable) {
            ++cuts;
            auto [first, second] = halvesOf(box, *variable);
            waiting.push_back(std::move(first));
            waiting.push_back(std::move(second));
        } else {
            const std::vector<Cells> pieces =
                grid.cellsOf(elementsFrom(image, request, model.nest()));
            cells.insert(cells.end(), pieces.begin(), pieces.end());
        }
    }
    return cuts < mostPieces;
}

} // namespace tilescope::inline model::inline gpu
