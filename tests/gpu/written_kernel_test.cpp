#include "core/figures/catalogue.h"
#include "core/model/gpu/gpu_model.h"
#include "core/model/gpu/playback/frame.h"
#include "core/model/gpu/playback/host_steps.h"
#include "core/model/gpu/playback/ownership.h"
#include "core/model/gpu/playback/playback.h"
#include "core/model/gpu/playback/warp_scheduling.h"
#include "tests/gpu/support.h"

using namespace tilescope;

namespace {

const LineCounts& countsOfLine(const WarpCounts& counts, int line)
{
    return counts.lines.at(std::ranges::find(counts.lines, line, &LineCounts::line) -
                           counts.lines.begin());
}

/// Lane t goes round in[t] times, which is 1 to 7.
constexpr const char* kUnevenLoop = "int left = in[t];\nwhile (left > 0) {\nout[i] += left;\n"
                                    "left--;\n}";

} // namespace

class WrittenKernelTest : public QObject {
    Q_OBJECT
private slots:
    void countsEachLine()
    {
        const WarpCounts counts = countsOf(cudaStudy(kernelWith("__shared__ int s[64];\n"
                                                                "s[2 * t] = in[8 * t];\n"
                                                                "if (t < 8)\n"
                                                                "  out[t] = 1;",
                                                                "1, 32")));
        QCOMPARE(countsOfLine(counts, 3).sectorsPerRequest(), 32.0);
        QCOMPARE(countsOfLine(counts, 3).bankConflicts(), 1);
        QCOMPARE(countsOfLine(counts, 4).instructions.divergent, 1);
        QCOMPARE(countsOfLine(counts, 5).sectorsPerRequest(), 1.0);
        QCOMPARE(countsOfLine(counts, 5).activeLanes(), 8.0);
    }

    void cachedLinesFollowAnEdit()
    {
        const auto results = std::make_shared<ResultCache>();
        for (const int blankLines : {0, 3}) {
            Study study = cudaStudy(kernelWith(std::string(blankLines, '\n') + "out[i] = 1;"));
            study.results = results;
            QCOMPARE(must(GpuModel(study.input()).counts(Effort::Exact, {})).lines.back().line,
                     2 + blankLines);
        }
    }

    void countsATiledProductInClosedForm()
    {
        // 256 x 256 blocks of 8 warps go through 256 phases. A warp loads two rows of each tile.
        const WarpCounts counts = countsOf(cudaStudy(tiledProduct(), {{"N", 4096}}), true);
        const std::int64_t warpPhases = std::int64_t{256} * 256 * 8 * 256;
        QVERIFY(counts.isExact);
        QCOMPARE(counts.global.loads.sectors, warpPhases * 2 * 4);
        QCOMPARE(counts.shared.loads.wavefronts, warpPhases * 2 * 16);
        QCOMPARE(counts.barriers, 512);
    }

    void emulatedCountsEqualTheClosedForm()
    {
        const std::string body = "for (int j = t; j < 150; j += 48) { s[(5 * j) % 256] = in[j]; "
                                 "if (j % 3 == 0) ((int2*)out)[j / 2] = make_int2(j, s[t]); }";
        for (const char* machine : {"h100", "toy-gpu"}) {
            const auto countsUnder = [&](const std::string& test) {
                return countsOf(
                    cudaStudy(kernelWith(("__shared__ int s[256]; int one = in[0]; if (" + test)
                                             .append(") ")
                                             .append(body),
                                         "3, 48"),
                              {}, machine));
            };
            const WarpCounts closed = countsUnder("true");
            const WarpCounts emulated = countsUnder("one == 1");
            QCOMPARE(emulated.global.all(), closed.global.all());
            QCOMPARE(emulated.shared.all(), closed.shared.all());
        }
    }

    void aLoopLastsAsLongAsItsSlowestLane()
    {
        const Study study = cudaStudy(kernelWith(kUnevenLoop, "1, 32"));
        const WarpCounts counts = countsOf(study);
        QVERIFY(counts.isExact);
        QCOMPARE(counts.global.stores.runs, 7);
        QCOMPARE(counts.global.stores.activeLanes, 4 * 28 + 1 + 2 + 3 + 4);

        const auto playback = must(study.model()->playback());
        int stores = 0;
        for (std::int64_t at = 0; at < playback->length(); ++at) {
            const auto shown = must(playback->frameAt(at, {}));
            const auto& frame = static_cast<const WarpFrame&>(*shown);
            if (frame.kind != Instruction::Kind::Store || !frame.global)
                continue;
            QCOMPARE(frame.span.line, 4);
            QCOMPARE(frame.lanes[2].isActive, stores++ < 3);
        }
        QCOMPARE(stores, 7);
    }

