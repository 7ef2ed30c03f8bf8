#pragma once

#include "core/model/accelerator/mapping.h"

namespace tilescope::inline model::inline accelerator {

/// A linear function of a nest's loops, each counted from 0 in steps of 1.
struct LinearForm {
    std::vector<std::int64_t> coefficients; ///< By the loop's depth.
    std::int64_t constant = 0;
};

/// Loops that together count through one range, as the outer and inner loops of a split do.
struct LoopDimension {
    std::int64_t size = 1;
    std::vector<std::pair<int, std::int64_t>> strides; ///< Loop depth and stride, largest first.
};

/// Undoes `split`: finds the dimensions whose points are exactly those where no form in `limits` is
/// positive and no loop variable is negative. If there are no such dimensions, it returns the depth
/// of a loop that is responsible.
[[nodiscard]] tl::expected<std::vector<LoopDimension>, int>
dimensionsWithin(std::vector<LinearForm> limits, int loopCount);

/// Joins dimensions that every subscript uses as tile and offset: `4*io + ii`, with `ii` below 4.
void joinTiles(std::vector<LoopDimension>& dimensions, const std::vector<LinearForm>& subscripts);

/// How much the form grows when the dimension grows by 1. Nothing if its loops disagree.
[[nodiscard]] std::optional<std::int64_t> coefficientOf(const LoopDimension& dimension,
                                                        const LinearForm& form);

} // namespace tilescope::inline model::inline accelerator
