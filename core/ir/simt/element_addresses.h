#pragma once

#include "core/ir/addresses.h"

namespace tilescope::inline ir::inline simt {

/// Turns the numbers of an array's elements (row-major, as declared) into addresses. A number
/// outside the array gives the address that it would have if the array went on.
class ElementAddresses {
public:
    /// The array and its placement must outlive it.
    ElementAddresses(const Array& array, const ArrayPlacement& placement)
        : m_array(&array),
          m_placement(&placement),
          m_isDense(array.fields.empty() && array.storedOrder.empty() && array.padding == 0)
    {
    }

    [[nodiscard]] std::int64_t of(std::int64_t element) const
    {
        const std::vector<ElementAddressing>& fields = m_placement->fields;
        if (m_isDense)
            return fields.front().firstByte + element * fields.front().elementBytes;
        const ElementAddressing& field = fields[floorMod(element, std::ssize(fields))];
        std::int64_t address = field.firstByte;
        for (std::size_t at = m_array->extents.size(); at-- > 1;) {
            address += floorMod(element, m_array->extents[at]) * field.strideBytes[at];
            element = floorDiv(element, m_array->extents[at]);
        }
        return address + (field.strideBytes.empty() ? 0 : element * field.strideBytes.front());
    }

private:
    const Array* m_array;
    const ArrayPlacement* m_placement;
    bool m_isDense;
};

} // namespace tilescope::inline ir::inline simt
