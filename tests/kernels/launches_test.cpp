#include "core/ir/emulation.h"
#include "core/ir/walk.h"
#include "kernels/codegen/emit.h"
#include "tests/control/random_control.h"
#include "tests/kernels/variant.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

bool lacksOnlyAGpu(const Result<Measurement>& run)
{
    return errorOf(run).startsWith("The CUDA compiles, but there is no GPU");
}

/// The nest as if it had been read from its printed form.
Nest withoutWrittenText(Nest nest)
{
    forEach<Loop>(nest.body, [](Loop& loop) {
        if (loop.launch)
            loop.launch->source.clear();
    });
    return nest;
}

/// C, of 24 x 40, from A and B with a depth of 56. `term` and `stored` say how.
std::string productKernel(const std::string& term, const std::string& stored = "sum")
{
    return fmt::format(R"(
__global__ void product(const float* a, const float* b, float* c, int m, int n, int depth) {{
  int i = blockIdx.x, j = threadIdx.x;
  float sum = 0;
  for (int k = 0; k < depth; k++) sum += {};
  c[i * n + j] = {};
}}
float A[24 * 56], B[56 * 40], C[24 * 40];
product<<<24, 40>>>(A, B, C, 24, 40, 56);)",
                       term, stored);
}

constexpr const char* kPlainTerm = "a[i * depth + k] * b[k * n + j]";

Job jobOf(const std::string& program)
{
    const Variant variant(program);
    return must(makeJob(*variant.study().original, variant.study().nest(), {}, 16));
}

} // namespace

/// Real runs of kernels that the user wrote. Without a GPU they are only compiled.
class LaunchesTest : public QObject {
    Q_OBJECT
private:
    QString m_whyNoNvrtc; ///< Empty if NVRTC was found.
    bool m_hasGpu = false;

private slots:
    void initTestCase()
    {
        const auto run =
            Variant("__global__ void k(int* a) { a[0] = 1; } int A[1]; k<<<1, 1>>>(A);").run();
        m_whyNoNvrtc = errorOf(run).contains("needs NVRTC") ? errorOf(run) : "";
        m_hasGpu = run.has_value();
        QVERIFY2(m_hasGpu || lacksOnlyAGpu(run) || !m_whyNoNvrtc.isEmpty(),
                 qPrintable(errorOf(run)));
    }

    void agreesWithTheEmulator_data()
    {
        QTest::addColumn<QString>("program");
        QTest::newRow("dynamic shared memory and barriers") << R"(
            __global__ void total(const int* in, int* out, int n) {
              extern __shared__ int part[];
              int me = threadIdx.x, at = blockIdx.x * blockDim.x + me;
              part[me] = at < n ? in[at] : 0;
              for (int gap = blockDim.x / 2; gap > 0; gap /= 2) {
                __syncthreads();
                if (me < gap) part[me] += part[me + gap];
              }
              if (me == 0) out[blockIdx.x] = part[0];
            }
            int I[300], P[5], R[1];
            total<<<5, 64, 64 * sizeof(int)>>>(I, P, 300);
            total<<<1, 8, 8 * sizeof(int)>>>(P, R, 5);)";
        QTest::newRow("over 48 KiB of shared memory") << R"(
            __global__ void turn(float* a) {
              extern __shared__ float held[];
              for (int i = threadIdx.x; i < 15000; i += 100) held[i] = a[i];
              __syncthreads();
              for (int i = threadIdx.x; i < 15000; i += 100) a[i] = held[14999 - i];
            }
            float A[15000]; turn<<<1, 100, 60000>>>(A);)";
        addProgramsWithVotes();
        QTest::newRow("atomics with old values") << R"(
            __global__ void k(const int* in, int* count, int* seen, int* r) {
              int ticket = atomicAdd(count, 1);
              seen[ticket % 64] = 1000 + ticket % 64;
              atomicMax(r, in[threadIdx.x] * 9);
              atomicOr(r + 1, 1 << in[threadIdx.x]);
              if (atomicExch(r + 2, 50) != 50) atomicCAS(r + 3, r[4], 77);
            }
            int I[64], C[1], S[64], R[5]; R[3] = R[4]; k<<<1, 64>>>(I, C, S, R);)";
        QTest::newRow("float4, and a pointer into an array") << R"(
            __global__ void k(const float* in, float4* out) {
              float4 v = reinterpret_cast<const float4*>(in)[threadIdx.x];
              out[threadIdx.x] = make_float4(v.w, v.z, v.y + 1, v.x);
            }
            float I[160]; float4 R[40]; k<<<1, 32>>>(I + 8, R + 3);)";
        QTest::newRow("a return inside a loop") << R"(
            __global__ void k(const int* in, int* out) {
              int at = threadIdx.x;
              while (true) {
                if (at >= 90) return;
                if (in[at] == 7) break;
                at++;
              }
              out[threadIdx.x] = at;
            }
            int I[90], R[64]; k<<<1, 64>>>(I, R);)";
        QTest::newRow("constants, types and macros of the headers") << R"(
            __constant__ float scale[2] = {0.5f, 2};
            __device__ int calls;
            __global__ void k(const uint8_t* in, half* h, float* out, size_t n) {
              size_t i = threadIdx.x;
              assert(i < n);
              float top = -INFINITY, least = FLT_MAX;
              top = fmaxf(top, in[i]); least = min(least, top);
              h[i] = h[i] * h[i] + h[i];
              out[i] = least * scale[i % 2] + (float)h[i] + rsqrtf(4) + M_PI + INT_MAX % 10;
              atomicAdd(&calls, 1);
            }
            __global__ void copy(float* out) { out[0] = calls; }
            uint8_t I[32]; half H[32]; float R[32]; k<<<1, 32>>>(I, H, R, 32); copy<<<1, 1>>>(R);)";
        addProgramsWithHostCode();
    }

