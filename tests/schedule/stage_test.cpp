#include "core/ir/addresses.h"
#include "tests/schedule/storage_support.h"

using namespace tilescope;

using Extents = std::vector<std::int64_t>;

class StageTest : public QObject {
    Q_OBJECT

private slots:
    void copiesJustWhatIsNeeded_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("schedule");
        QTest::addColumn<Extents>("extents");
        QTest::addColumn<int>("loads");
        QTest::addColumn<int>("stores");
        const auto row = [](const char* name, const char* program, const char* schedule,
                            const Extents& extents, int loads, int stores) {
            QTest::newRow(name) << program << schedule << extents << loads << stores;
        };
        const char* eights = "split i 8 io ii\nstage z at io";
        row("overwritten, short last tile", "int z[21]; for (i = 0; i < 21; i++) z[i] = i;", eights,
            {8}, 0, 21);
        row("updated", "int z[30]; for (i = 0; i < 21; i++) z[i] *= 2;", eights, {8}, 21, 21);
        row("halo", "int z[23], o[21]; for (i = 0; i < 21; i++) o[i] = z[i] + z[i + 2];", eights,
            {10}, 10 + 10 + 7, 0);
        row("halo outside the array",
            "int z[16], o[16]; for (i = 0; i < 16; i++) o[i] = z[i] + (i > 0 ? z[i - 1] : 0);",
            eights, {9}, 8 + 9, 0);
        row("stride", "int z[64]; for (i = 0; i < 16; i++) z[4 * i + 1] += 1;", eights, {8}, 16,
            16);
        row("every third is written",
            "int z[16]; for (i = 0; i < 16; i++) if (i % 3 == 0) z[i] = i;", eights, {8}, 0, 6);
        row("data decides", "int z[16], d[16]; for (i = 0; i < 16; i++) if (d[i] > 0) z[i] = 7;",
            eights, {8}, 16, 16);
        row("data picks", "int z[5], d[16]; for (i = 0; i < 16; i++) z[abs(d[i]) % 5] += 1;",
            eights, {5}, 10, 10);
        row("downwards", "int z[21]; for (i = 20; i >= 0; i--) z[i] += i;", eights, {8}, 21, 21);
        row("flattened",
            "int z[144], o[12][12];"
            "for (i = 0; i < 12; i++) for (j = 0; j < 12; j++) o[i][j] = z[12 * i + j];",
            "tile i j by 3 4\nstage z at jo", {3, 4}, 144, 0);
        row("triangle",
            "int z[4][4]; for (i = 0; i < 4; i++) for (j = 0; j <= i; j++) z[i][j] = 1;",
            "stage z at root", {4, 4}, 0, 10);
        row("one element",
            "int z[3], a[3][5]; for (i = 0; i < 3; i++) for (k = 0; k < 5; k++) z[i] += a[i][k];",
            "stage z at i in register", {}, 3, 3);
    }

    void copiesJustWhatIsNeeded()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        const Staged staged(program.toStdString(), schedule.toStdString());
        QCOMPARE(staged.problem(), "");
        QCOMPARE(staged.fault(), "");
        QTEST(staged.nest().arrays.back().extents, "extents");
        QTEST(static_cast<int>(staged.runsOf("load_z")), "loads");
        QTEST(static_cast<int>(staged.runsOf("store_z")), "stores");
    }

    void leavesOtherThreadsElementsAlone()
    {
        // The boxes of two threads overlap, though the elements that they touch do not.
        const Staged staged("int z[12]; for (t = 0; t < 2; t++) for (i = 0; i < 12; i++)"
                            "if (i % 2 == t) z[i] += 1;",
                            "parallel t\nstage z at t");
        QCOMPARE(staged.problem(), "");
        QCOMPARE(staged.runsOf("load_z"), 12);
        QCOMPARE(staged.runsOf("store_z"), 12);
    }

    void copiesOnlyTheFieldsInUse()
    {
        const Staged staged("struct P { float x; int tag; float v; }; struct P p[10];"
                            "for (i = 0; i < 10; i++) p[i].x += p[i].v;",
                            "split i 4 io ii\nstage p at io");
        QCOMPARE(staged.fault(), "");
        QCOMPARE(staged.runsOf("load_p_v"), 10);
        QCOMPARE(staged.runsOf("load_p_tag") + staged.runsOf("store_p_v"), 0);
    }

    void packsPanels()
    {
        const Staged staged(
            "int A[5][6], B[6][20], C[5][20];"
            "for (i = 0; i < 5; i++) for (j = 0; j < 20; j++)"
            "for (k = 0; k < 6; k++) C[i][j] += A[i][k] * B[k][j];",
            "split j 8 jr jj\nreorder jr k jj\nvectorize jj\nstage B at root\npanel B_tile 1 by 8");
        QCOMPARE(staged.fault(), "");
        QCOMPARE(staged.array("B_tile").extents, (Extents{3, 6, 8}));
        const QString text = staged.text();
        QVERIFY2(text.contains("B_tile[jr][k][jj]") && text.contains("B_tile[b1p][b0][b1]"),
                 qPrintable(text));
        QCOMPARE(text.count("#pragma vectorize"), 2);
    }

    void movesAddresses()
    {
        const Staged staged("float A[3][5], B[4]; for (i = 0; i < 3; i++) B[i] = A[i][2];",
                            "layout A 1 0\npad A 1\npad A 2\nplace B 0x1100");
        const AddressMap map(staged.nest(), AddressMap::kCpuAlignmentBytes);
        QCOMPARE(map.addressOf(0, Extents{1, 2}), (2 * (3 + 3) + 1) * 4);
        QCOMPARE(map.addressOf(1, Extents{0}), 0x1100);
    }

    void foldsOnlyWhenEnoughRowsStay()
    {
        const std::string blur = "int a[10], t[10], o[8]; for (y = 0; y < 10; y++) t[y] = 2 * a[y];"
                                 "for (y = 0; y < 8; y++) o[y] = t[y] + t[y + 1] + t[y + 2];";
        const std::string fused = "shift S2.y 2\nfuse S1.y S2.y\n";
        const Staged three(blur, fused + "fold t 3");
        QCOMPARE(three.problem() + three.fault(), "");
        QCOMPARE(three.array("t").extents, Extents{3});
        QVERIFY(!three.array("t").isResult);

        const Staged two(blur, fused + "fold t 2");
        const Witness witness = two.scheduled.steps.back().witness.value();
        QCOMPARE(witness.kind, Witness::Kind::Anti);
        QCOMPARE(witness.element, Extents{0});
        QCOMPARE(witness.source.iteration, Extents{0});
        QCOMPARE(witness.sink.iteration, Extents{2});
        QVERIFY(Staged(blur, fused + "force fold t 2").fault().startsWith("o differs"));
    }

    void recomputesHalosOrSlides()
    {
        const std::string blur =
            "int a[22], t[22], o[20]; for (y = 0; y < 22; y++) t[y] = 2 * a[y];"
            "for (v = 0; v < 20; v++) o[v] = t[v] + t[v + 1] + t[v + 2];";
        const Staged tiles(blur, "split v 8 vo vi\ncompute_at t vo\nparallel vo");
        QCOMPARE(tiles.problem() + tiles.fault(), "");
        QCOMPARE(tiles.runsOf("S1"), 10 + 10 + 6);
        QCOMPARE(tiles.array("t_tile").extents, Extents{10});

        const Staged window(blur, "slide t along v");
        QCOMPARE(window.problem() + window.fault(), "");
        QCOMPARE(window.runsOf("S1"), 22);
        QCOMPARE(window.array("t_window").extents, Extents{3});
    }

    void prefetchesEachLineOnce()
    {
        const Staged staged(
            "float A[6][40], s; for (i = 0; i < 6; i++) for (j = 0; j < 40; j++) s += A[i][j];",
            "prefetch A at i ahead 2",
            {"cpu", Cpu{.levels = {{.sizeBytes = 1024, .lineBytes = 64}}}});
        QCOMPARE(staged.problem() + staged.fault(), "");
        QCOMPARE(staged.runsOf("prefetch_A"), 4 * 3); // rows 2 to 5, at columns 0, 16 and 32
    }

    void doubleBufferLoadsEachTileOnce()
    {
        const Staged staged("int a[21], o[21]; for (i = 0; i < 21; i++) o[i] = a[i];",
                            "split i 8 io ii\nstage a at io\ndouble_buffer a");
        QCOMPARE(staged.problem() + staged.fault(), "");
        QCOMPARE(staged.array("a_tile").extents, (Extents{2, 8}));
        QCOMPARE(staged.runsOf("load_a_first"), 8);
        QCOMPARE(staged.runsOf("load_a"), 13);
    }

    void anAtomicSumStillWidensItsUnsignedTerms()
    {
        for (const std::string update : {"s = s - u[i]", "s = s + i - u[i]"}) {
            const Staged staged("unsigned u[9]; long s; for (i = 0; i < 9; i++) " + update + ";",
                                "atomic S1\nparallel i");
            QCOMPARE(staged.problem() + staged.fault(), "");
        }
    }

    void reductionsRunInParallel_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::newRow("atomic") << "atomic S1\nparallel io";
        QTest::newRow("atomic, by array") << "atomic s\nparallel io";
        QTest::newRow("one atomic a tile") << "atomic S1\nparallel io\nstage s at io in register";
        QTest::newRow("partial sums") << "partial s over io\nparallel io";
        QTest::newRow("one sum a lane") << "partial s over ii at root\nvectorize ii";
    }

    void reductionsRunInParallel()
    {
        QFETCH(QString, steps);
        for (const std::string update : {"s += a[i]", "s = s - a[i] + 2", "s = a[i] + s"}) {
            const Staged staged("int a[21], s; for (i = 0; i < 21; i++) " + update + ";",
                                "split i 8 io ii\n" + steps.toStdString());
            QCOMPARE(staged.problem() + staged.fault(), "");
        }
    }
};

TILESCOPE_TEST(StageTest)
#include "stage_test.moc"
