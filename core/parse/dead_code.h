#pragma once

#include "core/ir/nest.h"

#include <set>

namespace tilescope::inline parse {

/// Removes the stores to `droppable` scalars that nothing reads, and the tests that are then left
/// with nothing to decide. Every access to memory stays.
void removeDeadStores(const Nest& nest, std::span<Block* const> blocks,
                      const std::set<ArrayId>& droppable);

/// Removes all that has no effect on the final values of the `wanted` arrays.
void keepOnlyWhatMakes(const Nest& nest, Block& block, const std::set<ArrayId>& wanted);

/// The arrays and scalars that the nodes read, write or pass to a kernel.
[[nodiscard]] std::set<ArrayId> arraysUsedIn(std::span<const Node> nodes);

} // namespace tilescope::inline parse
