#include "core/model/cpu/counts.h"
#include "tests/bench/bench.h"
#include "tests/bench/cache_kernels.h"

#include <cstdlib>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace tilescope {
namespace {

void runInFolder(const std::filesystem::path& folder, std::string_view command)
{
    // NOLINTNEXTLINE(bugprone-command-processor): the commands are this file's own
    if (std::system(fmt::format("cd '{}' && {}", folder.string(), command).c_str()) != 0)
        throw std::runtime_error(fmt::format("This failed: {}", command));
}

/// Cachegrind's time for the same accesses, less its time to start. Volatile arrays keep the
/// compiler from dropping or joining any. It has two levels, to our three.
double cachegrindSeconds(const CacheKernel& kernel)
{
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / fmt::format("tilescope-bench-{}", getpid());
    std::filesystem::create_directories(folder);
    std::ofstream(folder / "kernel.c")
        << "#define min(a, b) ((a) < (b) ? (a) : (b))\nvolatile " << kernel.arrays
        << "int main(int argc, char** argv) { if (argc > 1) {" << kernel.loops << "} }\n";
    runInFolder(folder, "cc -O2 kernel.c -o kernel");
    const std::string command = "valgrind --tool=cachegrind --cache-sim=yes --I1=32768,8,64 "
                                "--D1=32768,8,64 --LL=1048576,16,64 --log-file=log ./kernel";
    const double seconds = cpuSecondsOf([&] { runInFolder(folder, command + " run"); }) -
                           cpuSecondsOf([&] { runInFolder(folder, command); });
    std::filesystem::remove_all(folder);
    return seconds;
}

/// Keeps the benchmark short without making the arrays small.
CacheKernel firstIterations(CacheKernel kernel, int bound)
{
    const std::size_t begin = kernel.loops.find('<') + 1;
    kernel.loops.replace(begin, kernel.loops.find(';', begin) - begin, std::to_string(bound));
    return kernel;
}

void cacheSpeed()
{
    fmt::print("{:32} {:>10} {:>10} {:>6}   (million accesses a second)\n", "", "exact",
               "Cachegrind", "ratio");
    for (const CacheKernel& kernel :
         {firstIterations(matmulKernel(512, "ikj"), 96),
          firstIterations(matmulKernel(500, "ikj"), 96),
          firstIterations(matmulKernel(512, "IJKikj", 32), 96),
          firstIterations(matmulKernel(500, "IJKikj", 32), 96), jacobiKernel(1500, 3, "ij"),
          jacobiKernel(1024, 6, "ij"), convolutionKernel(24, 56, "kcpqrs"),
          firstIterations(matmulKernel(500, "ijk"), 64),
          firstIterations(matmulKernel(512, "ijk"), 48),
          firstIterations(matmulKernel(512, "jki"), 32), transposeKernel(3000, "ij")}) {
        const Nest nest = kernel.nest();
        double millions = 0;
        const double ours = cpuSecondsOf([&] {
            millions =
                1e-6 *
                require(countCaches(nest, threeLevels(1024, 8192), {.causes = false})).accesses;
        });
        const double theirs = cachegrindSeconds(kernel);
        fmt::print("{:32} {:10.0f} {:10.0f} {:6.1f}\n", kernel.name, millions / ours,
                   millions / theirs, theirs / ours);
    }
}

void cacheMemory()
{
    for (const int steps : {1, 10, 100}) {
        const CacheCounts counts =
            require(countCaches(jacobiKernel(1000, steps, "ij").nest(), threeLevels(1024, 8192),
                                {.causes = false, .buckets = 200}));
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        fmt::print("{:13} accesses: peak memory {} KiB\n", counts.accesses, usage.ru_maxrss);
    }
}

} // namespace

TILESCOPE_BENCHMARK("cache-speed", cacheSpeed)
TILESCOPE_BENCHMARK("cache-memory", cacheMemory)

} // namespace tilescope
