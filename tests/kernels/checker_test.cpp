#include "core/base/csv.h"
#include "core/experiment/outcome/report.h"
#include "core/ir/interpreter.h"
#include "core/search/speed/ladder.h"
#include "core/search/speed/precision.h"
#include "core/search/speed/scaling.h"
#include "core/search/tuner/tuner.h"
#include "tests/files/support.h"
#include "tests/kernels/variant.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

constexpr auto kCorrect = Measurement::Verdict::Correct;
constexpr auto kWrong = Measurement::Verdict::Wrong;
constexpr auto kUnverified = Measurement::Verdict::Unverified;
const RunOptions kOnRamp{.inputs = {Inputs::Kind::Ramp}, .timesLibrary = false};

QString wordsOf(const Message& message)
{
    return QString::fromStdString(message.text());
}

/// Runs one program, and checks it against another.
Measurement runAgainst(const std::string& reference, const std::string& kernel)
{
    return must(measure(*Variant(reference).study().original, Variant(kernel).study().nest(),
                        {.timesLibrary = false}));
}

/// Every run takes a second, and its result is unverified.
Bench unverifiedBench()
{
    return {{.threads = 2}, [](const RunOptions& options) -> Measure {
                return [options](const Study&, const Progress&) {
                    return Measurement{.verdict = kUnverified,
                                       .howChecked = verbatim("Not finite."),
                                       .seconds = {1, 1, 1},
                                       .gflops = 1,
                                       .threads = options.threads};
                };
            }};
}

} // namespace

class CheckerTest : public QObject {
    Q_OBJECT
private slots:
    void largeElementsHideNoWrongSmallOne()
    {
        // A[990] is 4 and A[991] is 5, so A[992] should be 4 + 5 + 6, and backwards it is 5 + 6.
        const Variant variant("float A[1000]; for (i = 0; i < 990; i++) A[i] = A[i] * 1e9f / 3;"
                              "for (i = 991; i < 1000; i++) A[i] = A[i - 1] + A[i];",
                              "force reverse S2.i");
        const Mismatch wrong = must(variant.run(kOnRamp)).mismatches.at(0);
        QCOMPARE(wrong.count, 8);
        QCOMPARE(wrong.elements.at(0).index, 992);
        QCOMPARE(wrong.elements.at(0).expected, 15);
        QCOMPARE(wrong.elements.at(0).actual, 11);
        VERIFY_CONTAINS(variant.runAlone(SourceKind::C), "Wrong: 8 of 1000");
    }

    void aSmallRoundedElementHasASmallTolerance()
    {
        const auto program = [](const char* divisor) {
            return fmt::format("double A[100]; for (i = 0; i < 100; i++)"
                               "A[i] = i < 99 ? A[i] * 1e30 / 3 : A[i] * 1e-30 / {};",
                               divisor);
        };
        const Mismatch wrong = runAgainst(program("3"), program("3.0000001")).mismatches.at(0);
        QCOMPARE(wrong.count, 1);
        QCOMPARE(wrong.elements.at(0).index, 99);
    }

    void oneMissingRoundedProductIsNeverCorrect()
    {
        const auto dot = [](int count) {
            return fmt::format("float x[4096], y[4096], s;"
                               "for (k = 0; k < {}; k++) s += 0.1f * x[k] * y[k];",
                               count);
        };
        QVERIFY(runAgainst(dot(4096), dot(4095)).verdict != kCorrect);
    }

