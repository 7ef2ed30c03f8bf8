#pragma once

#include <vector>

namespace tilescope::inline runner {

/// Lets the calling thread run wherever the program could when it started. Call it first in `main`.
/// If OMP_PROC_BIND, OMP_PLACES or GOMP_CPU_AFFINITY is set, OpenMP's library binds the first
/// thread to one core as it is loaded, and every later thread and process would inherit that.
void restoreAffinity();

/// Confines the calling thread, and all that it then starts, to these CPUs.
void setAffinity(const std::vector<int>& cpus);

} // namespace tilescope::inline runner
