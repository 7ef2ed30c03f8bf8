#include "core/search/speed/ladder.h"
#include "core/search/speed/precision.h"
#include "core/search/speed/scaling.h"
#include "core/search/tuner/tuner.h"
#include "kernels/runner/client/listing.h"
#include "tests/kernels/variant.h"

using namespace tilescope;

namespace {

const auto kQuietly = [](const auto&) {};

Bench realBench(int threads = 0)
{
    return benchFor({.threads = threads, .timesLibrary = false}, measure);
}

/// Stands in for the clock, whose answers no test may depend on.
Bench benchTaking(const std::function<double(const Study&, int)>& seconds, int threads = 1)
{
    return {{.threads = threads}, [seconds](const RunOptions& options) -> Measure {
                return [=](const Study& study, const Progress&) {
                    const double time = seconds(study, options.threads);
                    return Measurement{.verdict = Measurement::Verdict::Correct,
                                       .seconds = {time, time, time},
                                       .gflops = 1 / time,
                                       .threads = options.threads};
                };
            }};
}

QStringList titlesOf(const std::string& schedule)
{
    QStringList titles;
    for (const ScheduleVersion& version :
         versionsOf(Variant(matmulOf("float", 8), schedule).study()))
        titles << QString::fromStdString(version.title.text());
    return titles;
}

} // namespace

class SpeedTest : public QObject {
    Q_OBJECT
private slots:
    void rungsAreStepsOrParagraphs()
    {
        QCOMPARE(titlesOf("reorder k j\nvectorize j # wide\n"),
                 (QStringList{"No schedule", "reorder k j", "vectorize j"}));
        QCOMPARE(titlesOf("\n# Rows\nreorder k j\nvectorize j\n \nsplit i 2\nparallel io\n\n"),
                 (QStringList{"No schedule", "Rows", "split i 2 … parallel io"}));
        QCOMPARE(titlesOf("bind i block.x\nbind j thread.x\nunroll k"),
                 (QStringList{"bind i block.x … bind j thread.x", "unroll k"}));
    }

    void aLadderRunsEachRungAndNamesAWrongOne()
    {
        const Variant variant("int a[64]; for (i = 1; i < 64; i++) a[i] += a[i - 1];",
                              "unroll i 2\nforce reverse i");
        const Ladder ladder = must(benchmarkLadder(variant.study(), realBench(), kQuietly, {}));
        QCOMPARE(ladder.size(), 3U);
        QCOMPARE(ladder[1].measurement.value().verdict, Measurement::Verdict::Correct);
        QCOMPARE(ladder[1].traffic.at(0).value, 4); // 256 bytes, in lines of 64.
        QVERIFY(!ladder[2].measurement && ladder[2].problem);
        QCOMPARE(ladderFigures(ladder, variant.study())[0].series.at(0).x,
                 (std::vector<double>{0, 1}));
    }

    void amdahlIsCountedAndFitted()
    {
        // The serial loop makes 100 of the 400 accesses.
        const Variant variant("int a[100], b[300]; for (i = 0; i < 100; i++) a[i] = 1; for (j = 0; "
                              "j < 300; j++) b[j] = 2;",
                              "parallel j");
        const Bench bench =
            benchTaking([](const Study&, int threads) { return 0.1 + 0.9 / threads; }, 8);
        const Scaling scaling = must(measureScaling(variant.study(), bench, kQuietly, {}));
        QCOMPARE(scaling.countedSerialShare, 0.25);
        QCOMPARE(scaling.fittedSerialShare().value(), 0.1);
        QCOMPARE(scaling.runs.back().threads, 8);
        QCOMPARE(amdahl(0.25, 3), 2.0);
        QVERIFY(errorOf(measureScaling(Variant(kPrefixSum).study(), bench, kQuietly, {}))
                    .contains("No loop is shared"));
    }

