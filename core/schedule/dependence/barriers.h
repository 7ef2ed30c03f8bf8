#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline dependence {

/// The last pass over a nest that `isForGpu`. Wherever two threads of a block touch one element and
/// one of them writes it, it makes sure that a barrier lies between them. Existing barriers count,
/// so running the pass again adds nothing.
///
///   for ko                         for ko
///     threads fill a tile            threads fill a tile;  barrier
///     threads read it        =>      threads read it;      barrier
///
/// It reports a violation where no barrier can help: between blocks, where some threads would not
/// reach the barrier, or where a value is in another thread's private variable.
[[nodiscard]] Applied withBarriers(const Nest& nest, const Machine& machine, Prover* prover);

/// Finds two threads that race because a barrier is missing, if there are any.
[[nodiscard]] std::optional<LegalityViolation>
findMissingBarrier(const Nest& nest, const Machine& machine, Prover& prover);

} // namespace tilescope::inline schedule::inline dependence
