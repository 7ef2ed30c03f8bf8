#pragma once

#include "core/analysis/sites.h"
#include "core/model/playback.h"

namespace tilescope::inline model {

/// All nodes of a block, in the order of the text. `CodePosition::node` is a place in this list.
[[nodiscard]] std::vector<const Node*> nodesInOrder(const Block& block);

/// The place in `nodesInOrder` of the node that holds `content`: a statement, an `If` or a barrier.
/// It is -1 if there is none.
[[nodiscard]] int nodeNumberOf(const Nest& nest, const void* content);

/// One instance of a site, whose loops have the values of `variables`, by LoopId.
[[nodiscard]] CodePosition codePositionOf(const Nest& nest, const Site& site,
                                          std::span<const std::int64_t> variables);

/// Widens the ranges of `position` to include the values of `variables`, by LoopId.
void includeIteration(CodePosition& position, std::span<const Loop* const> loops,
                      std::span<const std::int64_t> variables);

/// Widens the ranges of `position` to include those of `other`, for the loops that both have.
void includePosition(CodePosition& position, const CodePosition& other);

} // namespace tilescope::inline model
