#include "core/model/cpu/counts.h"
#include "tests/bench/bench.h"
#include "tests/bench/cache_kernels.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <random>
#include <regex>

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

/// Loops over the matrices A, B and C and the vectors x, y and D, all of size N. `@i` stands for a
/// loop over all of them, `@t` for one over T steps, and `|` marks the next loop as parallel.
constexpr std::array<std::pair<const char*, const char*>, 26> kIrregularNests{{
    {"parallel: matmul ikj", "|@i @k @j C[i][j] += A[i][k] * B[k][j];"},
    {"parallel: matmul kij", "@k |@i @j C[i][j] += A[i][k] * B[k][j];"},
    {"parallel: tiles",
     "|for (int I = 0; I < N; I += 32) for (int K = 0; K < N; K += 64)"
     "for (int i = I; i < min(I + 32, N); i++) for (int k = K; k < min(K + 64, N); k++) @j "
     "C[i][j] += A[i][k] * B[k][j];"},
    {"parallel: stencil",
     "@t { |for (int i = 1; i < N - 1; i++) @j B[i][j] = A[i - 1][j] + A[i + 1][j];"
     "|@i @j A[i][j] = B[i][j]; }"},
    {"parallel: with a serial loop", "@t { |@i @j B[i][j] += A[i][j]; @i @j A[i][j] = B[i][j]; }"},
    {"parallel: transpose", "@t |@i @j B[j][i] = A[i][j];"},
    {"parallel: matrix times vector", "@t |@i @j y[i] += A[i][j] * x[j];"},
    {"parallel: LU", "@k |for (int i = k + 1; i < N; i++) for (int j = k + 1; j < N; j++)"
                     "A[i][j] -= A[i][k] * A[k][j];"},
    {"guard: triangle", "@i @k @j if (j <= i) C[i][j] += A[i][k] * B[k][j];"},
    {"guard: band", "@i @k if (k - i < 60 && i - k < 60) @j C[i][j] += A[i][k] * B[k][j];"},
    {"guard: every third", "@i @k if (k % 3 == 0) @j C[i][j] += A[i][k] * B[k][j];"},
    {"guard: red and black", "@t @i @j if ((i + j + t) % 2 == 0) A[i][j] += B[i][j];"},
    {"guard: both sides", "@t @i @j if (j < i) B[i][j] = A[j][i]; else B[i][j] = A[i][j];"},
    {"guard: edges",
     "@t @i @j B[i][j] = (i > 0 ? A[i - 1][j] : 0) + (j < N - 1 ? A[i][j + 1] : 0);"},
    {"wrap-around: ?:", "@t @i @j B[i][j] = A[i == 0 ? N - 1 : i - 1][j == N - 1 ? 0 : j + 1];"},
    {"wrap-around: %", "@t @i @j B[i][j] = A[(i + N - 1) % N][j] + A[i][(j + 1) % N];"},
    {"wrap-around: scalar",
     "@t @i { int up = i - 1; if (up < 0) up = N - 1; @j B[i][j] = A[up][j] + A[i][j]; }"},
    {"wrap-around: collapsed",
     "@t for (int n = 0; n < N * N; n++) B[n % N][n / N] = A[n / N][n % N];"},
    {"triangle: Cholesky",
     "@i for (int j = 0; j < i; j++) for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[j][k];"},
    {"triangle: by columns",
     "@i for (int j = 0; j < i; j++) for (int k = 0; k < j; k++) A[i][j] -= A[i][k] * A[k][j];"},
    {"triangle: LU", "@k for (int i = k + 1; i < N; i++) for (int j = k + 1; j < N; j++)"
                     "A[i][j] -= A[i][k] * A[k][j];"},
    {"triangle: solve", "@t @i for (int j = 0; j < i; j++) x[i] -= A[i][j] * x[j];"},
    {"triangle: wavefront", "@t for (int w = 2; w < 2 * N - 3; w++) for (int i = max(1, w - N + "
                            "2); i < min(N - 1, w); i++)"
                            "A[i][w - i] = A[i - 1][w - i] + A[i][w - i - 1];"},
    {"data: the larger of two", "@t @i @j C[i][j] = A[i][j] > B[i][j] ? A[i][j] : B[i][j];"},
    {"data: a branch that reads", "@t @i @j if (A[i][j] > 6) C[i][j] += B[j][i];"},
    {"data: a gather", "@t @i @j y[i] += A[(i * 31 + D[j] * 7) % N][j];"},
}};

