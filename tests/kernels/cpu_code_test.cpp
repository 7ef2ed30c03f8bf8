#include "tests/kernels/variant.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

std::string randomCpuSchedule(std::mt19937& random)
{
    const std::array sizes{randomFrom(random, 2, 7), randomFrom(random, 3, 20)};
    std::string schedule = fmt::format("tile i j by {} {}\n", sizes[0], sizes[1]);
    for (const char* step :
         {"reorder k ji", "reorder jo io", "reverse ii", "layout B 1 0", "pad C 3", "stage A at jo",
          "stage C at jo in register", "unroll ii", "vectorize ji", "vectorize ji", "parallel io"})
        if (random() % 5 < 2)
            schedule += std::string(step) + "\n";
    return schedule;
}

} // namespace

class CpuCodeTest : public QObject {
    Q_OBJECT
private slots:
    void computesWhatTheInterpreterDoes_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("schedule");
        QTest::newRow("register tiles with short edges")
            << matmulOf("float", 37).c_str()
            << "tile i j by 4 16\nreorder k ii ji\nstage C at jo in register\nstage B at jo\n"
               "vectorize ji\nparallel io";
        QTest::newRow("padded panels")
            << matmulOf("double", 21).c_str()
            << "tile i j k by 4 8 16\nreorder ki ii ji\nvectorize ji\nstage C at ko in register\n"
               "stage A B at ko\nround_up inside ko";
        // Inputs are from 1 to 7, so the first loop makes bytes of either sign.
        for (const auto& [left, right] :
             {std::pair("uint8_t", "int8_t"), std::pair("int8_t", "int8_t"),
              std::pair("uint8_t", "uint8_t")})
            QTest::addRow("dot products of %s and %s", left, right)
                << QString(
                       "%1 x[12]; %2 B[23][12]; int y[23]; for (n = 0; n < 12; n++) { x[n] *= 37;"
                       "for (m = 0; m < 23; m++) B[m][n] *= 35; }"
                       "for (j = 0; j < 23; j++) for (k = 0; k < 12; k++) y[j] += x[k] * B[j][k];")
                       .arg(left, right)
                << "split k 4\nreorder ko j\nstage B at ko\ntensorize j ki";
        QTest::newRow("halves summed in float")
            << "half h[37]; float s[37]; for (i = 0; i < 37; i++) s[i] += h[i] * h[i];"
            << "vectorize i";
        QTest::newRow("a sum in another order, with rounding")
            << "float x[500], s; for (i = 0; i < 500; i++) s += sqrtf(x[i]) / 3;"
            << "reverse i";
        QTest::newRow("structs stored field by field")
            << "struct { float x; double v; } p[21]; for (i = 0; i < 21; i++) p[i].x += p[i].v;"
            << "layout p 1 0\nvectorize i";
        QTest::newRow("half and int8")
            << "half h[19]; int8_t q[19]; for (i = 0; i < 19; i++) { h[i] *= 3; q[i] *= 50; }"
            << "vectorize i";
        QTest::newRow("atomic updates")
            << "int D[999], H[8]; for (i = 0; i < 999; i++) H[D[i]] += 1;"
            << "atomic S1\nparallel i";
        QTest::newRow("names that generated code uses")
            << "int ts_memory[9], lane[9], main[9];"
               "for (free = 0; free < 9; free++) main[free] = lane[8 - free] + ts_memory[free];"
            << "vectorize free";
    }
    void computesWhatTheInterpreterDoes()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        const Variant variant(program.toStdString(), schedule.toStdString());
        QCOMPARE(variant.skipped(), "");
        QCOMPARE(variant.faultIn(variant.run()), "");
    }

    /// With its usual flags, GCC 12 drops the call of this program's reference.
    void aFlatTransposeIsNotOptimisedAway()
    {
        const Variant variant("float A[800], B[800]; for (i = 0; i < 8; i++) for (j = 0; j < 100; "
                              "j++) B[i * 100 + j] = A[j * 8 + i];",
                              "vectorize j");
        const QString alone = variant.runAlone(SourceKind::C);
        QVERIFY2(alone.startsWith("0 Correct"), qPrintable(alone));
    }

    void randomSchedulesKeepEveryBit()
    {
        for (const int seed : seeds(8)) {
            std::mt19937 random(seed);
            const std::string program = randomProgram(random);
            const std::string schedule = randomCpuSchedule(random);
            const Variant variant(program, schedule);
            const QString fault = variant.faultIn(variant.run());
            QVERIFY2(fault.isEmpty(),
                     fmt::format("seed {}\n{}{}{}", seed, program, schedule, fault.toStdString())
                         .c_str());
        }
    }

    void onlyTheScheduleMakesVectors()
    {
        const std::string program = "float x[64], y[64]; for (i = 0; i < 64; i++) y[i] += x[i];";
        const QRegularExpression packedAdd(R"(addps|fadd\s+v)");
        QVERIFY(!Variant(program).source(SourceKind::Assembly).contains(packedAdd));
        QVERIFY(Variant(program, "vectorize i").source(SourceKind::Assembly).contains(packedAdd));
    }

    void onlyTilesThatFitTheRegistersAreUnrolled()
    {
        const auto isUnrolled = [](int rows, const char* more) {
            const std::string tile = fmt::format("tile i j by {} 32\nreorder k ii ji\n", rows);
            return Variant(matmulOf("float", 64), tile + more + "stage C at jo in register")
                .source(SourceKind::C)
                .contains(QRegularExpression(R"(unroll \d+\s+for \(long ii)"));
        };
        QVERIFY(isUnrolled(2, ""));
        QVERIFY(!isUnrolled(8, ""));
        QVERIFY(isUnrolled(8, "vectorize ji\n"));
    }

    void anEmittedProgramChecksItself()
    {
        const QString right = Variant(matmulOf("float", 21), "tile i j k by 4 16 4\nreorder ki ji\n"
                                                             "vectorize ji\nparallel io")
                                  .runAlone(SourceKind::C);
        QVERIFY2(right.startsWith("0 Correct"), qPrintable(right));
        const QString wrong =
            Variant("int a[9]; for (i = 1; i < 9; i++) a[i] += a[i - 1];", "force reverse i")
                .runAlone(SourceKind::C);
        // Only a[0] and a[1] stay right.
        QVERIFY2(wrong.startsWith("1 ") && wrong.contains("Wrong: 7 of 9"), qPrintable(wrong));
    }

    void cudaNeedsBoundLoops()
    {
        const Study study = Variant(matmulOf("float", 4)).study();
        QVERIFY(
            errorOf(sourceOf(*study.original, study.nest(), SourceKind::Cuda, SourceExtent::Kernel))
                .contains("No loop is bound"));
    }
};

TILESCOPE_TEST(CpuCodeTest)
#include "cpu_code_test.moc"