    void legalRoundingIsNotWrong_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("schedule");
        QTest::addColumn<bool>("isCorrect");
        const QString lanes = "split i 8 io ii\npartial s over ii\nvectorize ii";
        QTest::newRow("a long sum of tenths")
            << "float x[1000000], s[1]; for (i = 0; i < 1000000; i++) s[0] += 0.1f * x[i];" << lanes
            << true;
        QTest::newRow("terms that cancel")
            << "float x[4096], s[1];"
               "for (i = 0; i < 4096; i++) s[0] += (1 - 2 * (i % 2)) * x[i] * 1e6f / 3;"
            << lanes << true;
        QTest::newRow("terms that cancel exactly only in order")
            << "float x[4096], s[1];"
               "for (i = 0; i < 4096; i++) s[0] += (1 - 2 * (i % 2)) * x[i / 2] * 1000003;"
            << lanes << false;
        QTest::newRow("a large last term")
            << "float x[1000], s[1]; for (i = 0; i < 1000; i++) s[0] += i < 999 ? x[i] : 1e9f;"
            << "reverse i" << true;
        QTest::newRow("sums in half")
            << "half x[256], s[1]; for (i = 0; i < 256; i++) s[0] += x[i] / 3;" << lanes << false;
        QTest::newRow("a difference of products, which may be fused")
            << "float a[999], b[999], c[999]; for (i = 0; i < 999; i++)"
               "c[i] = (a[i] / 3) * (b[i] / 7) - (a[i] / 7) * (b[i] / 3) + c[i] * (i % 2);"
            << "vectorize i" << true;
        QTest::newRow("a variance, and functions of it")
            << "double x[512], s[1], q[1], r[1];"
               "for (i = 0; i < 512; i++) { s[0] += x[i] / 3; q[0] += x[i] * x[i] / 9; }"
               "r[0] = exp(sqrt(q[0] / 512 - s[0] * s[0] / 512 / 512));"
            << "reverse i" << true;
        QTest::newRow("a test of a rounded sum")
            << "float x[64][32], y[64][32], s[64], t[64]; int same[64];"
               "for (k = 0; k < 64; k++) { s[k] = t[k] = 0;"
               "for (i = 0; i < 32; i++) s[k] += x[k][i] / 3;"
               "for (j = 0; j < 32; j++) t[k] += x[k][j] / 3;"
               "same[k] = s[k] == t[k]; }"
            << "reverse i" << false;
        QTest::newRow("structs, local arrays and chained assignments")
            << "struct P { float x; int n; double y; } p[40]; float s[1], u[40], v[40];"
               "for (i = 0; i < 40; i++) { float t[2]; t[0] = p[i].x / 3; t[1] = t[0] * t[0];"
               "u[i] = v[i] = t[1] > 1 && p[i].n > 2 ? t[1] : -t[0]; p[i].y += u[i]; s[0] += t[1]; "
               "}"
            << "reverse i" << true;
    }

    void legalRoundingIsNotWrong()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        QFETCH(bool, isCorrect);
        const Variant variant(program.toStdString(), schedule.toStdString());
        QCOMPARE(variant.skipped(), "");
        const Measurement run = must(variant.run());
        QVERIFY2(isCorrect ? run.verdict == kCorrect : run.verdict != kWrong,
                 qPrintable(wordsOf(run.howChecked)));
    }

    void aForcedRaceIsWrong_data()
    {
        QTest::addColumn<QString>("body");
        QTest::newRow("maximum") << "if (A[i] > m[0]) m[0] = A[i];";
        QTest::newRow("minimum") << "m[0] = fminf(m[0], A[i]);";
        QTest::newRow("argmax") << "if (A[i] > A[at[0]]) at[0] = i;";
        QTest::newRow("last match") << "if (A[i] == 3) at[0] = i;";
        QTest::newRow("sum") << "m[0] += A[i] / 3;";
        QTest::newRow("histogram") << "H[D[i]] += 1;";
        QTest::newRow("shift") << "A[i] = A[i + 1];";
    }

    /// One thread cannot race, so no luck is involved.
    void aForcedRaceIsWrong()
    {
        QFETCH(QString, body);
        const Variant variant("float A[501], m[1]; int at[1], D[500], H[16];"
                              "for (i = 0; i < 500; i++) " +
                                  body.toStdString(),
                              "force parallel i");
        const Measurement run = must(variant.run({.threads = 1}));
        QCOMPARE(run.verdict, kWrong);
        VERIFY_CONTAINS(wordsOf(run.howChecked), "as threads may");
    }

    void otherInputsShowWhatTheStatedOnesHide()
    {
        // Either way round, the ramp 1 to 7, 1 leaves b[0] at 1.
        const Variant variant("int a[8], b[1]; for (i = 0; i < 8; i++) b[0] = a[i];",
                              "force reverse i");
        const Measurement run = must(variant.run(kOnRamp));
        QCOMPARE(run.verdict, kWrong);
        VERIFY_CONTAINS(wordsOf(run.howChecked), "many distinct values");
        QCOMPARE(run.checksums.at("b"), 1);
        QCOMPARE(run.checksums.at("a"), 1 + 4 + 9 + 16 + 25 + 36 + 49 + 8);
    }

    void otherInputsStopNoProgramThatRuns()
    {
        // The divisor is 0 at 8, and the counter stays in B only while few elements pass.
        const Variant variant("int A[700], B[200], C[700], Q[700]; int k = 0;"
                              "for (i = 0; i < 700; i++) if (A[i] > 6) { B[k] = i; k += 1; }"
                              "for (j = 0; j < 700; j++) Q[j] = 100 / (8 - C[j]);",
                              "reverse j");
        QCOMPARE(variant.faultIn(variant.run()), "");
    }

    void aForcedStepThatShowsNoErrorIsUnverified()
    {
        const Variant variant("int a[64]; for (i = 1; i < 64; i++) a[i] += 0 * a[i - 1];",
                              "force reverse i");
        const Measurement run = must(variant.run());
        QCOMPARE(run.verdict, kUnverified);
        VERIFY_CONTAINS(wordsOf(run.howChecked), "a step is forced");
        QVERIFY(variant.runAlone(SourceKind::C).startsWith("1 Unverified"));
    }

    void theRealRunAndTheModelGatherAlike()
    {
        const std::string gather = "int D[3000], X[5000], Y[3000];"
                                   "for (i = 0; i < 3000; i++) Y[i] = X[D[i]] + D[i];";
        const Variant variant(gather, "split i 64 io ii\nstage D at io");
        QCOMPARE(variant.skipped(), "");
        const Result<Measurement> run = variant.run();
        QCOMPARE(variant.faultIn(run), "");
        // The mean of D is about 2,500, and the weights add up to 4,501,500.
        QVERIFY(std::abs(run->checksums.at("D") / 4501500 - 2500) < 100);
        Interpreter scheduled(variant.study().nest());
        must(scheduled.runToEnd());
        QVERIFY(std::ranges::max(scheduled.valuesOf(0)) > 4900);
        QVERIFY(variant.runAlone(SourceKind::C).startsWith("0 Correct"));
    }

    void withoutAScheduleNothingIsCalledCorrect()
    {
        const Variant plain(kPrefixSum);
        const Measurement run = must(plain.run());
        QCOMPARE(run.verdict, kCorrect);
        QVERIFY(wordsOf(verdictOf(run)).startsWith("Ran at"));
        VERIFY_CONTAINS(wordsOf(run.howChecked), "nothing to compare");
        QVERIFY(plain.runAlone(SourceKind::C).startsWith("0 Ran"));
        QVERIFY(wordsOf(verdictOf(must(Variant(kPrefixSum, "unroll i 2").run())))
                    .startsWith("Correct"));
    }

    void everySeriesOfRunsSaysWhatIsUnverified()
    {
        const Variant variant(matmulOf("float", 8), "parallel i");
        const Study& study = variant.study();
        const Bench bench = unverifiedBench();
        const auto quietly = [](const auto&) {};
        for (const std::vector<Figure>& figures :
             {ladderFigures(must(benchmarkLadder(study, bench, quietly, {})), study),
              scalingFigures(must(measureScaling(study, bench, quietly, {})), study),
              precisionFigures(must(comparePrecisions(study, bench, quietly, {})), study),
              tuningFigures({1, 0, {{"", must(bench.run(study, {}))}}}, study)}) {
            VERIFY_CONTAINS(wordsOf(figures.front().title), "(unverified)");
            VERIFY_CONTAINS(QString::fromStdString(csvOf(figures.front())), "unverified");
        }
    }

    void theTunerKeepsNoForcedSchedule()
    {
        const Variant variant("int a[64]; for (i = 1; i < 64; i++) a[i] += 0 * a[i - 1];",
                              "force reverse i");
        const Tuning tuning = must(tune(variant.study(), unverifiedBench(), 60, [](auto&) {}, {}));
        for (const TunedSchedule& each : tuning.measured)
            QVERIFY(each.schedule.find("force") == std::string::npos);
    }
};

TILESCOPE_TEST(CheckerTest)
#include "checker_test.moc"
