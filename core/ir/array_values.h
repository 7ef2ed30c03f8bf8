#pragma once

#include "core/base/inputs.h"
#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "core/ir/value.h"

namespace tilescope::inline ir {

/// The values of a nest's arrays, for the interpreter. A page of an array takes memory only once
/// it is touched, so the start of a very large run is cheap. The nest must outlive it.
class ArrayValues {
public:
    /// The elements of one page are contiguous.
    static constexpr std::int64_t kPageElements = 4096;

    /// What an array held before `take`.
    using Saved = std::vector<std::vector<Value>>;

    /// Runs no set-up code yet.
    ArrayValues(const Nest& nest, const Inputs& inputs);

    /// Fetches the first values of the arrays that are `isSetUp`, which may mean running the set-up
    /// code. Without this call `cell` does so when it needs them, but cannot be cancelled.
    [[nodiscard]] Result<void> setUp(const Progress& progress = {});

    /// The element's storage. Null if the pages would take more than a GiB, or if the array is set
    /// up by code that fails.
    [[nodiscard]] Value* cell(ArrayId array, std::int64_t element)
    {
        std::vector<Page>& pages = m_arrays[array];
        const auto page = static_cast<std::size_t>(element / kPageElements);
        if ((page >= pages.size() || pages[page].empty()) && !addPage(array, page))
            return nullptr;
        return &pages[page][element % kPageElements];
    }

    /// Why `cell` gave null for an element of this reference.
    [[nodiscard]] Diagnostic whyNoCell(const Expr& reference);

    /// These two add no page. For an array that `isSetUp`, `setUp` must have succeeded.
    [[nodiscard]] Value exactValueAt(ArrayId array, std::int64_t element) const;
    [[nodiscard]] double valueAt(ArrayId array, std::int64_t element) const;
    /// Restores the array's initial values.
    void reset(ArrayId array);
    /// Sets a local array's values aside during a recursive call, and puts them back after it.
    [[nodiscard]] Saved take(ArrayId array);
    void restore(ArrayId array, Saved saved);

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
    std::shared_ptr<const ArrayValues> m_afterSetup;
};

} // namespace tilescope::inline ir
