#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline dependence {

struct Race {
    LoopId loop = 0;
    LegalityViolation violation;
};

/// Finds the first parallel, vector or bound loop, other than a forced one, in which two iterations
/// touch the same element and one of them writes it. Atomic accumulations do not race, nor do those
/// that an accelerator's reduction network adds up. It does not look into a `Launch`.
[[nodiscard]] std::optional<Race> findRace(Prover& prover, const Nest& nest,
                                           const Machine& machine);

} // namespace tilescope::inline schedule::inline dependence
