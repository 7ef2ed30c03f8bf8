#pragma once

#include "core/model/accelerator/mapping.h"

namespace tilescope::inline model::inline accelerator {

/// A linear function of a nest's loops, each counted from 0 in steps of 1.
struct LinearForm {
    std::vector<std::int64_t> coefficients; ///< By the loop's depth.
    std::int64_t constant = 0;
};

/// Loops that together count through one range, as the pieces of a split loop do.
struct LoopDimension {
    std::int64_t size = 1;
    std::vector<std::pair<int, std::int64_t>> strides; ///< Of loops by depth, by falling stride.
};

/// Undoes `split`: finds the dimensions whose points are exactly those where no form of `limits`
/// is positive and no loop is negative. If there are none, gives the depth of a loop to blame.
[[nodiscard]] tl::expected<std::vector<LoopDimension>, int>
dimensionsWithin(std::vector<LinearForm> limits, int loopCount);

/// Joins dimensions that every subscript uses as tile and offset: `4*io + ii`, with `ii` below 4.
void joinTiles(std::vector<LoopDimension>& dimensions, const std::vector<LinearForm>& subscripts);

/// What a step of 1 in the dimension adds to the form, unless its loops disagree about that.
[[nodiscard]] std::optional<std::int64_t> coefficientOf(const LoopDimension& dimension,
                                                        const LinearForm& form);

} // namespace tilescope::inline model::inline accelerator
