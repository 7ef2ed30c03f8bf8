#pragma once

#include "core/schedule/sites.h"
#include "core/schedule/space/space.h"

namespace tilescope::inline schedule::inline space {

/// One statement's share of a slice.
struct SlicedStatement {
    std::string name;
    std::vector<const Loop*> loops; ///< Around it in the program as written.
    std::vector<int> axes;          ///< The positions in `loops` of the one or two drawn loops.
    std::vector<Range> box;         ///< The values that each loop takes in the slice.
};

/// Which instances are drawn. It points into the program as written.
struct Slice {
    std::vector<SlicedStatement> statements; ///< In source order.
    int main = 0;                            ///< The statement whose loops were chosen.
    std::vector<IterationSpace::HeldLoop> held;
    bool isCut = false;
};

/// Follows `choice` where it can, and otherwise prefers the loops in which the witness's source and
/// sink differ, then those that some step changes, then those that carry dependences. `stages` are
/// the nests after each step. Empty if no statement is in a loop.
[[nodiscard]] std::optional<Slice> chooseSlice(const Nest& original,
                                               const std::vector<const Nest*>& stages,
                                               const Witness* witness, const SpaceChoice& choice);

} // namespace tilescope::inline schedule::inline space
