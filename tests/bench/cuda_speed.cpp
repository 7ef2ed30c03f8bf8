#include "core/experiment/study.h"
#include "core/ir/emulation.h"
#include "core/machine/presets.h"
#include "core/model/gpu/gpu_model.h"
#include "core/model/gpu/kernel_check.h"
#include "tests/bench/bench.h"

#include <fmt/format.h>
#include <sys/resource.h>

namespace tilescope {
namespace {

constexpr const char* kTiledKernel = R"(
__global__ void product(const float* a, const float* b, float* c, int n) {
  __shared__ float as[16][16], bs[16][16];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, col = blockIdx.x * 16 + x;
  float sum = 0;
  for (int p = 0; p < n; p += 16) {
    as[y][x] = row < n && p + x < n ? a[row * n + p + x] : 0;
    bs[y][x] = col < n && p + y < n ? b[(p + y) * n + col] : 0;
    __syncthreads();
    for (int k = 0; k < 16; k++) sum += as[y][k] * bs[k][x];
    __syncthreads();
  }
  if (row < n && col < n) c[row * n + col] = sum;
}
float A[N * N], B[N * N], C[N * N];
product<<<dim3((N + 15) / 16, (N + 15) / 16), dim3(16, 16)>>>(A, B, C, N);
)";

constexpr const char* kHalvingKernel = R"(
__global__ void total(const float* in, float* out) {
  __shared__ float part[256];
  int t = threadIdx.x;
  part[t] = in[blockIdx.x * 256 + t];
  __syncthreads();
  for (int gap = 128; gap > 0; gap >>= 1) {
    if (t < gap) part[t] += part[t + gap];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = part[0];
}
float I[N * N], O[N * N / 256];
total<<<N * N / 256, 256>>>(I, O);
)";

/// Data decides the loop's length and two of its three subscripts. Only the run grows with N.
constexpr const char* kGatherKernel = R"(
__global__ void gather(const int* steps, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = i;
  for (int left = N + steps[i]; left > 0; left--) {
    at = (at + 33 * steps[at]) % 16384;
    y[i] += x[at];
  }
}
int S[16384];
float X[16384], Y[16384];
gather<<<64, 256>>>(S, X, Y);
)";

Study writtenStudy(const char* program, std::int64_t size)
{
    return require(prepareStudy({.parameters = {{"N", size}},
                                 .machine = require(chooseMachine("h100")),
                                 .program = program},
                                Scale::Watched));
}

/// The goal is a new picture within 200 ms of a keystroke.
void keystrokeSpeed(const char* name, const char* program, std::int64_t size)
{
    const double seconds = cpuSecondsOf([&] {
        const Study study = writtenStudy(program, size);
        require(GpuModel(study.input()).counts(Effort::Estimate, {}));
        require(checkKernels(study.input(), Effort::Estimate));
        require(require(study.model()->playback())->frameAt(0, {}));
    });
    fmt::print("{:8} N = {:4}: study, counts, check and first frame {:5.1f} ms\n", name, size,
               1000 * seconds);
}

/// The goal is a count within 100 ms.
void closedFormSpeed(const char* name, const char* program)
{
    const Study study = writtenStudy(program, 4096);
    WarpCounts counts;
    KernelCheck check;
    const double counting = cpuSecondsOf(
        [&] { counts = require(GpuModel(study.input()).counts(Effort::Estimate, {})); });
    const double checking =
        cpuSecondsOf([&] { check = require(checkKernels(study.input(), Effort::Exact)); });
    fmt::print("{:8} N = 4096: {} count {:5.1f} ms, check ({}) {:5.1f} ms\n", name,
               counts.isExact ? "exact" : "rough", 1000 * counting, keyOf(check.coverage),
               1000 * checking);
}

/// The goal is 30 million accesses of lanes a second, in memory that does not grow with the run.
void emulatedSpeed(std::int64_t size)
{
    const Study study = writtenStudy(kGatherKernel, size);
    WarpCounts counts;
    const double counting =
        cpuSecondsOf([&] { counts = require(countWarps(study.nest(), *study.machine.as<Gpu>())); });
    const double running = cpuSecondsOf([&] { require(emulate(study.nest(), {})); });
    const double checking =
        cpuSecondsOf([&] { require(checkKernels(study.input(), Effort::Exact)); });
    const double millions = static_cast<double>(counts.global.all().activeLanes) / 1e6;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print(
        "gather, {:3.0f} million accesses: {:.0f} million a second emulated, {:.0f} checked, "
        "{:.0f} counted; peak memory {} KiB\n",
        millions, millions / running, millions / checking, millions / counting, usage.ru_maxrss);
}

void cudaSpeed()
{
    fmt::print("Processor time for kernels written in CUDA:\n");
    emulatedSpeed(200);
    emulatedSpeed(1600);
    keystrokeSpeed("product", kTiledKernel, 50);
    keystrokeSpeed("total", kHalvingKernel, 64);
    keystrokeSpeed("gather", kGatherKernel, 4);
    closedFormSpeed("product", kTiledKernel);
    closedFormSpeed("total", kHalvingKernel);
}

} // namespace

TILESCOPE_BENCHMARK("cuda-speed", cudaSpeed)

} // namespace tilescope
