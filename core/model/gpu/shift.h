#pragma once

#include "core/ir/index.h"

namespace tilescope::inline model::inline gpu {

/// Says that an index grows by `amount` whenever one variable grows by `period`, whatever the
/// other variables are. For `(3*i + j) / 2` along i, the period is 2 and the amount 3.
struct Shift {
    std::int64_t period = 1; ///< Saturates at kIndexLimit.
    std::int64_t amount = 0;

    /// The shortest multiple of this shift whose amount `divisor` divides.
    [[nodiscard]] Shift aligned(std::int64_t divisor) const;
    /// The shortest multiple of this shift whose period `other` divides.
    [[nodiscard]] Shift stretched(std::int64_t other) const;
};

/// Nothing if the index has no such shift, as for `min(i, 10)`.
[[nodiscard]] std::optional<Shift> shiftOf(const Index& index, LoopId variable);

} // namespace tilescope::inline model::inline gpu
