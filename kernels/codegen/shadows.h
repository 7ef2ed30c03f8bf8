#pragma once

#include "core/ir/nest.h"

// For adding bookkeeping to a nest, as the programs that check a kernel do.

namespace tilescope::inline codegen {

/// Adds a shadow array, of the same shape and lifetime as `array`. It starts as zeros and is not a
/// result. Without a `type`, it also has the same element types.
[[nodiscard]] ArrayId addShadowOf(Nest& nest, ArrayId array, const std::string& suffix,
                                  std::optional<ScalarType> type = {});

/// The element of a shadow that goes with the one which `reference` picks.
[[nodiscard]] Expr shadowElement(const Nest& nest, Expr reference, ArrayId shadow);

/// Adds a scalar that lasts for the whole run and starts as 0, and gives a reference to it.
[[nodiscard]] Expr addCounter(Nest& nest, const std::string& name, ScalarType type);

/// Declares a scalar at the end of the block, and gives a reference to it.
[[nodiscard]] Expr addTemporary(Nest& nest, Block& block, ScalarType type);

void addAssignment(Block& block, Expr target, Expr value, Operator op = Operator::None);

} // namespace tilescope::inline codegen
