#pragma once

#include "kernels/probes/catalogue.h"

// The catalogue's parts, one to a file.

namespace tilescope::inline probes {

/// Between the host and the cards.
[[nodiscard]] std::vector<ProbeKind> copyProbes();
/// Inside one card.
[[nodiscard]] std::vector<ProbeKind> cardProbes();
/// A kernel against the CPU or a library.
[[nodiscard]] std::vector<ProbeKind> rivalProbes();
[[nodiscard]] std::vector<ProbeKind> processorProbes();
/// MPI beside OpenMP.
[[nodiscard]] std::vector<ProbeKind> rankProbes();

} // namespace tilescope::inline probes
