#include "core/experiment/outcome/checked_arrays.h"

#include "core/experiment/outcome/report.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <set>

namespace tilescope::inline experiment::inline outcome {
namespace {

/// Cuts a row-major stretch into boxes of subscripts, each as large as it can be.
void addCellsOf(const Mismatch::Stretch& stretch, const Array& array, CheckedArray& checked)
{
    for (std::int64_t first = stretch.first; first <= stretch.last;) {
        const std::int64_t left = stretch.last - first + 1;
        Box box = boxAround(subscriptsOf(array.extents, first));
        std::int64_t size = 1;
        for (std::size_t dimension = box.size(); dimension-- > 0;) {
            Range& range = box[dimension];
            range.high = std::min(range.low + left / size, array.extents[dimension]) - 1;
            size *= range.size();
            if (range.size() < array.extents[dimension])
                break;
        }
        std::ranges::copy(checked.grid.cellsOf(box), std::back_inserter(checked.wrong));
        first += size;
    }
}

} // namespace

std::vector<CheckedArray> checkedArrays(const Nest& original, const Measurement& measurement)
{
    std::set<ArrayId> written = arraysWrittenIn(original.body);
    std::vector<CheckedArray> arrays;
    for (const Mismatch& mismatch : measurement.mismatches) {
        const ArrayId id = arrayOf(original, mismatch);
        const Array& array = original.arrays[id];
        CheckedArray checked{id, ArrayGrid(array.extents), mismatch};
        for (const Mismatch::Stretch& stretch : mismatch.stretches)
            addCellsOf(stretch, array, checked);
        arrays.push_back(std::move(checked));
        written.erase(id);
    }
    for (const ArrayId id : written) {
        const Array& array = original.arrays[id];
        if (!array.isScalar() && !array.isLocal && measurement.checksums.contains(array.name) &&
            std::ranges::count(measurement.notCompared, array.name) == 0)
            arrays.push_back({id, ArrayGrid(array.extents)});
    }
    return arrays;
}

Message elementVerdict(const Nest& original, const CheckedArray& array,
                       std::span<const std::int64_t> subscripts)
{
    const MessageArgument name = code(original.elementName(array.id, subscripts));
    const std::int64_t index = elementNumber(original.arrays[array.id].extents, subscripts);
    const auto holdsIt = [&](const Mismatch::Stretch& stretch) {
        return stretch.first <= index && index <= stretch.last;
    };
    if (!array.mismatch || std::ranges::none_of(array.mismatch->stretches, holdsIt))
        return msg("No difference was found in %1.", name);

    const Mismatch& mismatch = *array.mismatch;
    const auto listed = std::ranges::find(mismatch.elements, index, &Mismatch::Element::index);
    if (listed != mismatch.elements.end())
        return wrongElementText(original, mismatch, *listed);
    return mismatch.bridgedGap == 0 ? msg("%1 is wrong.", name)
                                    : msg("%1 is wrong, or lies between wrong elements.", name);
}

} // namespace tilescope::inline experiment::inline outcome
