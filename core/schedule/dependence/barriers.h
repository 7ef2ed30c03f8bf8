#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline dependence {

/// The last pass over a nest that `isForGpu`. Wherever two threads of a block touch one element and
/// one of them writes it, it makes sure that a barrier lies between them. Barriers that are there
/// already count, so a second pass adds nothing.
///
///   for ko                         for ko
///     threads fill a tile            threads fill a tile;  barrier
///     threads read it        =>      threads read it;      barrier
///
/// It objects where no barrier would do: between blocks, where some threads would not arrive, or
/// where a value sits in another thread's variable.
[[nodiscard]] Applied withBarriers(const Nest& nest, const Machine& machine, Prover* prover);

/// Two threads that race for want of a barrier, if any do.
[[nodiscard]] std::optional<Objection> findMissingBarrier(const Nest& nest, const Machine& machine,
                                                          Prover& prover);

} // namespace tilescope::inline schedule::inline dependence
