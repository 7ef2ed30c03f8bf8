#include "core/model/gpu/playback/frame.h"
#include "core/model/gpu/playback/host_steps.h"
#include "core/model/gpu/playback/ownership.h"
#include "core/model/gpu/playback/playback.h"
#include "core/model/gpu/playback/warp_scheduling.h"
#include "tests/gpu/support.h"

#include <numeric>

using namespace tilescope;

namespace {

WarpFrame warpFrameAt(Playback& playback, std::int64_t position)
{
    return dynamic_cast<const WarpFrame&>(*must(playback.frameAt(position, {})));
}

int unitCalled(const Playback& playback, const std::string& name)
{
    const std::vector<Message> units = playback.units();
    return static_cast<int>(std::ranges::find(units, name, &Message::text) - units.begin());
}

WarpModel warpModelOf(const Study& study)
{
    return must(WarpModel::make(study.nest(), *study.machine.as<Gpu>(), study.experiment.inputs,
                                kPlaybackSteps));
}

} // namespace

class WarpPlaybackTest : public QObject {
    Q_OBJECT
private slots:
    void explainsEachRequest_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("words");
        QTest::newRow("coalesced") << "Y[t] = X[t];" << "32 lanes read X from only 4 sectors";
        QTest::newRow("misaligned") << "Y[t] = X[t + 1];" << "from 5 sectors, where 4 would do";
        QTest::newRow("strided") << "Y[t] = X[2 * t];" << "8 bytes apart, so only 50%";
        QTest::newRow("broadcast") << "Y[t] = X[7];" << "32 lanes all read X[7]";
        QTest::newRow("atomic") << "atomicAdd(&Y[t / 8], 1);" << "8 of them want the same element";
        QTest::newRow("prefetch") << "prefetch(&X[t]);" << "Nothing waits for it";
        QTest::newRow("divergent") << "if (t < 5) Y[t] = 1;" << "holds for 5 of 32 lanes";
        QTest::newRow("uniform") << "if (t < 32) Y[t] = 1;" << "holds for every lane";
    }
    void explainsEachRequest()
    {
        QFETCH(QString, body);
        QFETCH(QString, words);
        const auto playback =
            must(oneBlock("float X[128], Y[64];", 64, body.toStdString()).model()->playback());
        const WarpFrame frame = warpFrameAt(*playback, 0);
        const std::string said = frame.headline.text() + " " + frame.detail.text();
        QVERIFY2(QString::fromStdString(said).contains(words), said.c_str());
    }

    void suggestsPaddingForAColumn()
    {
        Experiment experiment = gpuExample("transpose-shared");
        experiment.schedule.erase(experiment.schedule.find("pad A_shared"));
        const auto playback = must(studyOf(experiment).model()->playback());
        const WarpFrame frame = warpFrameAt(*playback, warpFrameAt(*playback, 0).steps[2].position);
        QCOMPARE(frame.headline.text(),
                 "Bank conflict: 32 lanes need 32 wavefronts to read A_shared.");
        QVERIFY(frame.detail.text().ends_with("Try pad A_shared 1."));
    }

    void goesThroughATiledKernelPhaseByPhase()
    {
        const auto playback = must(sharedMatmul(16, 8).model()->playback());
        const int phase = unitCalled(*playback, "phase");
        QStringList seen;
        std::vector<std::int64_t> starts{0};
        for (int count = 0; count < 11; ++count) {
            const WarpFrame frame = warpFrameAt(*playback, starts.back());
            seen << QString::fromStdString(frame.steps[frame.step].label.text());
            starts.push_back(must(playback->stepped(starts.back(), phase, true, {})));
        }
        QCOMPARE(seen.join(", "),
                 "Load C, Load tile, Barrier, Compute, Barrier, Load tile, Barrier, "
                 "Compute, Barrier, Store C, Load C");
        for (std::size_t at = 1; at < starts.size(); ++at)
            QCOMPARE(must(playback->stepped(starts[at], phase, false, {})), starts[at - 1]);
    }

    void playsExactlyTheRequestsThatItCounts()
    {
        const Study study = sharedMatmul(7, 3);
        const auto playback = must(study.model()->playback());
        WarpTally played;
        for (std::int64_t at = 0; at < playback->length(); ++at) {
            const WarpFrame frame = warpFrameAt(*playback, at);
            QVERIFY(!frame.headline.empty());
            for (const auto& request : {frame.global, frame.shared})
                if (request && request->when == ShownRequest::When::Now)
                    played.add(request->tally);
        }
        double onTimeline = 0;
        for (const Timeline::Stretch& stretch : must(playback->timeline({})).stretches)
            onTimeline =
                std::accumulate(stretch.amounts.begin(), stretch.amounts.end(), onTimeline);
        const WarpCounts counts = countsOf(study);
        QCOMPARE(played.sectors, counts.global.sectors());
        QCOMPARE(played.wavefronts, counts.shared.wavefronts());
        QCOMPARE(onTimeline, static_cast<double>(played.sectors));
    }

    void findsWhatAThreadOwns()
    {
        const Study study = sharedMatmul(30, 8);
        const WarpModel model = warpModelOf(study);
        const Ownership owned = ownershipOf(model, {0, {1, 2, 0}, {3, 5, 0}});
        QCOMPARE(owned.headline.text(), "This thread owns one element, C[21][11].");
        QCOMPARE(owned.detail.text(),
                 "It is lane 11 of warp 1. The warp writes 32 of C, and the block 64.");
        QCOMPARE(owned.arrays[0].threadElements, 4); // one of each tile of A
        QVERIFY(owned.formulas.at(0).ends_with("= 21"));
        QVERIFY(
            ownershipOf(model, {0, {3, 3, 0}, {7, 7, 0}}).headline.text().find("owns nothing") !=
            std::string::npos);
        for (std::int64_t i = 0; i < 30; i += 7)
            for (std::int64_t j = 0; j < 30; ++j)
                QVERIFY((ownerOf(model, 0, 2, {i, j}) ==
                         ThreadChoice{0, {j / 8, i / 8, 0}, {j % 8, i % 8, 0}}));
    }

    void aWideStoreOwnsAllItsElements()
    {
        const Study study = studyOf(gpuExperiment(
            "float Y[128]; for (int i = 0; i < 128; i++) Y[i] = 1;",
            "split i 4 t v\nsplit t 32 b x\nbind b block.x\nbind x thread.x\nvectorize v"));
        const WarpModel model = warpModelOf(study);
        QCOMPARE(countsOf(study).global.stores.runs, 1);
        QCOMPARE(ownershipOf(model, {}).arrays[0].threadElements, 4);
        QCOMPARE(ownerOf(model, 0, 0, {23}).value().thread[0], 5);
    }

    void dealsBlocksOutInWaves()
    {
        // Two SMs hold four blocks each, so 25 blocks take three full waves and one of a block.
        const Study study = studyOf(
            gpuExperiment(kMatmulProgram, kSharedMatmulSchedule, {{"N", 10}, {"T", 2}}, "toy-gpu"));
        const HostPlan plan = must(planHost(study.nest(), *study.machine.as<Gpu>()));
        const BlockDistribution& distribution = plan.distributions.at(0);
        QCOMPARE(distribution.waves(), 4);
        QCOMPARE(distribution.blocksIn(3), 1);
        QCOMPARE(distribution.heldBy(0, 5), 3);
        QCOMPARE(distribution.heldBy(1, 5), 2);
        QCOMPARE(plan.steps.size(), 4);
        QCOMPARE(plan.steps[3].call, "cudaMemcpy(C, d_C, 400, cudaMemcpyDeviceToHost);");
        QVERIFY(errorOf(planHost(study.nest(), {.threadsPerBlock = 2})).contains("cannot start"));
        QVERIFY(errorOf(planHost(Nest{}, {})).contains("launches no kernel"));
    }

    void moreWarpsHideMoreLatency()
    {
        // A warp issues a load, and 99 cycles later a store: 2 cycles in each 100.
        const Study study = oneBlock("float X[32], Y[32];", 32, "Y[t] = X[t];");
        const WarpModel model = warpModelOf(study);
        QVERIFY(std::abs(must(simulateWarpScheduling(model, 0, {1, 99})).busyShare - 0.02) < 0.001);
        const WarpScheduling ten = must(simulateWarpScheduling(model, 0, {10, 99}));
        QVERIFY(std::abs(ten.busyShare - 0.2) < 0.01);
        QCOMPARE(ten.byWarp[0][1].kind, WarpActivity::Kind::WaitsForLoad);
        QCOMPARE(ten.byWarp[0][1].end, 99);
        QCOMPARE(must(simulateWarpScheduling(model, 0, {10, 9})).busyShare, 1.0);

        const Study idle = oneBlock("float Y[32];", 32, "if (b > 0) Y[t] = 1;");
        QVERIFY(errorOf(simulateWarpScheduling(warpModelOf(idle), 0, {})).contains("No warp"));
    }

    void warpsOfABlockWaitAtItsBarriers()
    {
        const Study study = sharedMatmul(64, 32);
        const WarpScheduling turns = must(simulateWarpScheduling(warpModelOf(study), 0, {}));
        QVERIFY(std::ranges::count(turns.byWarp[0], WarpActivity::Kind::WaitsAtBarrier,
                                   &WarpActivity::kind) > 0);
    }
};

TILESCOPE_TEST(WarpPlaybackTest)
#include "playback_test.moc"
