#include "tests/schedule/storage_support.h"

#include <fmt/format.h>
#include <random>

using namespace tilescope;

namespace {

QString productOf(const char* factor, const char* sum, int rows, int columns, int depth)
{
    return QString::fromStdString(
        fmt::format("{0} A[{2}][{4}], B[{4}][{3}]; {1} C[{2}][{3}]; for (i = 0; i < {2}; i++) for "
                    "(j = 0; j < {3}; j++)"
                    "for (k = 0; k < {4}; k++) C[i][j] += A[i][k] * B[k][j];",
                    factor, sum, rows, columns, depth));
}

const QString kPacked =
    "tile i j k by 4 4 4\nreorder ki ii ji\nstage C at jo in register\nstage A B at ko\n";
const QString kBlocks = "bind io block.y\nbind jo block.x\n";
const QString kShared =
    "tile i j k by 4 8 4\n" + kBlocks +
    "bind ii thread.y\nbind ji thread.x\nstage C at jo in register\nstage A B at ko in shared\n";
const QString kOneWarp = "tile i j k by 16 16 16\n" + kBlocks;

Staged stagedBy(const QString& program, const QString& schedule)
{
    return {program.toStdString(), schedule.toStdString(),
            schedule.contains("bind") ? anyGpu() : Machine{"cpu", Cpu{}}};
}

} // namespace

class SpeedStepsTest : public QObject {
    Q_OBJECT
private slots:
    void roundUpRunsWholeTiles()
    {
        // 5 x 6 x 7 becomes 8 x 8 x 8.
        const Staged staged =
            stagedBy(productOf("float", "float", 5, 6, 7), kPacked + "round_up ii ji ki");
        QCOMPARE(staged.problem(), "");
        QCOMPARE(staged.runsOf("S1"), 512);
        QCOMPARE(staged.runsOf("store_C"), 30);
        QCOMPARE(staged.fault(), "");
    }

    void roundUpLeavesWholeTilesAlone()
    {
        const QString program = productOf("float", "float", 8, 8, 8);
        QCOMPARE(stagedBy(program, kPacked + "round_up inside ko").text(),
                 stagedBy(program, kPacked).text());
    }

    void widenGivesAThreadFourNeighbours()
    {
        // A's tile of 4 x 4 takes 4 threads, and B's of 4 x 8 takes 8.
        const Staged staged = stagedBy(productOf("float", "float", 8, 8, 8), kShared + "widen A B");
        QCOMPARE(staged.problem(), "");
        QVERIFY(staged.text().contains("awv < 4") && staged.text().contains("aw_tx + 8*aw_ty < 4"));
        QCOMPARE(staged.runsOf("load_A"), 2 * 2 * 16);
        QCOMPARE(staged.fault(), "");
    }

    void aPipelineKeepsARingAndOneBarrier()
    {
        const Staged staged =
            stagedBy(productOf("float", "float", 4, 8, 18), kShared + "pipeline A B by 3");
        QCOMPARE(staged.problem(), "");
        QCOMPARE(staged.array("A_shared").extents, (std::vector<std::int64_t>{3, 4, 4}));
        QCOMPARE(staged.runsOf("load_A"), 4 * (18 - 8));
        QCOMPARE(staged.barriers(), 2); // One before the loop, and one in it.
        QVERIFY(staged.text().contains("ahead(2)"));
        QCOMPARE(staged.fault(), "");
    }

    void aWarpSharesItsSumsAsTheHardwareDoes()
    {
        const Staged staged = stagedBy(productOf("half", "float", 18, 20, 17),
                                       kOneWarp + "tensorize ii ji ki\nstage C at jo in register");
        QCOMPARE(staged.problem(), "");
        // 8 x 4 lanes, each with 2 x 2 pairs.
        QCOMPARE(staged.array("C_reg").extents, (std::vector<std::int64_t>{8, 4, 2, 2, 2}));
        QCOMPARE(staged.runsOf("S1"), 18 * 20 * 17);
        QCOMPARE(staged.fault(), "");
    }

