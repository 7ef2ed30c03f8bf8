#include "core/ir/simt/emulator.h"
#include "core/model/gpu/kernel_check.h"
#include "core/model/gpu/playback/frame.h"
#include "core/schedule/dependence/kernel_proof.h"
#include "tests/gpu/support.h"

#include <random>

using namespace tilescope;

namespace {

KernelCheck checkedKernels(const Study& study, Effort effort = Effort::Exact)
{
    return must(checkKernels(study.input(), effort));
}

QString faultKeyOf(const std::optional<KernelFault>& fault)
{
    return fault ? QString::fromStdString(std::string(keyOf(fault->kind))) : QString();
}

/// An affine kernel that may have any of the four faults.
std::string randomSharingKernel(unsigned seed)
{
    std::mt19937 random(seed);
    const auto pick = [&](const std::vector<std::string>& options) {
        return options[random() % options.size()];
    };
    std::string body =
        "__shared__ int s[64];\n" + pick({"s[t] = 1;", "s[t] = 1;", "s[t] = 2;", ""});
    for (int count = 0; count < 3; ++count) {
        const std::string element =
            "s[" + pick({"t", "t", "63 - t", "t / 2", "(t + r) % 64"}) + "]";
        body += "\nfor (int r = 0; r < " + pick({"1", "2"}) + "; r++) {" +
                pick({"", "__syncthreads();", "__syncthreads();"}) +
                pick({"", "", "if (t < 32) ", "if (t == r) "}) +
                pick({element + " = t;", "out[i] = " + element + ";", "out[i] += " + element + ";",
                      "atomicAdd(&" + element + ", 1);",
                      pick({"out[t] = 1;", "s[t + r] = 1;", "__syncthreads();", "s[t]++;"})}) +
                pick({"", "__syncthreads();"}) + "}";
    }
    return kernelWith(body);
}

} // namespace

class KernelFaultTest : public QObject {
    Q_OBJECT
private slots:
    void findsEachFaultAndNoOther_data()
    {
        // Two blocks of 64 threads run the body, and have `s`, with 64 ints, in shared memory.
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("kind");
        const auto row = [](const char* name, const char* kind, const char* body) {
            QTest::newRow(name) << body << kind;
        };
        row("own elements", "", "s[t] = in[i]; out[i] += s[t];");
        row("a vote waits", "", "s[t] = t; __syncthreads_or(0); out[i] = s[63 - t];");
        row("a vote reads first", "race", "s[t] = t; out[i] = __syncthreads_or(s[63 - t]);");
        row("a vote of some", "barrier", "out[i] = t < 9 && __syncthreads_count(t);");
        row("exchange", "", "s[t] = t; __syncthreads(); out[i] = s[63 - t];");
        row("no barrier", "race", "s[t] = t; out[i] = s[63 - t];");
        row("within a warp", "race", "s[t] = t; out[i] = s[t ^ 1];");
        row("volatile", "race", "volatile int* v = s; v[t] = t; out[i] = v[t ^ 1];");
        row("syncwarp", "", "s[t] = t; __syncwarp(); out[i] = s[t ^ 1];");
        row("syncwarp, other warp", "race", "s[t] = t; __syncwarp(); out[i] = s[t ^ 32];");
        row("syncwarp of half", "race",
            "s[t] = t; if (t % 32 < 16) { __syncwarp(0xffff); "
            "out[i] = s[t + 16]; }");
        row("overwritten too soon", "race", "s[t] = t; __syncthreads(); out[i] = s[0]; s[t] = 0;");
        row("reader in another warp", "race",
            "s[t] = t; __syncthreads(); out[i] = s[0]; "
            "__syncwarp(); if (t == 0) s[0] = 1;");
        row("equal values", "race", "s[0] = 1;");
        row("blocks", "race", "out[t] = 1;");
        row("a barrier does not order blocks", "race",
            "out[i] = 1; __syncthreads(); out[128 + i] = out[127 - i];");
        row("global, within a block", "",
            "out[i] = 1; __syncthreads(); out[128 + i] = out[i ^ 63];");
        row("atomics", "", "atomicAdd(out, 1); atomicMax(out, t);");
        row("atomic and read", "race", "atomicAdd(out, 1); if (i == 127) out[1] = out[0];");
        row("cleared by one block", "race",
            "if (i == 0) out[0] = 0; __syncthreads(); atomicAdd(out, 1);");
        row("data decides", "race", "out[in[i]] = t;");
        row("past the end", "out_of_bounds", "out[i] = in[i + 129];");
        row("before the start", "out_of_bounds", "s[t - 1] = 0;");
        row("local array", "out_of_bounds", "int a[4]; a[in[i]] = 1; out[i] = a[0];");
        row("guarded by ?:", "", "out[i] = t > 0 ? in[i - 1] : 0;");
        row("barrier in a branch", "barrier", "if (t < 32) __syncthreads();");
        row("a barrier on each side", "barrier",
            "if (t < 32) __syncthreads(); else __syncthreads();");
        row("loops of two lengths", "barrier",
            "for (int j = t; j < 100; j += 64) __syncthreads();");
        row("barrier that blocks decide on", "", "if (blockIdx.x == 1) __syncthreads();");
        row("never written", "uninitialized",
            "if (t < 63) s[t] = t; __syncthreads(); out[i] = s[t];");
        row("written by another block", "uninitialized",
            "if (blockIdx.x == 0) s[t] = t; __syncthreads(); out[i] = s[t];");
        row("atomic on garbage", "uninitialized", "atomicAdd(&s[0], 1);");
        row("aligned vector", "", "if (i < 8) out[i] = ((const int4*)(in + 4))[i].y;");
        row("misaligned vector", "misaligned",
            "if (i < 8) { int4 v = ((const int4*)(in + 1))[i]; "
            "out[i] = v.x + v.w; }");
        row("absent lane, used", "shuffle",
            "if (t < 20) { int v = in[i]; "
            "for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xfffff, v, d); "
            "if (t == 0) out[i] = v; }");
        row("absent lane, unused", "",
            "if (t < 16) { int v = in[i]; "
            "for (int d = 8; d > 0; d /= 2) v += __shfl_down_sync(0xffff, v, d); "
            "if (t == 0) out[i] = v; }");
        row("absent lane, tested in vain", "",
            "if (t < 16) { int v = in[i]; "
            "for (int d = 8; d > 0; d /= 2) { int o = __shfl_down_sync(0xffff, v, d); "
            "if (o > v) v = o; } if (t == 0) out[i] = v; }");
    }

