#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline dependence {

struct Race {
    LoopId loop = 0;
    Objection objection;
};

/// The first parallel, vector or bound loop, other than a forced one, of which two iterations touch
/// one element and one of them writes it. Atomic accumulations do not race, nor do those that an
/// accelerator's network adds up.
[[nodiscard]] std::optional<Race> findRace(Prover& prover, const Nest& nest,
                                           const Machine& machine);

} // namespace tilescope::inline schedule::inline dependence
