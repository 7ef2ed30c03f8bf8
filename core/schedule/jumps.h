#pragma once

#include "core/ir/nest.h"

// What steps may do in a program with jumps. Dependence analysis takes code that a jump may skip
// for code under a data-dependent condition, which is sound as long as no jump moves and nothing
// moves past a jump. The functions named `require` throw a refusal as a `ParseError`. Not even
// `force` overrides it, since there is no sensible nest to make.

namespace tilescope::inline schedule {

/// For a step that keeps the order of the loop's iterations and of the code in them.
void requireCounted(const Loop& loop, Span word);

/// For a step that moves the nodes, or moves other code into or across them.
void requireNoJumps(std::span<const Node> nodes, Span word);

/// For a step that must know in which order all the uses of an array run.
void requireNoJumpsAmongUses(const Nest& nest, ArrayId array, Span word);

/// Checks that jumps allow what the loops' modes ask for. It does not look into a `Launch`.
[[nodiscard]] Result<void> checkJumps(const Nest& nest);

/// The nest with each loop that is not Counted replaced by an `if` that only data decides, for
/// drawing. It cannot be run.
[[nodiscard]] Nest withOnlyCountedLoops(Nest nest);

} // namespace tilescope::inline schedule
