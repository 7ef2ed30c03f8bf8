#pragma once

#include "core/analysis/address_trace.h"
#include "core/ir/addresses.h"
#include "core/model/array_grid.h"

namespace tilescope::inline model::inline cpu {

struct Element {
    ArrayId array = 0;
    std::vector<std::int64_t> subscripts;
    std::int64_t address = 0;
    int sizeBytes = 0;
};

/// Maps a CPU's addresses back to array elements, and to their cells in a picture. The nest must
/// outlive it.
class ElementLocator {
public:
    /// With a trace, which must outlive it too, the arrays are the trace's regions, and an element
    /// is named by its address.
    explicit ElementLocator(const Nest& nest, const AddressTrace* trace = nullptr);

    /// Each core has its own copy of these arrays, `distanceBytes` after that of the core before.
    /// An element of any copy is then found as the array's.
    void addCopies(std::vector<ArrayId> arrays, std::int64_t distanceBytes);

    /// The arrays that lie in memory, as declared.
    [[nodiscard]] const std::vector<ArrayId>& arrays() const { return m_arrays; }
    [[nodiscard]] const ArrayGrid& gridOf(ArrayId array) const { return m_grids[array]; }
    [[nodiscard]] const AddressMap& addresses() const { return m_addresses; }
    [[nodiscard]] std::int64_t totalBytes() const;

    /// The first array that overlaps this byte range.
    [[nodiscard]] std::optional<ArrayId> arrayIn(std::int64_t address, std::int64_t bytes) const;
    /// The element at an address. Nothing in padding and between arrays.
    [[nodiscard]] std::optional<Element> elementAt(std::int64_t address) const;
    [[nodiscard]] std::vector<Element> elementsIn(std::int64_t address, std::int64_t bytes) const;
    /// The cells of the elements in a byte range, as few rectangles.
    [[nodiscard]] std::vector<std::pair<ArrayId, Cells>> cellsIn(std::int64_t address,
                                                                 std::int64_t bytes) const;

    [[nodiscard]] std::string nameOf(const Element& element) const;
    /// Names a line's elements: "B[11][12..15]". If they are not one run along a dimension, it
    /// gives the first element's name and "…".
    [[nodiscard]] std::string nameOf(const std::vector<Element>& line) const;

private:
    /// The address in the first copy, if it lies in or beside another copy of this array.
    [[nodiscard]] std::int64_t inFirstCopy(ArrayId array, std::int64_t address) const;

    const Nest& m_nest;
    const AddressTrace* m_trace;
    AddressMap m_addresses;
    std::int64_t m_copyBytes = 0;
    std::vector<ArrayId> m_copiedArrays;
    std::vector<ArrayId> m_arrays;
    std::vector<ArrayGrid> m_grids;         ///< By ArrayId.
    std::vector<std::vector<int>> m_orders; ///< By ArrayId: dimensions, slowest first.
};

} // namespace tilescope::inline model::inline cpu
