// CUDA files are read with no toolkit. The expected values are worked out by hand.

#include "core/ir/walk.h"
#include "core/parse/parser.h"
#include "tests/language/import_support.h"
#include "tests/support/test.h"

using namespace tilescope;

namespace {

const char* const kWholeProgram = R"(#include <cstdio>
#include <cuda_runtime.h>
#define N 4096
#define CHECK(call) do { cudaError_t status = call; \
    if (status != cudaSuccess) { printf("%s\n", cudaGetErrorString(status)); exit(1); } } while (0)
__constant__ int weight[2];
template <int By> __global__ void scale(const int* in, int* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = By * in[i] + weight[i % 2];
}
__global__ void clear(int* out) { out[threadIdx.x] = 0; }
int main(int argc, char** argv) {
    int *host = new int[N], *in, *out, weights[2] = {100, 200};
    for (int i = 0; i < N; i++) host[i] = i;
    cudaDeviceProp device;
    CHECK(cudaGetDeviceProperties(&device, 0));
    CHECK(cudaMalloc((void**)&in, N * sizeof(int)));
    CHECK(cudaMalloc(&out, N * sizeof(int)));
    cudaStream_t stream; cudaStreamCreate(&stream);
    CHECK(cudaMemcpyAsync(in, host, N * sizeof(int), cudaMemcpyHostToDevice, stream));
    cudaMemcpyToSymbol(weight, weights, sizeof weights);
    dim3 block(device.warpSize);
    for (int repeat = 0; repeat < 10; repeat++)
        scale<3><<<(N + block.x - 1) / block.x, block, 0, stream>>>(in, out, N);
    CHECK(cudaMemcpy(host, out, N * sizeof(int), cudaMemcpyDeviceToHost));
}
)";

const char* const kGroups = R"(#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
template <class T> struct Shared {
    __device__ operator T*() { extern __shared__ int raw[]; return (T*)raw; }
};
template <class T, int Threads> __global__ void total(const T* in, T* out) {
    cg::thread_block block = cg::this_thread_block();
    auto tile = cg::tiled_partition<32>(block);
    T* sums = Shared<T>();
    T sum = cg::reduce(tile, in[block.thread_rank()], cg::plus<T>());
    if (tile.thread_rank() == 0) sums[tile.meta_group_rank()] = sum;
    cg::sync(block);
    if (block.thread_rank() == 0) { out[0] = 0; for (int w = 0; w < Threads / 32; w++) out[0] += sums[w]; }
}
)";

} // namespace

class ImportCudaTest : public QObject {
    Q_OBJECT

    ImportBench m_bench;

private slots:
    void takesTheLaunchAndTheDataFromMain()
    {
        const CFileReading reading =
            readCFile(m_bench.write("whole/scale.cu", kWholeProgram), {.defines = {"N=4"}}, {});
        QCOMPARE(reading.kernels, (std::vector<std::string>{"scale", "clear", "main"}));
        const ImportedC imported = must(reading.imported);
        QVERIFY2(ImportBench::notesOf(imported).contains("those of an H100"),
                 qPrintable(ImportBench::notesOf(imported)));
        QCOMPARE(imported.experiment.machine.name, "h100");
        QCOMPARE(ImportBench::resultsOf(imported.experiment).at("out"),
                 (std::vector<double>{100, 203, 106, 209}));
    }

    void readsVotesOfABlockAndSumsOfAWarp()
    {
        const char* text = "__global__ void k(int* a) { int t = threadIdx.x; __syncthreads_or(0);\n"
                           "  int n = __syncthreads_count(t < 40) + __reduce_add_sync(~0u, t);\n"
                           "  if (t % 32 == 0) a[t / 32] = n; }\n"
                           "int main() { int* a; cudaMalloc(&a, 8); k<<<1, 64>>>(a); }\n";
        const ImportedC imported = must(importC(m_bench.write("votes/votes.cu", text)));
        QCOMPARE(ImportBench::resultsOf(imported.experiment).at("a"),
                 (std::vector<double>{40 + 496, 40 + 496 + 32 * 32}));
    }

