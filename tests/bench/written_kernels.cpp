// A kernel that the user wrote must run as fast as the same text built by nvcc.

#include "core/base/os/files.h"
#include "core/base/os/process.h"
#include "core/experiment/outcome/report.h"
#include "tests/bench/bench.h"
#include "tests/bench/real_runs.h"

#include <cstdio>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>

namespace tilescope {
namespace {

/// A kernel over the float arrays A, B and C, which have `elements` elements, and the sums S.
struct WrittenKernel {
    const char* name;
    std::int64_t size; ///< The parameter N.
    const char* elements;
    const char* text;
    const char* launch;
};

const std::array<WrittenKernel, 6> kWrittenKernels{{
    {"naive product", 4096, "N * N", R"(
__global__ void product(const float* a, const float* b, float* c, int n) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= n || col >= n) return;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + col];
  c[row * n + col] = sum;
})",
     "product<<<dim3(N / 32, N / 8), dim3(32, 8)>>>(A, B, C, N);"},
    {"tiled product", 4096, "N * N", R"(
__global__ void product(const float* __restrict__ a, const float* __restrict__ b, float* c, int n) {
  __shared__ float left[32][32], right[32][32];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 32 + ty, col = blockIdx.x * 32 + tx;
  float sum = 0;
  for (int start = 0; start < n; start += 32) {
    left[ty][tx] = a[row * n + start + tx];
    right[ty][tx] = b[(start + ty) * n + col];
    __syncthreads();
    for (int k = 0; k < 32; k++) sum += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * n + col] = sum;
})",
     "product<<<dim3(N / 32, N / 32), dim3(32, 32)>>>(A, B, C, N);"},
    {"register tiles, float4", 4096, "N * N", R"(
template <int SIDE, int DEPTH, int OWN>
__global__ void __launch_bounds__(256) product(int n, float alpha, const float* a, const float* b,
                                               float beta, float* c) {
  __shared__ __align__(16) float left[DEPTH][SIDE];
  __shared__ __align__(16) float right[DEPTH][SIDE];
  const int t = threadIdx.x, row = t / 16 * OWN, col = t % 16 * OWN;
  a += (blockIdx.y * SIDE + t / 2) * n + t % 2 * 4;
  b += t / 32 * n + blockIdx.x * SIDE + t % 32 * 4;
  float sums[OWN][OWN] = {};
  for (int start = 0; start < n; start += DEPTH, a += DEPTH, b += DEPTH * n) {
    float4 four = *reinterpret_cast<const float4*>(a);
    left[t % 2 * 4][t / 2] = four.x;
    left[t % 2 * 4 + 1][t / 2] = four.y;
    left[t % 2 * 4 + 2][t / 2] = four.z;
    left[t % 2 * 4 + 3][t / 2] = four.w;
    *reinterpret_cast<float4*>(&right[t / 32][t % 32 * 4]) = *reinterpret_cast<const float4*>(b);
    __syncthreads();
    for (int k = 0; k < DEPTH; k++)
      for (int i = 0; i < OWN; i++)
        for (int j = 0; j < OWN; j++) sums[i][j] += left[k][row + i] * right[k][col + j];
    __syncthreads();
  }
  c += (blockIdx.y * SIDE + row) * n + blockIdx.x * SIDE + col;
  for (int i = 0; i < OWN; i++)
    for (int j = 0; j < OWN; j += 4) {
      float4* out = reinterpret_cast<float4*>(c + i * n + j);
      float4 old = *out;
      *out = make_float4(alpha * sums[i][j] + beta * old.x, alpha * sums[i][j + 1] + beta * old.y,
                         alpha * sums[i][j + 2] + beta * old.z, alpha * sums[i][j + 3] + beta * old.w);
    }
})",
     "product<128, 8, 8><<<dim3(N / 128, N / 128), 256>>>(N, 0.3f, A, B, 1.5f, C);"},
    {"transpose", 8192, "N * N", R"(
__global__ void transpose(const float* from, float* to, int n) {
  __shared__ float tile[32][33];
  int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int r = 0; r < 32; r += 8) tile[y + r][x] = from[(top + y + r) * n + left + x];
  __syncthreads();
  for (int r = 0; r < 32; r += 8) to[(left + y + r) * n + top + x] = tile[x][y + r];
})",
     "transpose<<<dim3(N / 32, N / 32), dim3(32, 8)>>>(A, C, N);"},
    {"sum by halves", 1 << 26, "N", R"(
__global__ void total(const float* in, float* out, int n) {
  extern __shared__ float part[];
  int me = threadIdx.x, at = blockIdx.x * blockDim.x + me;
  part[me] = at < n ? in[at] : 0;
  __syncthreads();
  for (int gap = blockDim.x / 2; gap > 0; gap >>= 1) {
    if (me < gap) part[me] += part[me + gap];
    __syncthreads();
  }
  if (me == 0) out[blockIdx.x] = part[0];
})",
     "total<<<N / 256, 256, 256 * sizeof(float)>>>(A, S, N);"},
    {"sum by shuffles", 1 << 27, "N", R"(
__global__ void total(const float* in, float* out, int n) {
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum += in[i];
  for (int by = 16; by > 0; by /= 2) sum += __shfl_down_sync(0xffffffff, sum, by);
  if (threadIdx.x % 32 == 0) atomicAdd(&out[blockIdx.x], sum);
})",
     "total<<<2048, 256>>>(A, S, N);"},
}};

