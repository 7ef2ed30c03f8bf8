#include "core/ir/addresses.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline ir {
namespace {

std::int64_t roundedUp(std::int64_t bytes, std::int64_t multiple)
{
    return ceilDiv(bytes, multiple) * multiple;
}

/// Replaces the fields, each a block of the dimensions inside, by a C struct of those blocks.
/// Returns the struct's size.
std::int64_t joinFields(const Array& array, std::vector<ElementAddressing>& fields,
                        const std::vector<std::int64_t>& blockBytes, std::int64_t padding)
{
    std::int64_t end = 0;
    int alignment = 1;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const int own = std::max(fields[field].elementBytes, array.fields[field].alignmentBytes);
        fields[field].firstByte = roundedUp(end, own);
        end = saturatedSum(fields[field].firstByte, blockBytes[field]);
        alignment = std::max(alignment, own);
    }
    return roundedUp(saturatedSum(end, saturatedProduct(padding, fields.back().elementBytes)),
                     alignment);
}

/// Lays the array out from address 0, building it up from its fastest dimension.
ArrayPlacement layOut(const Array& array)
{
    ArrayPlacement placement;
    std::vector<std::int64_t> blockBytes;
    for (const Field& field :
         array.fields.empty() ? std::vector{Field{"", array.type}} : array.fields) {
        placement.fields.push_back(
            {0, std::vector<std::int64_t>(array.extents.size()), sizeBytes(field.type)});
        blockBytes.push_back(sizeBytes(field.type));
    }
    std::vector<int> order = storedOrderOf(array);
    std::ranges::reverse(order);
    for (const int dimension : order) {
        const std::int64_t padding = dimension == order.front() ? array.padding : 0;
        if (!array.fields.empty() && dimension + 1 == std::ssize(order)) {
            std::ranges::fill(blockBytes, joinFields(array, placement.fields, blockBytes, padding));
            continue;
        }
        for (std::size_t field = 0; field < blockBytes.size(); ++field) {
            placement.fields[field].strideBytes[dimension] = blockBytes[field];
            blockBytes[field] = saturatedProduct(blockBytes[field],
                                                 saturatedSum(array.extents[dimension], padding));
        }
    }
    placement.sizeBytes = blockBytes.front();
    return placement;
}

} // namespace

std::vector<int> storedOrderOf(const Array& array)
{
    if (!array.storedOrder.empty())
        return array.storedOrder;
    std::vector<int> order(array.extents.size());
    std::iota(order.begin(), order.end(), 0);
    return order;
}

AddressMap::AddressMap(const Nest& nest, std::int64_t alignmentBytes)
{
    std::int64_t memoryEnd = 0;
    std::int64_t sharedEnd = 0;
    std::int64_t highestEnd = 0;
    for (const Array& array : nest.arrays) {
        ArrayPlacement placement = layOut(array);
        if (array.space != Space::Register) {
            const bool isShared = array.space == Space::Shared;
            std::int64_t& end = isShared ? sharedEnd : memoryEnd;
            // A step's buffer goes above all arrays so far, which `place` may have put out of
            // order.
            end = array.copyOf && !isShared ? highestEnd : end;
            placement.baseAddress = array.baseAddress.value_or(
                roundedUp(end, isShared ? kSharedAlignmentBytes : alignmentBytes));
            end = saturatedSum(placement.baseAddress, placement.sizeBytes);
            highestEnd = std::max(highestEnd, memoryEnd);
        }
        for (ElementAddressing& field : placement.fields)
            field.firstByte += placement.baseAddress;
        m_arrays.push_back(std::move(placement));
    }
}

std::int64_t AddressMap::addressOf(ArrayId array, std::span<const std::int64_t> subscripts) const
{
    const std::vector<ElementAddressing>& fields = m_arrays[array].fields;
    const ElementAddressing& field = fields[fields.size() > 1 ? subscripts.back() : 0];
    return std::inner_product(subscripts.begin(), subscripts.end(), field.strideBytes.begin(),
                              field.firstByte);
}

Index AddressMap::addressOf(const Expr& reference) const
{
    const std::vector<ElementAddressing>& fields = m_arrays[reference.array].fields;
    const ElementAddressing& field =
        fields[fields.size() > 1 ? reference.operands.back().index.constant() : 0];
    Index address = field.firstByte;
    for (std::size_t dimension = 0; dimension < reference.operands.size(); ++dimension)
        address = address + reference.operands[dimension].index * field.strideBytes[dimension];
    return address;
}

} // namespace tilescope::inline ir
