#pragma once

#include "core/schedule/step.h"
#include "core/schedule/steps/storage_words.h"

namespace tilescope::inline schedule::inline steps {

/// The nodes that compute an array for a loop that reads it. They stand in one block, before the
/// node that holds the loop.
struct Producer {
    ArrayId array = 0;
    LoopId consumer = 0;
    int depth = 0;                  ///< How many loops lie around the block.
    std::size_t level = 0;          ///< The block's place on the consumer's `pathTo`.
    std::vector<std::size_t> nodes; ///< In order.
};

/// Fails unless the nodes do nothing else, and only they and the loop use the array.
[[nodiscard]] Result<Producer> findProducer(Nest& nest, const NamedArray& array, LoopId consumer);

/// Moves the nodes to the start of the consumer's body, where they compute only the elements at
/// whose subscripts all that `wanted` returns is at least 0. Objects if they would then read other
/// values than before.
[[nodiscard]] std::optional<Objection>
moveProducer(Nest& nest, const Producer& producer,
             const std::function<std::vector<Index>(const Expr& target)>& wanted, Prover* prover);

} // namespace tilescope::inline schedule::inline steps
