#include "kernels/runner/server/open_blas.h"

#include "core/base/os/this_process.h"
#include "core/base/text.h"

#include <algorithm>

namespace tilescope::inline runner::inline server {
namespace {

/// OpenBLAS's kernels for one generation of x86 vector instructions.
struct KernelFamily {
    const char* usualName;
    const char* allNames; ///< In lower case.
};

/// SSE, AVX, AVX2 and AVX-512. Kernels that are not listed are taken to be the newest.
constexpr std::array<KernelFamily, 4> kKernelFamilies{{
    {"Prescott", "unknown katmai coppermine northwood prescott banias atom core2 penryn dunnington "
                 "nehalem athlon opteron opteron_sse3 barcelona nano bobcat"},
    {"Sandybridge", "sandybridge bulldozer piledriver steamroller"},
    {"Haswell", "haswell zen excavator"},
    {"SkylakeX", ""},
}};

/// The index in `kKernelFamilies` of the newest kernels that this processor can run.
std::size_t newestFamily()
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq"))
        return 3;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return 2;
    if (__builtin_cpu_supports("avx"))
        return 1;
#endif
    return 0;
}

std::string kernelsOf(const os::SharedLibrary& library)
{
    const auto name = library.find<const char*()>("openblas_get_corename");
    return name ? name() : "Unknown";
}

bool isOutdated(const std::string& kernels)
{
    return std::ranges::any_of(
        std::span(kKernelFamilies).first(newestFamily()), [&](const KernelFamily& family) {
            return std::ranges::count(textWords(family.allNames), lowerCase(kernels)) > 0;
        });
}

os::SharedLibrary loadOpenBlas()
{
    const std::vector<std::string> files{"libopenblas.so.0", "libopenblas.so"};
    os::SharedLibrary library(files);
    if (!library || !isOutdated(kernelsOf(library)))
        return library;
    // OpenBLAS goes by the processor's model number, and falls back to SSE3 for one that is newer
    // than itself. OPENBLAS_CORETYPE may also be left over from an older computer. OpenBLAS reads
    // that variable only when it is loaded.
    library.unload();
    os::setEnvironmentVariable("OPENBLAS_CORETYPE", kKernelFamilies.at(newestFamily()).usualName);
    return os::SharedLibrary(files);
}

} // namespace

const os::SharedLibrary& openBlasLibrary()
{
    static const os::SharedLibrary library = loadOpenBlas();
    return library;
}

Measurement::Library describeOpenBlas()
{
    return {.name = "OpenBLAS",
            .kernels = kernelsOf(openBlasLibrary()),
            .threads = std::max(openBlasLibrary().call("openblas_get_num_threads"), 1)};
}

} // namespace tilescope::inline runner::inline server
