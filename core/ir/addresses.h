#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline ir {

/// Where the elements of an array, or of one field of an array of structs, lie.
struct ElementAddressing {
    std::int64_t firstByte = 0; ///< The address of the element whose subscripts are all 0.
    /// One per declared dimension. A struct's field dimension has stride 0.
    std::vector<std::int64_t> strideBytes;
    int elementBytes = 0;
};

struct ArrayPlacement {
    std::int64_t baseAddress = 0;
    std::int64_t sizeBytes = 0;            ///< With padding.
    std::vector<ElementAddressing> fields; ///< One, unless the elements are structs.
};

/// The addresses of a nest's arrays, after layouts, padding and fixed base addresses are applied.
/// Arrays lie in declaration order from address 0, each at the next multiple of the alignment after
/// the one before. Shared memory is an address space of its own; register arrays all start at 0.
class AddressMap {
public:
    static constexpr std::int64_t kCpuAlignmentBytes = 64;
    static constexpr std::int64_t kGpuAlignmentBytes = 256;
    static constexpr std::int64_t kSharedAlignmentBytes = 16;

    AddressMap(const Nest& nest, std::int64_t alignmentBytes);

    [[nodiscard]] const ArrayPlacement& placementOf(ArrayId array) const { return m_arrays[array]; }
    [[nodiscard]] std::int64_t addressOf(ArrayId array,
                                         std::span<const std::int64_t> subscripts) const;
    /// The address as a function of the loop variables. The subscripts must be affine.
    [[nodiscard]] Index addressOf(const Expr& reference) const;

private:
    std::vector<ArrayPlacement> m_arrays;
};

/// The array's dimensions, slowest first.
[[nodiscard]] std::vector<int> storedOrderOf(const Array& array);

} // namespace tilescope::inline ir
