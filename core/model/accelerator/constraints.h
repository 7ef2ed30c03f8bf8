#pragma once

#include "core/model/accelerator/tiling.h"

namespace tilescope::inline model::inline accelerator {

/// One way in which a mapping asks more of the hardware than it has.
struct Violation {
    enum class Kind {
        Capacity,    ///< The level's tiles do not fit it together.
        Nesting,     ///< An operand's tile outlives the outer tile that fills it.
        NoReduction, ///< The loop splits a sum along an axis that cannot add.
        NoUnicast,   ///< The loop makes the operand differ along a broadcast-only axis.
    };

    Kind kind = Kind::Capacity;
    int level = 0;
    int operand = 0;
    int loop = 0;
};

/// The words that the tiles need in one copy of a level, doubled if it is double-buffered.
[[nodiscard]] std::int64_t wordsNeeded(const Tiling& tiling, int level);

/// The words that one operand's tile needs, before doubling.
[[nodiscard]] std::int64_t wordsNeeded(const Tiling& tiling, int level, int operand);

/// The constraints that the mapping violates; fast if there are none. The size of the PE array is
/// checked by `bind` instead.
[[nodiscard]] std::vector<Violation> violationsOf(const Tiling& tiling);

/// The refusal for a violation, with its numbers and a fix. `nest` is the mapping's source.
[[nodiscard]] Failure explain(const Violation& violation, const Tiling& tiling, const Nest& nest);

} // namespace tilescope::inline model::inline accelerator