    void findsEachFaultAndNoOther()
    {
        QFETCH(QString, body);
        const Study study = cudaStudy(kernelWith("__shared__ int s[64];" + body.toStdString()));
        const KernelCheck check = checkedKernels(study);
        QTEST(faultKeyOf(check.fault), "kind");
        QCOMPARE(refuseFaultyKernel(study.input()).has_value(), !check.fault);
        QVERIFY(!check.fault || !must(proveKernels(study.nest(), 60)).isSound);
        // A faulty kernel is counted and played all the same.
        QVERIFY(countsOf(study).isExact);
        const auto playback = must(study.model()->playback());
        for (std::int64_t at = 0; at < playback->length(); ++at) {
            const auto frame = must(playback->frameAt(at, {}));
            QCOMPARE(static_cast<const WarpFrame&>(*frame).fault.has_value(), at == check.position);
        }
        QCOMPARE(check.position.has_value(), check.fault.has_value());
    }

    void namesTheThreadsTheElementAndTheLines()
    {
        const Study study =
            cudaStudy(kernelWith("__shared__ int s[64];\ns[t] = t;\nout[i] = s[63 - t];"));
        const KernelCheck check = checkedKernels(study);
        QCOMPARE(
            check.fault->problem.message.text(),
            "Two threads race. In line 3, thread 63 of block 0 writes s[63]. In line 4, thread "
            "0 of block 0 reads s[63]. No barrier lies between, so either can come first.");
        const auto frame = must(must(study.model()->playback())->frameAt(*check.position, {}));
        QCOMPARE(frame->span.line, 4);
        QCOMPARE(static_cast<const WarpFrame&>(*frame).shared->lanes[0]->element, Point{63});
    }

    void threadsThatReturnedGetOnlyANote()
    {
        for (const char* body : {"if (t >= 40) return; __syncthreads();",
                                 "if (t < 40) __syncthreads(); else return; out[i] = 1;",
                                 "for (int j = 0; j < 3; j++) { if (in[t] == j) return; "
                                 "__syncthreads(); }"}) {
            const KernelCheck check = checkedKernels(cudaStudy(kernelWith(body)));
            QVERIFY2(!check.fault, body);
            QCOMPARE(check.notes.size(), 1U);
        }
    }