    void aLongRunIsEstimatedFromItsStart()
    {
        const WarpCounts counts = countsOf(
            cudaStudy(kernelWith("for (int left = in[t]; left > 0; left--) atomicAdd(out, 1);",
                                 "1000000, 32")),
            true);
        QVERIFY(!counts.isExact);
        QCOMPARE(counts.global.atomics.runs, 7'000'000);
    }

    void theHostMakesNoRequests()
    {
        const WarpCounts counts = countsOf(
            cudaStudy(kernelWith("out[i] = 1;", "1, 32, 1000") +
                      "for (int j = 0; j < 256; j++) I[j] = O[j];\n"
                      "if (I[0] == 1) k<<<2, 32>>>(I, O);\nif (I[0] == 2) k<<<4, 32>>>(I, O);"));
        QCOMPARE(counts.kernels.size(), 3U);
        QCOMPARE(counts.kernels[0].needs.sharedBytes, 1000);
        QCOMPARE(counts.global.loads.runs, 0);
        QCOMPARE(counts.global.stores.runs, 3);
    }

    void followsJumpsOfPlainCodeOnOneThread()
    {
        const Study study = cudaStudy(R"(int D[32], Y[32];
            for (int t = 0; t < 32; t++)
              for (int j = 0; j < 9; j++) { if (j == D[t]) break; Y[t] += j; })");
        const int stores = 4 * 28 + 1 + 2 + 3 + 4;
        QCOMPARE(countsOf(study).global.stores.runs, stores);
        QCOMPARE(countsOf(study).global.loads.runs, 2 * stores + 32);
    }

    void drawsAFlatMatrixInItsRows()
    {
        const Study study = cudaStudy(tiledProduct(), {{"N", 48}});
        const auto frame = must(must(study.model()->playback())->frameAt(0, {}));
        const ShownArray& result = static_cast<const WarpFrame&>(*frame).globals.back();
        QCOMPARE(result.grid.columns(), 48);
        for (const Cells& cells : result.ofBlock)
            QVERIFY(cells.row + cells.rows <= 16 && cells.column + cells.columns <= 16);
    }

    void nobodyOwnsWhatAtomicsUpdate()
    {
        const Study study = cudaStudy(kernelWith("atomicAdd(out, t);"));
        const WarpModel model = must(WarpModel::make(study.nest(), Gpu{}, {}, kPlaybackSteps));
        QCOMPARE(ownershipOf(model, {}).headline.text(),
                 "This thread updates O atomically, and other threads may too.");
    }

    void everyPageAndChartHasItsNumbers()
    {
        for (const Study& study :
             {cudaStudy(tiledProduct(), {{"N", 32}}), cudaStudy(kernelWith(kUnevenLoop)),
              cudaStudy(kernelWith("out[i] = in[in[i] + 250 - i];"))}) {
            const Gpu& gpu = *study.machine.as<Gpu>();
            const WarpModel model =
                must(WarpModel::make(study.nest(), gpu, study.experiment.inputs, kPlaybackSteps));
            const Ownership owned = ownershipOf(model, {0, {1, 0, 0}, {3, 0, 0}});
            const OwnedArray& result = owned.arrays.back();
            QCOMPARE(result.threadElements, 1);
            const Cells cell = result.ofThread.front();
            QCOMPARE(
                ownerOf(model, 0, result.array, *result.grid.subscriptsAt(cell.row, cell.column)),
                owned.choice);
            QVERIFY(must(simulateWarpScheduling(model, 0, {})).busyShare > 0);
            QCOMPARE(must(planHost(study.nest(), gpu)).steps.size(), 4U);
            for (const char* name : {"sectors-per-request", "active-lanes", "gpu-traffic",
                                     "requests-over-time", "occupancy"})
                QVERIFY2(
                    !must(makeFigure(*findFigure(name), {study, {}, Effort::Exact})).series.empty(),
                    name);
        }
    }
};

TILESCOPE_TEST(WrittenKernelTest)
#include "written_kernel_test.moc"