private:
    static void addProgramsWithVotes()
    {
        QTest::newRow("shuffles and votes") << R"(
            __global__ void k(const int* in, unsigned* out) {
              int v = in[threadIdx.x];
              unsigned large = __ballot_sync(0xffffffff, v > 3);
              v += __shfl_xor_sync(0xffffffff, v, 1) + __shfl_up_sync(0xffffffff, v, 2, 8);
              __syncwarp();
              out[threadIdx.x] = v + __popc(large) + __ffs(large) + __clz(v) + __any_sync(0xffffffff, v > 19);
            }
            int I[64]; unsigned R[64]; k<<<1, 64>>>(I, R);)";
        QTest::newRow("votes of a block") << R"(
            __global__ void k(const int* in, int* out) {
              __shared__ int s[64];
              s[threadIdx.x] = in[threadIdx.x];
              int large = __syncthreads_count(in[threadIdx.x] > 3), v = s[63 - threadIdx.x];
              while (__syncthreads_or(v > 1)) v /= 2;
              __syncthreads_and(0);
              s[threadIdx.x] = 0;
              out[threadIdx.x] = v + 10 * large + __syncthreads_and(v < 2);
            }
            int I[64], R[64]; k<<<1, 64>>>(I, R);)";
    }

    static void addProgramsWithHostCode()
    {
        QTest::newRow("the host decides, and passes numbers") << R"(
            __global__ void lower(int* a, int* left, int by, float unused) {
              if (a[threadIdx.x] > 0) { a[threadIdx.x] -= by; atomicAdd(left, 1); }
            }
            int A[32], L[1], R[1];
            int by = 1;
            do {
              L[0] = 0;
              lower<<<1, 32>>>(A, L, by, 0.5f);
              by += L[0] > 20;
              for (int i = 0; i < 32; i++) R[0] += A[i];
            } while (L[0] > 0);)";
        QTest::newRow("swapped buffers in a host loop") << R"(
            __global__ void step(const int* from, int* to, int t) {
              to[threadIdx.x] = (from[(threadIdx.x + 1) % 32] * 3 + t) % 101;
            }
            int A[32], B[32];
            int *now = A, *next = B;
            for (int t = 0; t < 5; t++) {
              step<<<1, 32>>>(now, next, t);
              int* old = now; now = next; next = old;
            })";
        QTest::newRow("a launch in the set-up") << R"(
            __global__ void fill(int* a) { a[threadIdx.x] = threadIdx.x * threadIdx.x; }
            __global__ void twice(int* a) { a[threadIdx.x] *= 2; }
            int R[32];
            fill<<<1, 32>>>(R);
            #pragma kernel
            twice<<<1, 32>>>(R);)";
    }

