#pragma once

#include "core/schedule/step.h"
#include "core/schedule/steps/storage_helpers.h"

namespace tilescope::inline schedule::inline steps {

/// The nodes that compute an array for a loop that reads it. They stand in one block, before the
/// node that holds the loop.
struct Producer {
    ArrayId array = 0;
    LoopId consumer = 0;
    int depth = 0;                  ///< How many loops lie around the block.
    std::size_t level = 0;          ///< The block's position in the consumer's `pathTo`.
    std::vector<std::size_t> nodes; ///< Their positions in the block, ascending.
};

/// Fails unless the nodes do nothing else, and only they and the loop use the array.
[[nodiscard]] Result<Producer> findProducer(Nest& nest, const NamedArray& array, LoopId consumer);

/// Moves the producer to the start of the consumer's body. There it computes only the elements for
/// which every index that `wanted` returns is at least 0. Reports a violation if the producer would
/// then read other values than before.
[[nodiscard]] std::optional<LegalityViolation>
moveProducer(Nest& nest, const Producer& producer,
             const std::function<std::vector<Index>(const Expr& target)>& wanted, Prover* prover);

} // namespace tilescope::inline schedule::inline steps
