#pragma once

#include "kernels/probes/catalogue.h"

// The families of probes in the catalogue, one in each file.

namespace tilescope::inline probes {

/// Transfers between the host and the GPUs.
[[nodiscard]] std::vector<ProbeKind> copyProbes();
/// What happens inside one GPU.
[[nodiscard]] std::vector<ProbeKind> deviceProbes();
/// A kernel compared with the CPU or a library.
[[nodiscard]] std::vector<ProbeKind> comparisonProbes();
[[nodiscard]] std::vector<ProbeKind> processorProbes();
/// MPI compared with OpenMP.
[[nodiscard]] std::vector<ProbeKind> rankProbes();

} // namespace tilescope::inline probes
