#include "kernels/runner/equipment.h"

#include "core/base/text.h"
#include "kernels/runner/card.h"
#include "kernels/runner/compiler.h"
#include "kernels/runner/computer.h"
#include "kernels/runner/counters.h"

#include <fmt/format.h>

namespace tilescope {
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
    return loadC(source, false, store).map([](const SharedLibrary& library) {
        return fmt::format("_OPENMP = {}", library.call("ts_version"));
    });
}

Sighting openBlasVersion()
{
    const SharedLibrary library = openBlasLibrary();
    const auto configuration =
        library ? library.find<const char*()>("openblas_get_config") : nullptr;
    if (!configuration)
        return absent();
    // "OpenBLAS 0.3.21", and then how it was built.
    const std::string words = configuration();
    return words.substr(0, words.find(' ', words.find(' ') + 1));
}

Sighting missCounters()
{
    return MissCounters().counts() ? Sighting("perf_event_open") : absent();
}

Sighting nvrtcVersion()
{
    const SharedLibrary library = toolkitLibrary("nvrtc");
    int major = 0;
    int minor = 0;
    if (!library || library.call("nvrtcVersion", &major, &minor) != 0)
        return absent();
    return fmt::format("{}.{}", major, minor);
}

Sighting driverVersion()
{
    // The newest CUDA that the driver supports, as 1000 * major + 10 * minor.
    const SharedLibrary library = driverLibrary();
    int version = 0;
    if (!library || library.call("cuDriverGetVersion", &version) != 0)
        return absent();
    return fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
}

Sighting cardName()
{
    return Card::open().map([](const std::shared_ptr<Card>& card) {
        return fmt::format("{}, sm_{}, {}", card->description().name, card->architecture(),
                           bytesText(card->description().memoryBytes));
    });
}

Sighting cuBlasVersion()
{
    // The values of libraryPropertyType.
    constexpr int kMajorVersion = 0;
    constexpr int kMinorVersion = 1;
    const SharedLibrary library = toolkitLibrary("cublas");
    int major = 0;
    int minor = 0;
    if (!library || library.call("cublasGetProperty", kMajorVersion, &major) != 0 ||
        library.call("cublasGetProperty", kMinorVersion, &minor) != 0)
        return absent();
    return fmt::format("{}.{}", major, minor);
}

} // namespace

Equipment surveyEquipment(const Store& store)
{
    using Kind = Equipment::Part::Kind;
    Equipment equipment{describeComputer(), {}};
    const auto add = [&](Kind kind, const Sighting& sighting) {
        const std::string& words = sighting ? *sighting : sighting.error().detail;
        equipment.parts.push_back({kind, sighting.has_value(), words.substr(0, words.find('\n'))});
    };
    const Sighting compiler = compilerVersion();
    add(Kind::Compiler, compiler);
    add(Kind::OpenMp, compiler ? openMpVersion(store) : absent());
    add(Kind::OpenBlas, openBlasVersion());
    add(Kind::Counters, missCounters());
    add(Kind::Nvrtc, nvrtcVersion());
    add(Kind::Driver, driverVersion());
    add(Kind::Gpu, cardName());
    add(Kind::CuBlas, cuBlasVersion());
    return equipment;
}

} // namespace tilescope
