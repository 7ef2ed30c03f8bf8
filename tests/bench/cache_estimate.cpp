#include "core/model/cache/counts.h"
#include "tests/bench/bench.h"
#include "tests/bench/cache_kernels.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace tilescope {
namespace {

std::vector<CacheKernel> rectangularKernels()
{
    std::vector<CacheKernel> kernels;
    for (const char* order : {"ijk", "ikj", "jik", "jki", "kij", "kji"}) {
        for (const int n : {256, 250})
            kernels.push_back(matmulKernel(n, order));
    }
    for (const int n : {500, 512}) {
        for (const int tile : {16, 50, 128})
            kernels.push_back(matmulKernel(n, "IJKikj", tile));
        kernels.push_back(matmulKernel(n, "KJikj", 96));
    }
    for (const int tile : {8, 24, 64})
        kernels.push_back(matmulKernel(320, "IJKijk", tile));
    for (const int n : {360, 1024, 1500, 2048, 3000}) {
        const int steps = std::max(1, 4'000'000 / n / n);
        for (const char* order : {"ij", "ji"})
            kernels.push_back(jacobiKernel(n, steps, order));
        kernels.push_back(jacobiKernel(n, steps, "IJij", 100));
    }
    for (const int n : {2000, 2048, 3001}) {
        kernels.push_back(transposeKernel(n, "ij"));
        for (const int tile : {8, 32, 100})
            kernels.push_back(transposeKernel(n, "IJij", tile));
    }
    for (const char* order : {"kcpqrs", "kpqcrs", "kcrspq", "pqkcrs", "KPckprsq"}) {
        const int tile = order[0] == 'K' ? 8 : 0;
        kernels.push_back(convolutionKernel(32, 56, order, tile));
        kernels.push_back(convolutionKernel(8, 254, order, tile));
        kernels.push_back(convolutionKernel(128, 14, order, tile));
    }
    return kernels;
}

std::vector<CacheKernel> otherKernels()
{
    const std::string arrays = "double A[700][700], B[700][700], C[700][700];\nint D[4000000];\n";
    return {
        {"LU", arrays,
         "for (int k = 0; k < 700; k++) for (int i = k + 1; i < 700; i++) { A[i][k] /= A[k][k];"
         "for (int j = k + 1; j < 700; j++) A[i][j] -= A[i][k] * A[k][j]; }"},
        {"Cholesky", arrays,
         "for (int i = 0; i < 700; i++) for (int j = 0; j < i; j++) {"
         "for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[j][k]; A[i][j] /= A[j][j]; }"},
        {"triangular matmul", arrays,
         "for (int i = 0; i < 500; i++) for (int j = 0; j < 500; j++) for (int k = i; k < 500; k++)"
         "C[i][j] += A[i][k] * B[k][j];"},
        {"guarded matmul", arrays,
         "for (int i = 0; i < 500; i++) for (int k = 0; k < 500; k++) for (int j = 0; j < 500; j++)"
         "if (j <= i) C[i][j] += A[i][k] * B[k][j];"},
        {"wavefront", arrays,
         "for (int t = 0; t < 20; t++) for (int w = 2; w < 1397; w++)"
         "for (int i = max(1, w - 698); i < min(699, w); i++)"
         "A[i][w - i] = A[i - 1][w - i] + A[i][w - i - 1] + A[i][w - i + 1] + A[i + 1][w - i];"},
        {"collapsed transpose", arrays,
         "for (int t = 0; t < 20; t++) for (int n = 0; n < 490000; n++)"
         "B[n % 700][n / 700] = A[n / 700][n % 700];"},
        {"alternating rows", "float U[2][300000];\n",
         "for (int t = 0; t < 100; t++) for (int i = 1; i < 299999; i++)"
         "U[(t + 1) % 2][i] = U[t % 2][i - 1] + U[t % 2][i + 1];"},
        {"histogram", arrays, "for (int n = 0; n < 4000000; n++) A[0][abs(D[n])] += 1;"},
    };
}

/// The better of two tries, since even processor time suffers from a busy computer.
double secondsToEstimate(const Nest& nest, const Cpu& cpu)
{
    const auto estimate = [&] { require(estimateCaches(nest, cpu)); };
    return std::min(cpuSecondsOf(estimate), cpuSecondsOf(estimate));
}

/// Prints each level's error, and then the worst of each. Kernels take turns on two machines.
void compare(const std::vector<CacheKernel>& kernels)
{
    const std::array cpus{threeLevels(1024, 8192), threeLevels(256, 2048)};
    std::vector<std::vector<double>> errors(3);
    double slowest = 0;
    fmt::print("{:32} {:>8} {:>6}   error in misses at L1, L2, L3\n", "", "L2 size", "time");
    for (std::size_t at = 0; at < kernels.size(); ++at) {
        const Cpu& cpu = cpus[(at + at / 6) % 2];
        const Nest nest = kernels[at].nest();
        const double seconds = secondsToEstimate(nest, cpu);
        const CacheCounts estimate = require(estimateCaches(nest, cpu));
        const CacheCounts exact = require(countCaches(nest, cpu, {.causes = false}));
        slowest = std::max(slowest, seconds);
        fmt::print("{:32} {:4} KiB {:3.0f} ms", kernels[at].name, cpu.levels[1].sizeBytes >> 10,
                   1e3 * seconds);
        for (std::size_t level = 0; level < errors.size() && !estimate.isExact; ++level) {
            const double error =
                100.0 * estimate.levels[level].misses / exact.levels[level].misses - 100;
            errors[level].push_back(std::abs(error));
            fmt::print(" {:+7.1f}%", error);
        }
        fmt::print("{}\n", estimate.isExact ? "  counted" : "");
    }
    for (std::size_t level = 0; level < errors.size(); ++level) {
        std::vector<double>& sorted = errors[level];
        std::ranges::sort(sorted);
        const double goal = level == 0 ? 5 : 10;
        fmt::print("L{}: median {:.1f}%, worst {:.1f}%; {} of {} within {}%\n", level + 1,
                   sorted[sorted.size() / 2], sorted.back(),
                   std::ranges::upper_bound(sorted, goal) - sorted.begin(), sorted.size(), goal);
    }
    fmt::print("slowest: {:.0f} ms\n", 1e3 * slowest);
}

void rectangular()
{
    compare(rectangularKernels());
}

void irregular()
{
    compare(otherKernels());
}

void huge()
{
    for (const CacheKernel& kernel :
         {matmulKernel(4096, "ijk"), matmulKernel(4096, "IJKikj", 64), matmulKernel(100000, "jki"),
          matmulKernel(100000, "IJKikj", 48), jacobiKernel(50000, 1000, "ij"),
          transposeKernel(200000, "IJij", 24), convolutionKernel(2048, 224, "KCPQkcpqrs", 12)}) {
        const double seconds = secondsToEstimate(kernel.nest(), threeLevels(1024, 32768));
        fmt::print("{:32} {:3.0f} ms\n", kernel.name, 1e3 * seconds);
    }
}

} // namespace

TILESCOPE_BENCHMARK("cache-estimate-rectangular", rectangular)
TILESCOPE_BENCHMARK("cache-estimate-irregular", irregular)
TILESCOPE_BENCHMARK("cache-estimate-huge", huge)

} // namespace tilescope
