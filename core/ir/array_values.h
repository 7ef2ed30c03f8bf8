#pragma once

#include "core/base/inputs.h"
#include "core/ir/nest.h"
#include "core/ir/value.h"

namespace tilescope::inline ir {

/// The values of a nest's arrays, for the interpreter. A page of an array takes memory only once
/// it is touched, so the start of a very large run is cheap. The nest must outlive it.
class ArrayValues {
public:
    /// The elements of one page are contiguous.
    static constexpr std::int64_t kPageElements = 4096;

    ArrayValues(const Nest& nest, const Inputs& inputs);

    /// The element's storage. Null if the pages would take more than a GiB.
    [[nodiscard]] Value* cell(ArrayId array, std::int64_t element)
    {
        std::vector<Page>& pages = m_arrays[array];
        const auto page = static_cast<std::size_t>(element / kPageElements);
        if ((page >= pages.size() || pages[page].empty()) && !addPage(array, page))
            return nullptr;
        return &pages[page][element % kPageElements];
    }

    [[nodiscard]] double valueAt(ArrayId array, std::int64_t element) const;
    /// Restores the array's initial values.
    void reset(ArrayId array);

private:
    using Page = std::vector<Value>;

    [[nodiscard]] bool addPage(ArrayId array, std::size_t page);
    [[nodiscard]] ScalarType typeOf(ArrayId array, std::int64_t element) const;
    [[nodiscard]] Value firstValue(ArrayId array, std::int64_t element) const;

    const Nest* m_nest;
    Inputs m_inputs;
    std::vector<bool> m_isInput;
    std::vector<std::int64_t> m_counts;
    std::vector<std::vector<Page>> m_arrays;
    std::int64_t m_bytes = 0;
};

} // namespace tilescope::inline ir
