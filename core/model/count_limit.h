#pragma once

#include "core/base/diagnostic.h"
#include "core/ir/index.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline model {

// While a model counts, its sums saturate at kIndexLimit. It then refuses the run, so that no such
// count is ever shown.

[[nodiscard]] constexpr bool isSaturated(std::int64_t count)
{
    return count >= kIndexLimit;
}

/// The nearest count to an expected value, from 0 to kIndexLimit.
[[nodiscard]] inline std::int64_t roundedCount(double expected)
{
    return std::llround(std::clamp(expected, 0.0, static_cast<double>(kIndexLimit)));
}

[[nodiscard]] inline Failure tooManyToCount()
{
    return badInput({}, msg("The counts of this run are too large for 64-bit numbers."),
                    msg("Make the sizes smaller."));
}

} // namespace tilescope::inline model
