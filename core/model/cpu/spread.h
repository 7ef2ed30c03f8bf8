#pragma once

#include <cstdint>

namespace tilescope::inline model::inline cpu {

/// Coordinate `dimension` of point number `sample`, from 0 to `count - 1`. The points look random
/// but fill the space more evenly (a Kronecker sequence), so averages settle sooner.
[[nodiscard]] std::int64_t spreadChoice(std::int64_t sample, int dimension, std::int64_t count);

} // namespace tilescope::inline model::inline cpu