    void takesAllLaunchesOfOneComputation()
    {
        const char* text = "__global__ void fill(int* a) { a[threadIdx.x] = threadIdx.x; }\n"
                           "__global__ void add(int* a, int by) { a[threadIdx.x] += by; }\n"
                           "int main() { int* a; cudaMalloc(&a, 12); fill<<<1, 3>>>(a);\n"
                           "  for (int by = 1; by <= 4; by++) add<<<1, 3>>>(a, by); }\n";
        const ImportedC imported = must(importC(m_bench.write("steps/steps.cu", text)));
        QCOMPARE(ImportBench::resultsOf(imported.experiment).at("a"),
                 (std::vector<double>{10, 11, 12}));
    }

    void theWindowWatchesASmallLaunchOnTheSameGpu()
    {
        const Experiment watched = withWatchedScale(
            must(importC(m_bench.write("whole/scale.cu", kWholeProgram))).experiment);
        QCOMPARE(valueOf(watched.parameters, "N"), 64);
        QCOMPARE(valueOf(watched.parametersAt(Scale::Real), "N"), 4096);
        QCOMPARE(watched.machine.name, "h100");
    }

    void aKernelThatIsNotLaunchedGetsALaunch()
    {
        const Experiment experiment =
            must(importC(m_bench.write("whole/scale.cu", kWholeProgram), {.function = "clear"}))
                .experiment;
        QVERIFY(hasLaunch(must(parseProgram(experiment.program, experiment.parameters)).nest.body));
    }

    void theUserMayGiveTheLaunch()
    {
        const std::string path = m_bench.write("groups/total.cuh", kGroups);
        const ImportedC imported =
            must(importC(path, {.launch = "total<float, 64><<<1, 64, 8>>>(X, Y)"}));
        // Nine rounds of 1 to 7, and one more 1.
        QCOMPARE(ImportBench::resultsOf(imported.experiment).at("Y").front(), 9 * 28 + 1);
        QVERIFY(errorOf(importC(path, {.launch = "total(X, Y)"})).contains("is not a launch"));
        QVERIFY(errorOf(importC(path, {.launch = "sum<<<1, 1>>>()"}))
                    .endsWith("Its kernels are total."));
    }

    void aTemplateTakesItsIntegersFromTheCommandLine()
    {
        const ImportedC imported =
            must(importC(m_bench.write("groups/total.cuh", kGroups), {.defines = {"Threads=96"}}));
        QCOMPARE(valueOf(imported.experiment.parameters, "Threads"), 96);
    }

    void findsTheLaunchInTheFileThatIncludesTheHeader()
    {
        const std::string header = m_bench.write(
            "split/kernels/add.cuh",
            "template <int By> __global__ void add(int* v) { v[threadIdx.x] += By; }");
        m_bench.write("split/runner.cu",
                      "#include \"kernels/add.cuh\"\nvoid run(int* v) { add<10><<<1, 3>>>(v); }");
        QCOMPARE(ImportBench::resultsOf(must(importC(header)).experiment).at("v"),
                 (std::vector<double>{11, 12, 13}));
    }

    void takesTheLaunchAndItsCaseFromATemplate()
    {
        const std::string path = m_bench.write("cases/fill.cu", R"(
            template <class T, int Threads> __global__ void fill(T* v) { v[threadIdx.x] = Threads; }
            template <class T> void run(int threads, T* v) {
                switch (threads) {
                case 3: fill<T, 3><<<1, threads>>>(v); break;
                case 2: fill<T, 2><<<1, threads>>>(v); break;
                }
            })");
        QCOMPARE(ImportBench::resultsOf(must(importC(path)).experiment).at("v"),
                 (std::vector<double>{3, 3, 3}));
    }

    void readsALaunchAtTheTopLevelAsTheEditorDoes()
    {
        const std::string path = m_bench.write(
            "bare/add.cu",
            "__global__ void add(int* v) { v[threadIdx.x] += 1; }\nint V[2];\nadd<<<1, 2>>>(V);\n");
        QCOMPARE(ImportBench::resultsOf(must(importC(path)).experiment).at("V"),
                 (std::vector<double>{2, 3}));
    }
};

TILESCOPE_TEST(ImportCudaTest)
#include "import_cuda_test.moc"