/// Each nest at four seeded sizes, of which one is a power of two.
std::vector<CacheKernel> irregularKernels()
{
    std::mt19937 random(1);
    std::vector<CacheKernel> kernels;
    for (const auto& [name, text] : kIrregularNests) {
        const std::string loops = std::regex_replace(
            std::regex_replace(
                std::regex_replace(text, std::regex("@t"), "for (int t = 0; t < T; t++)"),
                std::regex("@(.)"), "for (int $1 = 0; $1 < N; $1++)"),
            std::regex("\\|"), "\n#pragma parallel\n");
        const bool hasSteps = std::string_view(text).starts_with("@t");
        for (int round = 0; round < 4; ++round) {
            const int drawn = 300 + static_cast<int>(random() % (hasSteps ? 1200 : 300));
            const int n = round == static_cast<int>(kernels.size() / 4 % 4) ? 512 : drawn;
            const char* type = random() % 2 == 0 ? "float" : "double";
            kernels.push_back({fmt::format("{} {}", name, n),
                               fmt::format("#define N {}\n#define T {}\nint D[N];\n"
                                           "{} A[N][N], B[N][N], C[N][N], x[N], y[N];\n",
                                           n, 16'000'000 / n / n, type),
                               loops});
        }
    }
    return kernels;
}

/// Four desktops, with 8, 4, 6 and 2 cores. All but the last have a private second level.
std::vector<Cpu> desktops()
{
    std::vector cpus{threeLevels(1024, 32768), threeLevels(256, 2048), threeLevels(1280, 6144),
                     threeLevels(512, 4096)};
    cpus[2].levels[0].sizeBytes = 48 << 10;
    cpus[2].levels[0].ways = cpus[2].levels[2].ways = 12;
    cpus[2].levels[1].ways = 10;
    for (std::size_t at = 0; at < cpus.size(); ++at) {
        cpus[at].cores = std::array{8, 4, 6, 2}[at];
        cpus[at].levels[0].isPrivate = true;
        cpus[at].levels[1].isPrivate = at < 3;
    }
    return cpus;
}

double secondsToEstimate(const Nest& nest, const Cpu& cpu)
{
    return cpuSecondsOf([&] { require(estimateCaches(nest, cpu)); });
}

/// Prints each level's error, and then the median and the worst. Kernels take turns on the CPUs.
void compare(const std::vector<CacheKernel>& kernels, const std::vector<Cpu>& cpus)
{
    std::vector<std::vector<double>> errors(3);
    std::array<std::vector<double>, 2> times; // of those estimated, and of those counted
    fmt::print("{:36} {:>8} {:>7}   error in misses at L1, L2, L3\n", "", "L2 size", "time");
    for (std::size_t at = 0; at < kernels.size(); ++at) {
        const Cpu& cpu = cpus[(at + (cpus.size() == 2 ? at / 6 : 0)) % cpus.size()];
        const Nest nest = kernels[at].nest();
        CacheCounts estimate;
        const double ms =
            1e3 * cpuSecondsOf([&] { estimate = require(estimateCaches(nest, cpu)); });
        const CacheCounts exact =
            estimate.isExact ? estimate : require(countCaches(nest, cpu, {.causes = false}));
        times[estimate.isExact ? 1 : 0].push_back(ms);
        fmt::print("{:36} {:4} KiB {:4.0f} ms", kernels[at].name, cpu.levels[1].sizeBytes >> 10,
                   ms);
        for (std::size_t level = 0; level < errors.size() && !estimate.isExact; ++level) {
            const double error =
                100.0 * estimate.levels[level].misses / exact.levels[level].misses - 100;
            errors[level].push_back(std::abs(error));
            fmt::print(" {:+7.1f}%", error);
        }
        fmt::print("{}\n", estimate.isExact ? "  counted" : "");
    }
    const auto summarise = [](const std::string& name, std::vector<double> values, double goal) {
        std::ranges::sort(values);
        if (!values.empty())
            fmt::print("{}: median {:.1f}, worst {:.1f}; {} of {} within {}\n", name,
                       values[values.size() / 2], values.back(),
                       std::ranges::upper_bound(values, goal) - values.begin(), values.size(),
                       goal);
    };
    for (std::size_t level = 0; level < errors.size(); ++level)
        summarise(fmt::format("L{} error in %", level + 1), errors[level], 15);
    summarise("ms to estimate", times[0], 100);
    summarise("ms to count instead", times[1], 100);
}

void rectangular()
{
    compare(rectangularKernels(), {threeLevels(1024, 8192), threeLevels(256, 2048)});
}

void irregular()
{
    compare(irregularKernels(), desktops());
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