    void narrowTypesSaveBytesAndLoseDigits()
    {
        const Variant variant("float x[512], A[512][32], y[32]; for (k = 0; k < 512; k++) for (j = "
                              "0; j < 32; j++) y[j] += x[k] * A[k][j];",
                              "vectorize j");
        const Precisions all = must(comparePrecisions(variant.study(), realBench(), kQuietly, {}));
        QCOMPARE(all.size(), 5U);
        QCOMPARE(all[2].bytes, 2 * 512 * 33 + 4 * 32);
        QCOMPARE(all[4].bytes, 512 * 33 + 4 * 32);
        // Rounding to steps of h errs by h / sqrt(12), beside values of 1 / sqrt(3), in two
        // factors.
        const double ofBytes = std::sqrt(2.0) / 127 / 2;
        QVERIFY(std::abs(all[4].relativeError / ofBytes - 1) < 0.4);
        // A float has 24 bits and a half 11. Sums in half round 512 times more.
        QVERIFY(all[1].relativeError > 1e-8 && all[1].relativeError < 2e-6);
        QVERIFY(all[2].relativeError > 1e-4 && all[2].relativeError < 5e-4);
        QVERIFY(all[3].relativeError > 4 * all[2].relativeError);
    }

    void everyProposalIsRight_data()
    {
        QTest::addColumn<QString>("program");
        QTest::newRow("transposed and flat")
            << "float A[323], B[399], C[21][17]; for (i = 0; i < 17; i++) for (j = 0; j < 21; j++)"
               "for (k = 0; k < 19; k++) C[j][i] += A[k * 17 + i] * B[j * 19 + k];";
        QTest::newRow("a running sum")
            << "double A[9][20], B[20][11], C[9][11]; for (i = 0; i < 9; i++) for (j = 0; j < 11; "
               "j++) {"
               "double s = 0; for (k = 0; k < 20; k++) s += A[i][k] * B[k][j]; C[i][j] = s; }";
        QTest::newRow("a recurrence") << "int a[12][12]; for (i = 1; i < 12; i++) for (j = 1; j < "
                                         "12; j++) a[i][j] += a[i - 1][j] + a[i][j - 1];";
    }
    void everyProposalIsRight()
    {
        QFETCH(QString, program);
        const Variant variant(program.toStdString());
        std::size_t runs = 0;
        const Tuning tuning = must(tune(
            variant.study(), realBench(2), 1000,
            [&](const Tuning& soFar) { runs = soFar.measured.size() + soFar.failed; },
            Progress([&](double) { return runs < 2; })));
        QCOMPARE(tuning.failed, 0);
        const Variant tuned(program.toStdString(), tuning.best()->schedule);
        QCOMPARE(tuned.skipped(), "");
        QCOMPARE(tuned.faultIn(tuned.run()), "");
    }

    void theTunerFollowsTheClockAndKeepsItsBestWhenStopped()
    {
        const Variant variant(matmulOf("float", 96));
        // Its first guess packs A.
        const Bench bench = benchTaking(
            [](const Study& study, int) { return study.nest().findArray("A_tile") ? 2.0 : 1.9; });
        bool isFound = false;
        const Tuning tuning = must(tune(
            variant.study(), bench, 1000,
            [&](const Tuning& soFar) { isFound = soFar.best()->measurement.seconds.median < 2; },
            Progress([&](double) { return !isFound; })));
        QCOMPARE(tuning.best()->measurement.seconds.median, 1.9);
        QVERIFY(tuning.proposed > std::ssize(tuning.measured));
    }

    void instructionsKnowTheirLoops()
    {
        const std::string source =
            "void f()\n{\n    for (long i = 0; i < 4; i++) {\n        for (; j + 3 < 9; j += 4) {\n"
            "            a += b;\n        }\n        c = a;\n    }\n}\n";
        const std::string linked =
            linkedToLoops("\t.file 1 \"k.c\"\n\t.loc 1 5 2\n\tadd\n.LVL1:\n\t.loc 1 99 1, "
                          "inlined_at 1 7 3\n\tmov\n"
                          "\t.section\t.debug_info\n\t.long 0\n",
                          source, false);
        QCOMPARE(QString::fromStdString(linked),
                 "\t# in i > j: a += b;\n\tadd\n\t# in i: c = a;\n\tmov\n");
        QCOMPARE(loopsOfLines(linked),
                 (std::vector<std::vector<std::string>>{{"i", "j"}, {"i", "j"}, {"i"}, {"i"}}));
        QVERIFY(Variant(matmulOf("float", 40))
                    .source(SourceKind::Assembly)
                    .contains("# in i > j > k: C[i][j] +="));
    }
};

TILESCOPE_TEST(SpeedTest)
#include "speed_test.moc"