/// The partial sums of a reduction.
constexpr const char* kSumElements = "262144";

/// Times the launch with CUDA's events, on inputs from 1 to 7, and prints the median seconds.
constexpr const char* kNvccMain = R"(
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>
constexpr int N = {size};
{text}
float* filled(long count) {{
  static std::minstd_rand random;
  std::vector<float> values(count);
  for (float& value : values) value = random() % 7 + 1;
  float* device = nullptr;
  cudaMalloc(&device, count * sizeof(float));
  cudaMemcpy(device, values.data(), count * sizeof(float), cudaMemcpyHostToDevice);
  return device;
}}
int main() {{
  {arrays}
  cudaEvent_t start, stop;
  cudaEventCreate(&start), cudaEventCreate(&stop);
  std::vector<float> times(21);
  for (float& milliseconds : times) {{
    cudaEventRecord(start);
    {launch}
    cudaEventRecord(stop), cudaEventSynchronize(stop);
    cudaEventElapsedTime(&milliseconds, start, stop);
  }}
  std::sort(times.begin(), times.end());
  std::printf("%g\n", times[times.size() / 2] / 1e3);
  return cudaGetLastError();
}}
)";

/// A declaration of each array that the launch names.
std::string arraysOf(const WrittenKernel& kernel, const char* form)
{
    const std::string_view launch = kernel.launch;
    std::string text;
    for (const char* name : {"A", "B", "C", "S"})
        if (launch.find(name, launch.find(">>>")) != std::string_view::npos)
            text += fmt::format(fmt::runtime(form), name,
                                *name == 'S' ? kSumElements : kernel.elements);
    return text;
}

double secondsUnderNvcc(const WrittenKernel& kernel)
{
    const std::filesystem::path folder = os::temporaryFolder() / "tilescope-bench-nvcc";
    std::filesystem::create_directories(folder);
    std::ofstream(folder / "main.cu")
        << fmt::format(fmt::runtime(kNvccMain), fmt::arg("size", kernel.size),
                       fmt::arg("text", kernel.text), fmt::arg("launch", kernel.launch),
                       fmt::arg("arrays", arraysOf(kernel, "float* {} = filled({});\n")));
    const auto result = os::runProcess({"sh", "-c", "nvcc -O3 -arch=native main.cu && ./a.out"},
                                       {.workingFolder = folder.string()});
    std::filesystem::remove_all(folder);
    if (!result || !result->exit.isSuccess())
        throw std::runtime_error("nvcc's build failed. " + (result ? result->errors : ""));
    return std::stod(result->output);
}

void writtenKernelsAgainstNvcc()
{
    for (const WrittenKernel& kernel : kWrittenKernels) {
        const Result<Measurement> run =
            tryRun({.machine = require(chooseMachine("h100")),
                    .program = fmt::format("const int N = {};{}\n{}{}", kernel.size, kernel.text,
                                           arraysOf(kernel, "float {}[{}];\n"), kernel.launch)});
        if (!run && run.error().kind == Diagnostic::Kind::Missing) {
            fmt::print("{}: skipped. {}\n", kernel.name, run.error().message.text());
            continue;
        }
        const Measurement ours = require(run);
        const double theirs = secondsUnderNvcc(kernel);
        fmt::print("{:<24} {:>9}, {:>9} under nvcc: {:.3f} of its time", kernel.name,
                   secondsText(ours.seconds.median), secondsText(theirs),
                   ours.seconds.median / theirs);
        if (ours.library)
            fmt::print("; {:.0f} GFLOP/s, {:.3f} of cuBLAS", ours.gflops,
                       ours.gflops / ours.library->gflops);
        fmt::print("\n");
        std::fflush(stdout);
    }
    fmt::print("Target: from 0.95 to 1.05 of nvcc's time.\n");
}

} // namespace

TILESCOPE_BENCHMARK("run-written", writtenKernelsAgainstNvcc)

} // namespace tilescope
