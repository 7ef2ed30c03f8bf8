#include "core/ir/launch.h"
#include "tests/schedule/storage_support.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

using Extents = std::vector<std::int64_t>;

std::string matmul(int size)
{
    return fmt::format("int A[{0}][{0}], B[{0}][{0}], C[{0}][{0}];"
                       "for (i = 0; i < {0}; i++) for (j = 0; j < {0}; j++)"
                       "for (k = 0; k < {0}; k++) C[i][j] += A[i][k] * B[k][j];",
                       size);
}

constexpr const char* kSharedTiles = "tile i j k by 4 4 4\nbind io block.y\nbind jo block.x\n"
                                     "bind ii thread.y\nbind ji thread.x\n"
                                     "stage C at jo in register\nstage A B at ko in shared\n";

std::string registerTiles(int block, int depth, int threads)
{
    return fmt::format("tile i j k by {0} {0} {1}\nsplit ii {2} m ty\nsplit ji {2} n tx\n"
                       "reorder ty tx ki m n\nbind io block.y\nbind jo block.x\n"
                       "bind ty thread.y\nbind tx thread.x\nstage C at jo in register\n"
                       "stage A B at ko in shared\nstage A B at ki in register\n",
                       block, depth, threads);
}

std::string twoPhases(const std::string& read)
{
    return "int in[16], out[16]; for (b = 0; b < 2; b++) { __shared__ int s[8];"
           "for (t = 0; t < 8; t++) s[t] = in[8 * b + t];"
           "for (u = 0; u < 8; u++) out[8 * b + u] = s[" +
           read + "]; }";
}

constexpr const char* kBindPhases = "bind b block.x\nbind t thread.x\nbind u thread.x\n";

} // namespace

class GpuStepsTest : public QObject {
    Q_OBJECT

private slots:
    void sharedTilesAreExact()
    {
        for (const int size : {8, 9}) {
            const Staged staged(matmul(size), kSharedTiles, anyGpu());
            QCOMPARE(staged.problem() + staged.fault(), "");
            QCOMPARE(staged.barriers(), 2);
            QCOMPARE(staged.runsOf("load_A"), size * size * ((size + 3) / 4));
            QCOMPARE(staged.runsOf("store_C"), size * size);
            QCOMPARE(staged.array("C_reg").threadDimensions, 2);
            QCOMPARE(staged.array("C_reg").extents, (Extents{4, 4}));
        }
    }

    void eachThreadKeepsOnlyItsStridedTile()
    {
        const Staged small(matmul(11), registerTiles(6, 4, 2), anyGpu());
        QCOMPARE(small.problem() + small.fault(), "");
        for (const int size : {4096, 1000}) {
            const Staged large(matmul(size), registerTiles(128, 16, 16), anyGpu());
            QCOMPARE(large.problem(), "");
            QCOMPARE(large.array("C_reg").extents, (Extents{16, 16, 8, 8}));
            QCOMPARE(large.array("A_shared").extents, (Extents{128, 16}));
            QCOMPARE(large.array("B_reg").extents, Extents{8});
            QCOMPARE(large.barriers(), 2);
            QCOMPARE(large.text().contains("if (") || large.text().contains("min("), size == 1000);
        }
    }

    void doubleBufferingNeedsOneBarrierInTheLoop()
    {
        const Staged staged(matmul(10), std::string(kSharedTiles) + "double_buffer A B", anyGpu());
        QCOMPARE(staged.problem() + staged.fault(), "");
        QCOMPARE(staged.barriers(), 2);
        const QString text = staged.text();
        QCOMPARE(text.mid(text.indexOf("for (int ko")).count("__syncthreads"), 1);
    }

    void barriersStandOnlyBetweenDifferentThreads()
    {
        QCOMPARE(Staged(twoPhases("u"), kBindPhases).barriers(), 0);
        const Staged mirrored(twoPhases("7 - u"), kBindPhases);
        QCOMPARE(mirrored.barriers(), 1);
        QCOMPARE(mirrored.fault(), "");
    }