    void aLaunchOrdersBlocks()
    {
        const char* program =
            "__global__ void k(const int* a, int* b) { b[blockIdx.x] = a[3 - "
            "blockIdx.x]; }\nint A[4], B[4];\nk<<<4, 1>>>(A, B); k<<<4, 1>>>(B, A);";
        QCOMPARE(checkedKernels(cudaStudy(program)).coverage, KernelCheck::Coverage::Whole);
    }

    void dynamicSharedMemoryIsAsLargeAsTheLaunchSays()
    {
        const std::string body = "extern __shared__ int s[]; s[t] = t;";
        QVERIFY(!checkedKernels(cudaStudy(kernelWith(body, "1, 64, 256"))).fault);
        for (const char* sizes : {"1, 64, 64", "1, 64"}) {
            const Study study = cudaStudy(kernelWith(body, sizes));
            const KernelCheck check = checkedKernels(study);
            QCOMPARE(faultKeyOf(check.fault), "out_of_bounds");
            QVERIFY(check.fault->problem.hint.text().find("third size") != std::string::npos);
            QVERIFY(must(study.model()->playback())->frameAt(*check.position, {}));
        }
    }

    void provesAnAffineKernelAtAnySize()
    {
        const Parameters large{{"N", 4096}};
        QCOMPARE(checkedKernels(cudaStudy(tiledProduct(), large)).coverage,
                 KernelCheck::Coverage::Proved);
        QCOMPARE(faultKeyOf(checkedKernels(cudaStudy(tiledProduct(false, true), large)).fault),
                 "race");
        QCOMPARE(faultKeyOf(checkedKernels(cudaStudy(tiledProduct(true, false), large)).fault),
                 "race");
        // Only two of a million blocks, in the middle of the grid, share an element.
        const KernelCheck check = checkedKernels(cudaStudy(
            "__global__ void k(int* a) { if (threadIdx.x == 0 && blockIdx.x / 2 == 250000) *a = 1; "
            "atomicAdd(a + 1, 1); }\nint A[2];\nk<<<1000000, 256>>>(A);"));
        QCOMPARE(check.fault->parties.back().block, (Dim3{500001, 0, 0}));
    }

    void saysWhenOnlyAPartWasChecked()
    {
        const std::string body = "atomicAdd(&out[in[t]], 1);";
        const KernelCheck part =
            checkedKernels(cudaStudy(kernelWith(body, "100000, 256")), Effort::Estimate);
        QCOMPARE(part.coverage, KernelCheck::Coverage::Partial);
        QVERIFY(part.summary.text().find("too large") != std::string::npos);
        // The last block is always among those that are checked.
        const std::string late = body + "if (blockIdx.x == 99999) atomicAdd(&out[250 + in[t]], 1);";
        QVERIFY(checkedKernels(cudaStudy(kernelWith(late, "100000, 256")), Effort::Estimate).fault);
    }

    void theProofAgreesWithTheEmulator()
    {
        int sound = 0;
        for (const int seed : seeds(25)) {
            const std::string program = randomSharingKernel(seed);
            const Study study = cudaStudy(program);
            EmulatorOptions options{.checks = EmulatorOptions::Checks::All};
            const bool isFaulty = must(runEmulator(study.nest(), options)).fault.has_value();
            const KernelProof proof = must(proveKernels(study.nest(), 60));
            QVERIFY2(proof.isSound != isFaulty, program.c_str());
            options.onlyBlocks = proof.suspects;
            QVERIFY2(must(runEmulator(study.nest(), options)).fault.has_value() == isFaulty,
                     program.c_str());
            sound += proof.isSound ? 1 : 0;
        }
        QVERIFY(sound > 0);
    }

    void refusesWhatCannotBeLaunched()
    {
        const auto errorWith = [](const std::string& sizes) {
            return errorOf(
                prepareStudy(gpuExperiment(kernelWith("out[0] = 1;", sizes), ""), Scale::Watched));
        };
        QVERIFY(errorWith("1, 2048").contains("1024"));
        QVERIFY(errorWith("1, 32, 300000").contains("shared memory"));
        QVERIFY(errorWith("100 / 256, 256").contains("0 blocks"));
    }
};

TILESCOPE_TEST(KernelFaultTest)
#include "fault_test.moc"