    void randomOrdersKeepTheResults()
    {
        std::mt19937 random(7);
        for (int round = 0; round < 14; ++round) {
            const auto size = [&] { return 3 + static_cast<int>(random() % 9); };
            QStringList steps{"round_up ii",     "round_up ji",    "round_up ki",
                              "widen A",         "widen B",        "layout A_shared 1 0",
                              "double_buffer A", "pipeline B by 3"};
            std::ranges::shuffle(steps, random);
            const QString schedule =
                (round % 2 == 0 ? kShared : kPacked) + steps.mid(0, 5).join('\n');
            const QString program = productOf("int", "int", size(), size(), size());
            const QString fault = stagedBy(program, schedule).fault();
            QVERIFY2(fault.isEmpty(), qPrintable(program + '\n' + schedule + '\n' + fault));
        }
    }

    void saysWhyNot_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("schedule");
        QTest::addColumn<QString>("reason");
        const QString floats = productOf("float", "float", 6, 10, 6);
        const QString halves = productOf("half", "float", 32, 32, 32);
        const QString bytes = productOf("char", "int", 4, 8, 8);
        const auto row = [](const char* name, const QString& program, const QString& schedule,
                            const char* reason) {
            QTest::newRow(name) << program << schedule << reason;
        };
        row("no buffer", floats, "split i 4\nround_up ii", "would leave C");
        row("padding that is added", "float x[6], s; for (i = 0; i < 6; i++) s += x[i] + 1;",
            "split i 4\nstage x at io\nround_up ii", "would change s");
        row("real elements", "int x[8]; for (i = 0; i < 6; i++) x[i] = 1;",
            "split i 4\nround_up ii", "would change x");
        row("zero times an unknown",
            "float x[6], y[8], s; for (i = 0; i < 6; i++) s += x[i] * y[i];",
            "split i 4\nstage x at io\nround_up ii", "would change s");
        row("division by padding", "int x[6], y[6]; for (i = 0; i < 6; i++) y[i] = 7 / x[i];",
            "split i 4\nstage x y at io\nround_up ii", "cannot run on padding");
        row("a triangle",
            "int x[6][6]; for (i = 0; i < 6; i++) for (j = i; j < 6; j++) x[i][j] = 1;",
            "round_up j", "count up from 0");
        row("nothing staged", floats, "widen A", "no copies to widen");
        row("odd rows", productOf("float", "float", 4, 8, 3), kShared + "widen A", "pieces of 4");
        row("a pipeline on a CPU", floats, kPacked + "pipeline A by 3",
            "Only a GPU's shared memory");
        row("a tile that is written two ahead",
            "float x[2][64]; for (b = 0; b < 2; b++) for (n = 0; n < 6; n++) for (t = 0; t < 8; "
            "t++) x[b][8 * n + 16 + t] = x[b][8 * n + t];",
            "bind b block.x\nbind t thread.x\nstage x at n in shared\npipeline x by 3",
            "would be loaded before");
        row("floats on tensor cores", productOf("float", "float", 32, 32, 32),
            kOneWarp + "tensorize ii ji ki", "Here float times float");
        row("a small tile", halves, "tile i j k by 8 16 16\n" + kBlocks + "tensorize ii ji ki",
            "this one is 8 x 16 x 16");
        row("not the innermost loops", halves, kOneWarp + "tensorize ko ii ji", "innermost loops");
        row("lanes that are taken", productOf("half", "float", 32, 32, 32),
            "tile i j k by 16 16 16\nbind io block.x\nbind jo thread.z\ntensorize ii ji ki",
            "all 32 lanes");
        row("a later step that breaks it", halves, kOneWarp + "tensorize ii ji ki\nreorder jin iim",
            "as tensorize made them");
        row("a long dot product", bytes, "tensorize j k", "four products at a time");
        row("bytes apart", bytes, "split k 4\nreorder ko j\ntensorize j ki", "four bytes of B");
        row("floats in a dot product", floats, "split k 4\nreorder ko j\ntensorize j ki",
            "multiplies bytes");
        row("a constant that is written", floats, kShared + "place C in constant", "they write C");
        row("too many constants", productOf("float", "float", 4, 4096, 8),
            kShared + "place B in constant", "128 KiB of constant memory");
        row("a texture on a CPU", floats, "place A in texture", "Only a GPU");
    }
    void saysWhyNot()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        QFETCH(QString, reason);
        const QString problem = stagedBy(program, schedule).problem();
        QVERIFY2(problem.contains(reason), qPrintable(problem));
    }
};

TILESCOPE_TEST(SpeedStepsTest)
#include "speed_steps_test.moc"