    void treeReductionWaitsInEachRound()
    {
        const Staged staged("int in[16], out[2]; for (b = 0; b < 2; b++) { __shared__ int s[8];"
                            "for (t = 0; t < 8; t++) s[t] = in[8 * b + t];"
                            "for (r = 4; r > 0; r--) for (u = 0; u < r; u++) s[u] += s[u + r];"
                            "out[b] = s[0]; }",
                            kBindPhases);
        QCOMPARE(staged.problem() + staged.fault(), "");
        QCOMPARE(staged.barriers(), 2);
    }

    void droppedBarriersRace()
    {
        for (const std::string step : {"drop_barrier 1", "drop_barrier 2"}) {
            const Staged refused(matmul(8), kSharedTiles + step);
            QCOMPARE(refused.scheduled.steps.back().witness.value().kind,
                     step.ends_with('1') ? Witness::Kind::Flow : Witness::Kind::Anti);
            QCOMPARE(refused.barriers(), 2);
            const Staged forced(matmul(8), kSharedTiles + ("force " + step));
            QCOMPARE(forced.barriers(), 1);
            QVERIFY(findThreadFault(forced.nest()).startsWith("two threads race"));
        }
    }

    void histogramIsSummedPerBlock()
    {
        const Staged staged("int D[30], H[4]; for (i = 0; i < 30; i++) H[abs(D[i]) % 4] += 1;",
                            "split i 8 b t\natomic H\nbind b block.x\nbind t thread.x\n"
                            "stage H at b in shared");
        QCOMPARE(staged.problem() + staged.fault(), "");
        QCOMPARE(staged.runsOf("add_H"), 4 * 4);
    }

    void loopsShareAnAxis()
    {
        const Staged staged(matmul(6), "bind i thread.x\nbind j thread.x");
        const Kernel kernel = must(planKernels(staged.nest())).front();
        QCOMPARE(kernel.block, (Dim3{36, 1, 1}));
        QCOMPARE(kernel.placements.at(0).iterationAt({}, {20, 0, 0}), 3);
        QCOMPARE(kernel.placements.at(1).iterationAt({}, {20, 0, 0}), 2);
    }

    void threadLoopsOfAWarpAreItsLanes()
    {
        const Staged staged(matmul(6),
                            "split j 3 y x\nbind i warp.x\nbind y thread.y\nbind x thread.x");
        QCOMPARE(staged.problem() + staged.fault(), "");
        const Kernel kernel = must(planKernels(staged.nest())).front();
        QCOMPARE(kernel.block, (Dim3{6 * 32, 1, 1}));
        QCOMPARE(kernel.placements.at(0).iterationAt({}, {70, 0, 0}), 2);
    }

    void theHostRunsOuterLoopsAndStartsEachKernel()
    {
        const Staged staged("int a[8], s; for (n = 0; n < 3; n++) {"
                            "for (i = 0; i < 8; i++) a[i] += s; s = a[7]; }",
                            "bind i block.x");
        const std::vector<Kernel> kernels = must(planKernels(staged.nest()));
        QCOMPARE(kernels.size(), 2U);
        QCOMPARE(kernels[0].hostLoops.size(), 1U);
        QCOMPARE(kernels[0].grid, (Dim3{8, 1, 1}));
        QCOMPARE(kernels[1].grid[0] * kernels[1].threadCount(), 1);
    }

    void anAcceleratorGetsOnlyMarks()
    {
        const Machine machine{
            "array", Accelerator{.levels = {{.name = "RF"}, {.name = "DRAM", .fanoutX = 6}}}};
        const Staged staged(matmul(6), "bind k pe.x\nstage A C at j in rf", machine);
        QCOMPARE(staged.problem(), "");
        QCOMPARE(staged.nest().arrays.size(), 3U);
        QVERIFY2(staged.text().contains("bind(DRAM.x)") && staged.text().contains("stage(C, RF)"),
                 qPrintable(staged.text()));
    }
};

TILESCOPE_TEST(GpuStepsTest)
#include "gpu_steps_test.moc"
