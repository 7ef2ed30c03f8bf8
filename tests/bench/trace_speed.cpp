#include "core/analysis/trace_formats.h"
#include "core/base/os/this_process.h"
#include "core/machine/presets.h"
#include "core/model/cpu/count_trace.h"
#include "tests/bench/bench.h"

#include <fmt/format.h>
#include <fstream>

namespace tilescope {
namespace {

/// A transpose of 2,000 x 2,000 floats, with two instruction fetches for each access.
void writeTransposeTrace(const std::filesystem::path& path)
{
    constexpr std::uint64_t kSide = 2000;
    std::ofstream file(path);
    for (std::uint64_t at = 0; at < kSide * kSide; ++at)
        file << fmt::format("I  00401126,3\nI  00401129,4\n L {:x},4\n"
                            "I  0040112d,3\nI  00401130,4\n S {:x},4\n",
                            0x4a00000 + 4 * at,
                            0x7f0000000000 + 4 * (at % kSide * kSide + at / kSide));
}

void traceSpeed()
{
    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       fmt::format("tilescope-bench-{}.trace", os::thisProcessId());
    writeTransposeTrace(path);
    const double bareSeconds = cpuSecondsOf([&] {
        std::ifstream file(path);
        for (std::string line; std::getline(file, line);) {
        }
    });
    std::optional<RecordedAccesses> accesses;
    const double readingSeconds = cpuSecondsOf([&] {
        accesses.emplace(std::make_shared<AddressTrace>(require(readAddressTrace(path))), 64);
    });
    std::filesystem::remove(path);
    const auto report = [&](std::string_view what, double seconds) {
        fmt::print("{:24} {:6.1f} million accesses a second, {:4.1f} times std::getline's time\n",
                   what, static_cast<double>(accesses->size()) / seconds / 1e6,
                   seconds / bareSeconds);
    };
    report("reading", readingSeconds);
    const Cpu cpu = *presetMachine("desktop")->as<Cpu>();
    for (const bool causes : {false, true})
        report(causes ? "simulating, with causes" : "simulating", cpuSecondsOf([&] {
                   require(countTrace(accesses->namingNest(), *accesses, cpu, {causes}));
               }));
}

} // namespace

TILESCOPE_BENCHMARK("trace-speed", traceSpeed)

} // namespace tilescope
