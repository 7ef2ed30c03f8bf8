#pragma once

#include "core/ir/nest.h"
#include "core/model/array_grid.h"
#include "core/model/measured/measurement.h"

namespace tilescope::inline experiment::inline outcome {

/// One result of a run, laid out flat.
struct CheckedArray {
    ArrayId id = 0;
    ArrayGrid grid;
    std::optional<Mismatch> mismatch;
    std::vector<Cells> wrong; ///< The cells of its wrong ranges, in order.
};

/// The results that `original` writes: those with wrong elements first. Scalars are left out
/// unless they are wrong.
[[nodiscard]] std::vector<CheckedArray> checkedArrays(const Nest& original,
                                                      const Measurement& measurement);

/// A sentence that says whether one element is correct.
[[nodiscard]] Message elementVerdict(const Nest& original, const CheckedArray& array,
                                     std::span<const std::int64_t> subscripts);

} // namespace tilescope::inline experiment::inline outcome
