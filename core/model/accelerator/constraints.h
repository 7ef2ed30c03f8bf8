#pragma once

#include "core/model/accelerator/tiling.h"

namespace tilescope::inline model::inline accelerator {

/// One way in which a mapping asks more of the hardware than it has.
struct Violation {
    enum class Kind {
        Capacity,    ///< The level's tiles do not fit it together.
        Nesting,     ///< The operand's tile in the level outlasts the one that it is filled from.
        NoReduction, ///< The loop splits a sum along an axis that cannot add.
        NoUnicast,   ///< The loop makes the operand differ along a broadcast-only axis.
    };

    Kind kind = Kind::Capacity;
    int level = 0;
    int operand = 0;
    int loop = 0;
};

/// The words of one copy of a level that its tiles need together, doubled if it double-buffers.
[[nodiscard]] std::int64_t wordsNeeded(const Tiling& tiling, int level);

/// The same for one operand's tile, before doubling.
[[nodiscard]] std::int64_t wordsNeeded(const Tiling& tiling, int level, int operand);

/// Quick when there are none. The size of the PE array is checked by `bind`.
[[nodiscard]] std::vector<Violation> violationsOf(const Tiling& tiling);

/// The refusal, with its numbers and a way out. `nest` is where the mapping came from.
[[nodiscard]] Diagnostic explain(const Violation& violation, const Tiling& tiling,
                                 const Nest& nest);

} // namespace tilescope::inline model::inline accelerator
