#include "core/model/cpu/playback/element_locator.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

/// The box from one element to another, if all that lies between them in memory is one run along
/// a single dimension.
std::optional<Box> runBetween(const Element& first, const Element& last)
{
    if (first.array != last.array)
        return std::nullopt;
    Box box;
    int longSides = 0;
    std::int64_t count = 1;
    for (std::size_t dimension = 0; dimension < first.subscripts.size(); ++dimension) {
        box.push_back({first.subscripts[dimension], last.subscripts[dimension]});
        longSides += box.back().size() != 1;
        count *= box.back().size();
    }
    if (longSides > 1 || last.address - first.address != (count - 1) * first.sizeBytes)
        return std::nullopt;
    return box;
}

} // namespace

ElementLocator::ElementLocator(const Nest& nest, const AddressTrace* trace)
    : m_nest(nest), m_trace(trace), m_addresses(nest, AddressMap::kCpuAlignmentBytes)
{
    for (const Array& array : nest.arrays) {
        if (array.space != Space::Register)
            m_arrays.push_back(static_cast<ArrayId>(m_grids.size()));
        m_grids.emplace_back(array.extents);
        m_orders.push_back(storedOrderOf(array));
    }
}

void ElementLocator::addCopies(std::vector<ArrayId> arrays, std::int64_t distanceBytes)
{
    m_copiedArrays = std::move(arrays);
    m_copyBytes = distanceBytes;
}

std::int64_t ElementLocator::inFirstCopy(ArrayId array, std::int64_t address) const
{
    return std::ranges::count(m_copiedArrays, array) > 0 ? address % m_copyBytes : address;
}

std::int64_t ElementLocator::totalBytes() const
{
    std::int64_t bytes = 0;
    for (const ArrayId array : m_arrays)
        bytes = saturatedSum(bytes, m_addresses.placementOf(array).sizeBytes);
    return bytes;
}

std::optional<ArrayId> ElementLocator::arrayIn(std::int64_t address, std::int64_t bytes) const
{
    if (m_trace) {
        const auto place = m_trace->placeIn(address, address + (bytes - 1));
        return place ? std::optional(place->region) : std::nullopt;
    }
    for (const ArrayId array : m_arrays) {
        const ArrayPlacement& placement = m_addresses.placementOf(array);
        const std::int64_t first = inFirstCopy(array, address);
        if (first + bytes > placement.baseAddress &&
            first < placement.baseAddress + placement.sizeBytes)
            return array;
    }
    return std::nullopt;
}

std::optional<Element> ElementLocator::elementAt(std::int64_t address) const
{
    if (m_trace) {
        const auto place = m_trace->placeIn(address, address);
        if (!place)
            return std::nullopt;
        const int bytes = m_trace->regions()[place->region].elementBytes;
        return Element{place->region,
                       {place->offsetBytes / bytes},
                       address - place->offsetBytes % bytes,
                       bytes};
    }
    const std::optional<ArrayId> array = arrayIn(address, 1);
    if (!array)
        return std::nullopt;
    const std::vector<std::int64_t>& extents = m_nest.arrays[*array].extents;
    const std::vector<ElementAddressing>& fields = m_addresses.placementOf(*array).fields;
    for (std::size_t number = 0; number < fields.size(); ++number) {
        const ElementAddressing& field = fields[number];
        std::vector<std::int64_t> subscripts(extents.size());
        std::int64_t offset = inFirstCopy(*array, address) - field.firstByte;
        bool isInside = offset >= 0;
        for (const int dimension : m_orders[*array]) {
            const std::int64_t stride = field.strideBytes[dimension];
            subscripts[dimension] =
                stride == 0 ? static_cast<std::int64_t>(number) : offset / stride;
            offset -= subscripts[dimension] * stride;
            isInside = isInside && subscripts[dimension] < extents[dimension];
        }
        if (isInside && offset < field.elementBytes)
            return Element{*array, std::move(subscripts), address - offset, field.elementBytes};
    }
    return std::nullopt;
}

std::vector<Element> ElementLocator::elementsIn(std::int64_t address, std::int64_t bytes) const
{
    std::vector<Element> elements;
    for (std::int64_t offset = 0; offset < bytes; ++offset) {
        if (std::optional<Element> element = elementAt(address + offset)) {
            offset = element->address - address + element->sizeBytes - 1;
            elements.push_back(std::move(*element));
        }
    }
    return elements;
}

std::vector<std::pair<ArrayId, Cells>> ElementLocator::cellsIn(std::int64_t address,
                                                               std::int64_t bytes) const
{
    std::vector<std::pair<ArrayId, Cells>> cells;
    const std::optional<Element> first = elementAt(address);
    const std::optional<Element> last = elementAt(address + (bytes - 1));
    if (const auto run = first && last ? runBetween(*first, *last) : std::nullopt) {
        for (const Cells& piece : m_grids[first->array].cellsOf(*run))
            cells.emplace_back(first->array, piece);
    } else {
        for (const Element& element : elementsIn(address, bytes))
            cells.emplace_back(element.array, m_grids[element.array].cellOf(element.subscripts));
    }
    return cells;
}

std::string ElementLocator::nameOf(const Element& element) const
{
    if (m_trace)
        return addressText(element.address);
    return m_nest.elementName(element.array, element.subscripts);
}

std::string ElementLocator::nameOf(const std::vector<Element>& line) const
{
    if (line.size() < 2)
        return line.empty() ? "" : nameOf(line.front());
    const Array& array = m_nest.arrays[line.front().array];
    const auto run = runBetween(line.front(), line.back());
    if (!run || !array.fields.empty() || m_trace)
        return nameOf(line.front()) + " …";
    return boxText(array.name, *run);
}

} // namespace tilescope::inline model::inline cpu
