#include "kernels/runner/server/capabilities.h"

#include "core/base/os/miss_counters.h"
#include "core/base/text.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/computer.h"
#include "kernels/runner/server/device.h"
#include "kernels/runner/server/mpi.h"
#include "kernels/runner/server/nvrtc.h"
#include "kernels/runner/server/open_blas.h"

#include <fmt/format.h>

namespace tilescope::inline runner::inline server {
namespace {

/// A part's name and version, or why it is missing.
using Sighting = Attempt<std::string>;

Sighting absent()
{
    return faultOf(Fault::Kind::System);
}

Sighting openMpVersion(const Store& store)
{
    // The call makes loading fail if OpenMP's library is not there.
    const std::string source =
        "int omp_get_max_threads(void);\n"
        "int ts_version(void) { return omp_get_max_threads() ? _OPENMP : 0; }\n";
    return loadC(source, false, store).map([](const os::SharedLibrary& library) {
        return fmt::format("_OPENMP = {}", library.call("ts_version"));
    });
}

Sighting openBlasVersion()
{
    const os::SharedLibrary& library = openBlasLibrary();
    const auto configuration =
        library ? library.find<const char*()>("openblas_get_config") : nullptr;
    if (!configuration)
        return absent();
    // "OpenBLAS 0.3.21", and then how it was built.
    const std::string words = configuration();
    return fmt::format("{} ({})", words.substr(0, words.find(' ', words.find(' ') + 1)),
                       describeOpenBlas().kernels);
}

Sighting missCounters()
{
    return os::MissCounters().counts() ? Sighting("perf_event_open") : absent();
}

Sighting driverVersion()
{
    const int version = os::cudaDriverVersion();
    return version == 0 ? absent() : "CUDA " + cudaVersionText(version);
}

Sighting cardName()
{
    return Card::open().map([](const std::shared_ptr<Card>& card) {
        return fmt::format("{}, sm_{}, {}", card->device().name, card->target().architecture,
                           bytesText(card->device().memoryBytes));
    });
}

/// Of cuBLAS, cuFFT or cuRAND.
Sighting libraryVersion(const os::SharedLibrary& library, const std::string& name)
{
    const int version = cudaLibraryVersion(library, name);
    return version == 0 ? absent() : cudaVersionText(version);
}

Sighting hwlocVersion(const Store& store)
{
    const std::string source = "#include <hwloc.h>\n"
                               "int ts_version(void) { return HWLOC_API_VERSION; }\n";
    const auto library = loadC(source, false, store);
    if (!library)
        return library.error().kind == Fault::Kind::CannotWrite ? faultOf(library) : absent();
    const int version = library->call("ts_version");
    return fmt::format("interface {}.{}", version >> 16, version >> 8 & 0xFF);
}

} // namespace

Attempt<std::string> findPart(Equipment::Part::Kind kind, const Store& store)
{
    using Kind = Equipment::Part::Kind;
    switch (kind) {
    case Kind::Compiler:
        return compilerVersion();
    case Kind::OpenMp:
        return compilerVersion() ? openMpVersion(store) : absent();
    case Kind::OpenBlas:
        return openBlasVersion();
    case Kind::Counters:
        return missCounters();
    case Kind::Nvrtc:
        return nvrtcVersion(presentTarget());
    case Kind::Driver:
        return driverVersion();
    case Kind::Gpu:
        return cardName();
    case Kind::CuBlas:
        return libraryVersion(cuBlasLibrary(presentTarget()), "cublas");
    case Kind::Nvcc:
        return nvccVersion(presentTarget());
    case Kind::CuFft:
        return libraryVersion(toolkitLibrary("cufft"), "cufft");
    case Kind::CuRand:
        return libraryVersion(toolkitLibrary("curand"), "curand");
    case Kind::Mpi:
        return mpiVersion();
    case Kind::Hwloc:
        return hwlocVersion(store);
    }
    return absent();
}

Attempt<Equipment> surveyEquipment(const Store& store)
{
    using Kind = Equipment::Part::Kind;
    Equipment equipment{describeComputer(), {}};
    for (int number = 0; number <= static_cast<int>(Kind::Hwloc); ++number) {
        const auto kind = static_cast<Kind>(number);
        const Sighting sighting = findPart(kind, store);
        if (!sighting && sighting.error().kind == Fault::Kind::CannotWrite)
            return faultOf(sighting);
        const std::string& words = sighting ? *sighting : sighting.error().detail;
        equipment.parts.push_back({kind, sighting.has_value(), words.substr(0, words.find('\n')),
                                   sighting ? std::nullopt : sighting.error().mismatch});
    }
    return equipment;
}

} // namespace tilescope::inline runner::inline server
