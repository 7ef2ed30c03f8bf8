#pragma once

#include <cstdint>

namespace tilescope::inline model::inline cpu {

/// Coordinate `dimension` of quasi-random point number `sample`, from 0 to `count - 1`. The points
/// fill the space more evenly than random ones (a Kronecker sequence), so averages converge sooner.
[[nodiscard]] std::int64_t quasiRandomChoice(std::int64_t sample, int dimension,
                                             std::int64_t count);

} // namespace tilescope::inline model::inline cpu
