#include "core/model/gpu/request.h"
#include "tests/gpu/support.h"

using namespace tilescope;

class WarpCountsTest : public QObject {
    Q_OBJECT
private slots:
    void countsSectors_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<int>("threads");
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("requests");
        QTest::addColumn<int>("sectors");
        QTest::newRow("128 adjacent bytes") << "float" << 32 << "Y[t] = X[t];" << 1 << 4;
        QTest::newRow("shifted by one") << "float" << 32 << "Y[t] = X[t + 1];" << 1 << 5;
        QTest::newRow("reversed") << "float" << 32 << "Y[t] = X[31 - t];" << 1 << 4;
        QTest::newRow("every other") << "float" << 32 << "Y[t] = X[2 * t];" << 1 << 8;
        QTest::newRow("a sector each") << "float" << 32 << "Y[t] = X[9 * t];" << 1 << 32;
        QTest::newRow("broadcast") << "float" << 64 << "Y[t] = X[5];" << 2 << 2;
        QTest::newRow("bytes") << "char" << 32 << "Y[t] = X[t];" << 1 << 1;
        QTest::newRow("doubles") << "double" << 32 << "Y[t] = X[t];" << 1 << 8;
        QTest::newRow("short last warp") << "float" << 41 << "Y[t] = X[t];" << 2 << 4 + 2;
        QTest::newRow("idle warp") << "float" << 64 << "if (t < 9) Y[t] = X[t];" << 1 << 2;
        QTest::newRow("one side of ?:") << "float" << 32 << "Y[t] = t < 8 ? X[t] : 0;" << 1 << 1;
        // Lanes k to 31 run trip k: 4 sectors for 8 trips, then 3, 2 and 1.
        QTest::newRow("triangle") << "float" << 32 << "for (int k = 0; k <= t; k++) Y[t] = X[t];"
                                  << 32 << 8 * (4 + 3 + 2 + 1);
    }
    void countsSectors()
    {
        QFETCH(QString, type);
        QFETCH(int, threads);
        QFETCH(QString, body);
        const WarpCounts counts =
            countsOf(oneBlock(type.toStdString() + " X[512], Y[64];", threads, body.toStdString()));
        QVERIFY(counts.isExact);
        QTEST(static_cast<int>(counts.global.loads.runs), "requests");
        QTEST(static_cast<int>(counts.global.loads.sectors), "sectors");
    }

    void countsATensorCoresLoads()
    {
        const auto loadsWith = [](const std::string& padding) {
            const Experiment experiment = gpuExperiment(
                "half A[16][16], B[16][32]; float C[16][32]; for (b = 0; b < 1; b++) for (i = 0; i "
                "< 16; i++)"
                "for (j = 0; j < 32; j++) for (k = 0; k < 16; k++) C[i][j] += A[i][k] * B[k][j];",
                "bind b block.x\ntensorize i j k\nstage A B at b in shared\n" + padding);
            return countsOf(studyOf(experiment)).shared.loads;
        };
        // A has 4 squares of 8 x 8, and B has 8. Their rows lie 32 and 64 bytes apart, so 2 and 4
        // of the eight rows share banks.
        QCOMPARE(loadsWith("").runs, 12);
        QCOMPARE(loadsWith("").wavefronts, 4 * 2 + 8 * 4);
        QCOMPARE(loadsWith("pad A_shared 8\npad B_shared 8").wavefronts, 12);
    }

    void schedulesBanks_data()
    {
        QTest::addColumn<int>("bytes");
        QTest::addColumn<int>("stride");
        QTest::addColumn<int>("sharing");
        QTest::addColumn<int>("wavefronts");
        QTest::addColumn<int>("fewest");
        QTest::newRow("a bank each") << 4 << 1 << 1 << 1 << 1;
        QTest::newRow("even banks") << 4 << 2 << 1 << 2 << 1;
        QTest::newRow("one column") << 4 << 32 << 1 << 32 << 1;
        QTest::newRow("padded column") << 4 << 33 << 1 << 1 << 1;
        QTest::newRow("broadcast") << 4 << 1 << 32 << 1 << 1;
        QTest::newRow("bytes share words") << 1 << 1 << 1 << 1 << 1;
        QTest::newRow("8 bytes, by halves") << 8 << 1 << 1 << 2 << 2;
        QTest::newRow("8 bytes, with gaps") << 8 << 2 << 1 << 4 << 2;
        QTest::newRow("8 bytes, in pairs") << 8 << 1 << 2 << 1 << 1;
        QTest::newRow("16 bytes, by quarters") << 16 << 1 << 1 << 4 << 4;
        QTest::newRow("16 bytes, in pairs") << 16 << 1 << 2 << 2 << 2;
        QTest::newRow("16 bytes, one column") << 16 << 8 << 1 << 32 << 4;
    }
    void schedulesBanks()
    {
        QFETCH(int, bytes);
        QFETCH(int, stride);
        QFETCH(int, sharing);
        LaneAddresses lanes;
        for (int lane = 0; lane < 32; ++lane)
            lanes.emplace_back(lane / sharing * stride * bytes);
        const BankCost cost = bankCostOf(lanes, bytes, Gpu{});
        QTEST(cost.wavefronts, "wavefronts");
        QTEST(cost.fewestWavefronts, "fewest");
    }

    void aVectorLoopLoads16BytesALane()
    {
        const char* program = "float X[132], Y[128]; for (int b = 0; b < 1; b++)"
                              "for (int t = 0; t < 32; t++) for (int v = 0; v < 4; v++)"
                              "Y[4 * t + v] = X[4 * t + v + D];";
        const char* schedule = "bind b block.x\nbind t thread.x\nvectorize v";
        const WarpCounts aligned = countsOf(studyOf(gpuExperiment(program, schedule, {{"D", 0}})));
        QCOMPARE(aligned.global.loads.runs, 1);
        QCOMPARE(aligned.global.loads.sectors, 16);
        QCOMPARE(countsOf(studyOf(gpuExperiment(program, schedule, {{"D", 1}}))).global.loads.runs,
                 4);
    }

    void countsDivergence()
    {
        // Warp 0 takes the branch whole. Warp 1 parts 8 to 24.
        const WarpCounts counts =
            countsOf(oneBlock("float Y[64];", 64, "if (t < 40) Y[t] = 1; else Y[t] = 2;"));
        QCOMPARE(counts.branches.runs, 2);
        QCOMPARE(counts.branches.divergent, 1);
        QCOMPARE(counts.instructions.runs, 3);
        QCOMPARE(counts.instructions.activeLanes, 64);
        QCOMPARE(counts.byStatement[1].tally.activeLanes, 24);
    }

    void followsData()
    {
        Study study =
            oneBlock("int D[32]; float X[64], Y[32];", 32, "if (D[t] > 4) Y[t] = X[8 * D[t]];");
        study.experiment.inputs = {Inputs::Kind::Ramp};
        // D counts 1 to 7 and repeats, so 12 lanes see 5, 6 or 7, which pick three sectors.
        const WarpCounts counts = countsOf(study);
        QVERIFY(counts.isExact);
        QCOMPARE(counts.statements, 12);
        QCOMPARE(counts.branches.divergent, 1);
        QCOMPARE(counts.arrays[1].counts.loads.sectors, 3);
        QCOMPARE(counts.arrays[1].counts.loads.activeLanes, 12);
    }

    void constantReadsAreNoGlobalLoads()
    {
        // Each of 2 warps reads one address of V, and four of W.
        const WarpCounts counts = countsOf(
            studyOf(gpuExperiment("float V[1], W[4], X[64], Y[64];\n"
                                  "for (int i = 0; i < 64; i++) Y[i] = V[0] * W[i % 4] * X[i];",
                                  "bind i thread.x\nplace V in constant\nplace W in constant")));
        QCOMPARE(counts.global.loads.runs, 2);
        QCOMPARE(counts.global.loads.sectors, 8);
        QCOMPARE(counts.constant.requests, 4);
        QCOMPARE(counts.constant.addresses, 2 * (1 + 4));
    }

    void anAtomicIsOneRequestOfItsOwnKind()
    {
        const WarpCounts counts = countsOf(studyOf(
            gpuExperiment("float X[64], H[16];\nfor (int i = 0; i < 64; i++) H[i % 16] += X[i];",
                          "atomic H\nbind i thread.x")));
        QCOMPARE(counts.global.loads.runs, 2);
        QCOMPARE(counts.global.stores.runs, 0);
        QCOMPARE(counts.global.atomics.runs, 2);
        QCOMPARE(counts.global.atomics.sectors, 2 * 2);
    }

    void countsPast64BitsAreRefused()
    {
        // 2^48 requests, for 32 sectors of 1 KiB each, move 2^63 bytes.
        const Study study = studyOf(gpuExperiment(
            "float X[32][256];\nfor (int t = 0; t < 32; t++) for (int i = 0; i < 16777216; i++)\n"
            "for (int j = 0; j < 16777216; j++) X[t][0] = 1;",
            "bind t thread.x"));
        QVERIFY(errorOf(countWarps(study.nest(), {.sectorBytes = 1024})).contains("64-bit"));
    }

    void theToyHasFourLanes()
    {
        const WarpCounts counts =
            countsOf(oneBlock("float X[64], Y[8];", 8, "Y[t] = X[2 * t];", "toy-gpu"));
        QCOMPARE(counts.global.loads.runs, 2);
        QCOMPARE(counts.global.loads.sectors, 4);
        QCOMPARE(counts.global.stores.sectors, 2);
    }

    void countsALargeMatmulExactlyAtAGlance()
    {
        const std::int64_t tiles = 4096 / 32;
        const std::int64_t warps = tiles * tiles * 32;
        const WarpCounts counts = countsOf(sharedMatmul(4096, 32), true);
        QVERIFY(counts.isExact);
        // A warp loads a row of each tile, and reads two words of shared memory for each k.
        QCOMPARE(counts.arrays[0].counts.loads.sectors, warps * tiles * 4);
        QCOMPARE(counts.arrays[1].counts.loads.sectors, warps * tiles * 4);
        QCOMPARE(counts.global.stores.sectors, warps * 4);
        QCOMPARE(counts.shared.stores.wavefronts, warps * tiles * 2);
        QCOMPARE(counts.shared.loads.wavefronts, warps * 4096 * 2);
        QCOMPARE(counts.barriers, 2 * tiles);
    }

    void estimatesTraffic()
    {
        // Each of 16 blocks fetches 8 rows of A and 8 columns of B, but L2 holds all three arrays.
        const WarpCounts counts = countsOf(sharedMatmul(32, 8));
        QCOMPARE(counts.arrays[0].traffic.l2Bytes, 16 * 8 * 32 * 4);
        QCOMPARE(counts.arrays[1].traffic.l2Bytes, 16 * 8 * 32 * 4);
        QCOMPARE(counts.arrays[0].traffic.dramBytes, 32 * 32 * 4);
        QCOMPARE(counts.traffic.dramBytes, 4 * 32 * 32 * 4); // C comes and goes
    }

    void addsUpRequestsThatLieApart_data()
    {
        QTest::addColumn<QString>("sum");
        QTest::addColumn<int>("floats");
        QTest::newRow("fields apart") << "X[0][t] + X[1][t] + X[2][t]" << 3 * 128;
        QTest::newRow("half shared") << "X[0][t] + X[0][t + 64]" << 192;
        QTest::newRow("fields together") << "X[0][2 * t] + X[0][2 * t + 1]" << 256;
        // A sector from each of rows 0 to 128.
        QTest::newRow("columns") << "X[t][0] + X[t][1] + X[t + 1][0]" << 129 * 8;
    }
    void addsUpRequestsThatLieApart()
    {
        QFETCH(QString, sum);
        QFETCH(int, floats);
        const WarpCounts counts = countsOf(
            oneBlock("float X[200][256], Y[128];", 128, "Y[t] = " + sum.toStdString() + ";"));
        QCOMPARE(counts.arrays[0].traffic.l2Bytes, 4 * floats);
        QCOMPARE(counts.arrays[0].traffic.dramBytes, 4 * floats);
    }

    void refusesARunTooLongToCount()
    {
        const Study study = oneBlock("float Y[32];", 32,
                                     "for (long j = 0; j < 100000000; j++)"
                                     "for (long k = 0; k < 100000000; k++) Y[t] += 1;");
        QVERIFY(errorOf(countWarps(study.nest(), Gpu{})).contains("too many to count"));
    }
};

TILESCOPE_TEST(WarpCountsTest)
#include "counts_test.moc"