private slots:
    void agreesWithTheEmulator()
    {
        if (!m_whyNoNvrtc.isEmpty())
            QSKIP(qPrintable(m_whyNoNvrtc));
        QFETCH(QString, program);
        const Variant variant(program.toStdString());
        const Nest& written = *variant.study().original;
        const ArrayValues emulated = must(emulate(written, {}));
        for (const Nest& nest : {written, withoutWrittenText(written)}) {
            const Result<Measurement> run = measure(nest, nest);
            if (!m_hasGpu) {
                QVERIFY2(lacksOnlyAGpu(run), qPrintable(errorOf(run)));
                continue;
            }
            QVERIFY2(run && !run->isCompared && !run->checksums.empty(), qPrintable(errorOf(run)));
            for (const auto& [name, checksum] : run->checksums) {
                const ArrayId array = written.findArray(name).value();
                double expected = 0;
                for (std::int64_t n = 0; n < written.arrays[array].elementCount(); ++n)
                    expected += static_cast<double>(n + 1) * emulated.valueAt(array, n);
                QVERIFY2(std::abs(checksum - expected) <= 1e-7 * std::abs(expected),
                         fmt::format("{} sums to {}, not {}", name, checksum, expected).c_str());
            }
        }
        if (m_hasGpu)
            VERIFY_CONTAINS(variant.runAlone(SourceKind::Cuda), "0 Ran");
    }

    void randomProgramsGiveWhatTheyGiveOnACpu()
    {
        if (!m_whyNoNvrtc.isEmpty())
            QSKIP(qPrintable(m_whyNoNvrtc));
        for (const int seed : seeds(2)) {
            const std::string program = RandomControl(seed).program();
            const Variant onGpu("__device__ " + program +
                                "__global__ void k() { kernel(); } k<<<1, 1>>>();");
            const Nest& written = *onGpu.study().original;
            for (const Nest& nest : {written, withoutWrittenText(written)}) {
                const Result<Measurement> run = measure(nest, nest);
                QVERIFY2(run || lacksOnlyAGpu(run), qPrintable(errorOf(run) + program.c_str()));
                if (!run)
                    continue;
                const Measurement onCpu = must(Variant(program + "kernel();").run());
                for (const char* name : RandomControl::kArrays)
                    QVERIFY2(run->checksums.at(name) == onCpu.checksums.at(name),
                             fmt::format("seed {}: {} differs in the {} build", seed, name,
                                         nest == written ? "written" : "printed")
                                 .c_str());
            }
        }
    }

    void aDeviceFunctionMayCallItself()
    {
        if (!m_whyNoNvrtc.isEmpty())
            QSKIP(qPrintable(m_whyNoNvrtc));
        const Result<Measurement> run =
            Variant("__device__ int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }"
                    "__global__ void k(int* r) { r[threadIdx.x] = gcd(12, threadIdx.x + 7); }"
                    "int R[3]; k<<<1, 3>>>(R);")
                .run();
        if (m_hasGpu)
            QCOMPARE(must(run).checksums.at("R"), 1 + 2 * 4 + 3 * 3);
        else
            QVERIFY2(lacksOnlyAGpu(run), qPrintable(errorOf(run)));
    }

    void aFaultStopsTheRunBeforeTheWrittenKernel_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("words");
        QTest::newRow("out of bounds") << "a[threadIdx.x + a[40] / 8 + 20] = 1;" << "is outside";
        QTest::newRow("a search past the end") << "int i = 0; while (a[i] < 8) i++; a[0] = i;"
                                               << "became 41";
        QTest::newRow("assert") << "assert(a[threadIdx.x] > 7);" << "The program stops here";
        QTest::newRow("deep recursion") << "a[threadIdx.x] = sum(a[40] * 1000);"
                                        << "before it overflowed the stack";
    }

    void aFaultStopsTheRunBeforeTheWrittenKernel()
    {
        if (!m_hasGpu)
            QSKIP("There is no GPU.");
        QFETCH(QString, body);
        QFETCH(QString, words);
        const Variant variant(
            fmt::format("__device__ int sum(int n) {{ return n == 0 ? 0 : n ^ 3 * sum(n - 1); }}"
                        "__global__ void k(int* a) {{ {} }} int A[41]; k<<<1, 32>>>(A);",
                        body.toStdString()));
        VERIFY_CONTAINS(errorOf(variant.run()), words);
    }

    void theCheckedBuildIsLeftOutWhereAllIsProved()
    {
        const auto isChecked = [](const char* subscript) {
            return jobOf(fmt::format("__global__ void k(int* a, int* b) {{ a[{}] = 1; }}"
                                     "int A[32], B[32]; k<<<1, 32>>>(A, B);",
                                     subscript))
                .program.checkedLaunches.has_value();
        };
        QVERIFY(!isChecked("threadIdx.x"));
        QVERIFY(isChecked("b[threadIdx.x] * threadIdx.x"));
    }

    void equalSourcesCompileOnce()
    {
        const Job job = jobOf("__global__ void k(int* a, int n) { a[threadIdx.x] += n; }"
                              "int A[32], B[32]; k<<<1, 32>>>(A, 1); k<<<1, 16>>>(B, 2);");
        QCOMPARE(job.program.launches->kernels.size(), 2);
        QCOMPARE(job.program.launches->modules.size(), 1);
    }

    void theWrittenTextIsShown()
    {
        const Variant variant(productKernel(kPlainTerm));
        QString text = variant.source(SourceKind::Cuda);
        VERIFY_CONTAINS(text.remove(' '), "a[i*depth+k]*b[k*n+j]");
        const Study& study = variant.study();
        VERIFY_CONTAINS(
            errorOf(sourceOf(*study.original, study.nest(), SourceKind::C, SourceExtent::Kernel)),
            "cannot be printed as C");
    }

    void onlyEnoughArithmeticMakesACandidateProduct()
    {
        // Row-major C = A * B is column-major C = B * A.
        const Job product = jobOf(productKernel(kPlainTerm));
        QVERIFY(std::ranges::any_of(product.productCandidates, [&](const MatrixProduct& each) {
            return each.rows == 40 && each.columns == 24 && each.depth == 56 &&
                   each.a.offsetBytes == product.program.buffers[1].offsetBytes &&
                   each.a.leadingDimension == 40 && each.b.leadingDimension == 56;
        }));
        QVERIFY(jobOf("__global__ void k(float* a, float* b, float* c) { int i = threadIdx.x;"
                      "c[i] = a[i] * b[i]; } float A[256], B[256], C[256]; k<<<1, 256>>>(A, B, C);")
                    .productCandidates.empty());
    }

    void productsAreRecognisedByTheirResults_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<bool>("isProduct");
        const auto row = [](const char* name, const std::string& program, bool isProduct) {
            QTest::newRow(name) << program.c_str() << isProduct;
        };
        row("plain", productKernel(kPlainTerm), true);
        row("both transposed", productKernel("b[j * depth + k] * a[k * m + i]"), true);
        row("alpha and beta", productKernel(kPlainTerm, "0.1f * sum - 2 * c[i * n + j]"), true);
        row("clamped", productKernel(kPlainTerm, "fmaxf(sum, 0)"), false);
        row("one element differs", productKernel(kPlainTerm, "sum + (i == 7 && j == 9)"), false);
        row("a term is missing", productKernel(std::string("(k > 0) * ") + kPlainTerm), false);
    }

    void productsAreRecognisedByTheirResults()
    {
        if (!m_hasGpu)
            QSKIP("There is no GPU.");
        QFETCH(QString, program);
        QFETCH(bool, isProduct);
        const Measurement run = must(Variant(program.toStdString()).run({}));
        QCOMPARE(run.library.has_value(), isProduct);
        QCOMPARE(run.isCompared, isProduct);
        if (isProduct)
            QCOMPARE(std::llround(run.gflops * 1e9 * run.seconds.median), 2 * 24 * 40 * 56);
    }

    void aReferenceMayLaunchKernelsToo()
    {
        if (!m_hasGpu)
            QSKIP("There is no GPU.");
        const Variant reference(productKernel(kPlainTerm));
        const auto verdictOf = [&](const std::string& term) {
            return must(measure(*reference.study().original,
                                Variant(productKernel(term)).study().nest(),
                                {.referenceKind = ReferenceKind::Stated}))
                .verdict;
        };
        QCOMPARE(verdictOf("a[i * depth + 55 - k] * b[(55 - k) * n + j]"),
                 Measurement::Verdict::Correct);
        QCOMPARE(verdictOf(std::string("(k + i + j > 0) * ") + kPlainTerm),
                 Measurement::Verdict::Wrong);
    }
};

TILESCOPE_TEST(LaunchesTest)
#include "launches_test.moc"
