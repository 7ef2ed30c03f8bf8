#include "kernels/runner/affinity.h"

#include <array>
#include <sched.h>

namespace tilescope::inline runner {
namespace {

/// One `cpu_set_t` holds 1,024 CPUs, and Linux allows 8,192.
using AffinityMask = std::array<cpu_set_t, 8>;

AffinityMask affinityAtStart;

void noteAffinity(int /*argc*/, char** /*argv*/, char** /*environment*/)
{
    sched_getaffinity(0, sizeof affinityAtStart, affinityAtStart.data());
}

/// The loader calls what is in this section before it starts any shared library.
[[gnu::used, gnu::section(".preinit_array")]] const auto kBeforeLibraries = &noteAffinity;

} // namespace

void restoreAffinity()
{
    sched_setaffinity(0, sizeof affinityAtStart, affinityAtStart.data());
}

void setAffinity(const std::vector<int>& cpus)
{
    AffinityMask mask{};
    for (const int cpu : cpus)
        CPU_SET_S(cpu, sizeof mask, mask.data());
    sched_setaffinity(0, sizeof mask, mask.data());
}

} // namespace tilescope::inline runner
