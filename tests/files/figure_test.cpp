#include "core/base/csv.h"
#include "core/experiment/wording.h"
#include "tests/files/figures.h"
#include "tests/files/support.h"

#include <numeric>
#include <set>

using namespace tilescope;

namespace {

using Numbers = std::vector<double>;

QStringList categoriesAcross(const Figure& figure)
{
    QStringList names;
    for (const Message& category : figure.x.categories)
        names << QString::fromStdString(category.text());
    return names;
}

/// A run of `text` at its real scale, whose repeats took from half to twice `seconds`.
Trial trialTaking(const std::string& text, double seconds)
{
    return {std::make_shared<const Study>(studyOfText(text, Scale::Real)),
            {.verdict = Measurement::Verdict::Correct,
             .seconds = {seconds / 2, seconds, seconds * 2},
             .gflops = 8 / seconds}};
}

} // namespace

class FigureTest : public QObject {
    Q_OBJECT
private slots:
    void creditsOnlyTheStepsThatCouldHaveHelped()
    {
        const auto titleOf = [](const std::string& text) {
            return figureNamed("misses", studyOfText(text)).title.text();
        };
        QVERIFY(titleOf(kTiledTranspose + "  pad B 1\n").starts_with("The schedule"));
        QVERIFY(titleOf(kSmallTranspose + "schedule: pad B 1\n").starts_with("Padding"));
    }

    void comparesTheScheduleWithNone()
    {
        const Figure figure = figureNamed("misses", studyOfText(kTiledTranspose));
        QCOMPARE(figure.title.text(), "Tiling cuts misses by 30%"); // from 80 to 56
        QCOMPARE(figure.subtitle.text(), "L1 misses, N = 8");
        QCOMPARE(figure.source, Source::Simulated);
        QCOMPARE(categoriesAcross(figure), (QStringList{"Untiled", "T = 2"}));
        QCOMPARE(figure.series[0].y, (Numbers{16, 24}));
        QCOMPARE(figure.series[1].array, "B");
        QCOMPARE(figure.series[1].y, (Numbers{64, 32}));
    }

    void namesTheCulprit()
    {
        const Study study = studyOfText(kSmallTranspose);
        QCOMPARE(figureNamed("misses", study).title.text(), "B causes 80% of the L1 misses");
        const Figure figure = figureNamed("misses-by-reference", study);
        QCOMPARE(figure.title.text(), "B[j][i] causes 80% of the L1 misses");
        QCOMPARE(categoriesAcross(figure), (QStringList{"B[j][i]", "A[i][j]"}));
        QCOMPARE(figure.series[1].y, Numbers{16});
    }

    void splitsMissesByCause()
    {
        // The two arrays have 32 lines, and a fully associative cache has no conflicts.
        const Figure figure = figureNamed("misses-by-cause", studyOfText(kSmallTranspose));
        QCOMPARE(figure.title.text(), "60% of L1 misses are capacity misses");
        QCOMPARE(figure.series[0].y, Numbers{32});
        QCOMPARE(figure.series[1].y, Numbers{48});
        QCOMPARE(figure.series[2].y, Numbers{0});
    }

    void spreadsEveryMissOverTime()
    {
        const Figure figure = figureNamed("misses-over-time", studyOfText(kSmallTranspose));
        QVERIFY(figure.followsPlayback);
        QCOMPARE(figure.title.text(), "The L1 miss rate is 62%"); // 80 of 128, rounded to even
        const Series& b = figure.series[1];
        QCOMPARE(std::accumulate(b.y.begin(), b.y.end(), 0.0), 64);
        QVERIFY(b.x.back() < 128);
    }

    void drawsACurveOverTheTileSize()
    {
        const Figure figure = figureNamed("by-tile-size", studyOfText(kTiledTranspose));
        const Series& curve = figure.series[0];
        QCOMPARE(curve.x, (Numbers{1, 2, 3, 4, 5, 6, 7, 8}));
        QCOMPARE((Numbers{curve.y[0], curve.y[1], curve.y[7]}), (Numbers{80, 56, 80}));
        QCOMPARE(figure.parameter, "T");
        QCOMPARE(figure.currentX, 2);
    }

    void saysWhenItIsAnEstimate()
    {
        const Study study = studyOfText(withChange(kSmallTranspose, "N: 8", "N: 8192"));
        const Figure figure = figureNamed("misses", study, {}, Effort::Estimate);
        QCOMPARE(figure.source, Source::Estimated);
        QVERIFY(std::abs(figure.series[1].y[0] / (8192.0 * 8192) - 1) < 0.05);
    }

    void comparesMeasuredTileSizes()
    {
        const std::vector<Trial> trials{
            trialTaking(withChange(kTiledTranspose, "T: 8", "T: 16"), 2),
            trialTaking(kSmallTranspose, 4), trialTaking(kTiledTranspose, 1)};
        const Figure figure = figureNamed("speed", studyOfText(kTiledTranspose), trials);
        QCOMPARE(figure.title.text(), "On this CPU it runs 4× faster");
        QCOMPARE(figure.source, Source::Measured);
        QCOMPARE(categoriesAcross(figure), (QStringList{"none", "8", "16"}));
        QCOMPARE(figure.series[0].y, (Numbers{2, 8, 4}));
        QCOMPARE(figure.series[0].low, (Numbers{1, 4, 2}));
        QCOMPARE(figure.series[0].high, (Numbers{4, 16, 8}));
        QCOMPARE(figure.currentX, 1);
    }

    void labelsEachVariantByWhatItAdds()
    {
        const std::string unrolled = kTiledTranspose + "  unroll ji\n";
        std::vector<Trial> trials{trialTaking(kTiledTranspose, 2), trialTaking(unrolled, 1)};
        trials[1].measurement.verdict = Measurement::Verdict::Wrong;
        const Figure figure = figureNamed("speed", studyOfText(unrolled), trials);
        QCOMPARE(categoriesAcross(figure),
                 (QStringList{"tile i j by T", "Wrong result: + unroll ji"}));
        QCOMPARE(figure.title.text(), "It runs, and the result is wrong");
        QCOMPARE(figureNamed("speed", studyOfText(kSmallTranspose), trials).title.text(),
                 "This variant has not run yet");
    }

    void leavesOutTrialsOfAnotherProgram()
    {
        const std::vector<Trial> trials{
            trialTaking(withChange(kSmallTranspose, "B[j][i]", "B[i][j]"), 1)};
        QVERIFY(figureNamed("speed", studyOfText(kSmallTranspose), trials).series.empty());
    }

    void makesEveryFigureOfOddPrograms_data()
    {
        QTest::addColumn<QString>("program");
        QTest::newRow("no loop") << "float A[2]; A[0] = 1;";
        QTest::newRow("no array") << "float s = 0; for (int i = 0; i < N; i++) s += i;";
        QTest::newRow("no iteration") << "float A[N]; for (int i = 0; i < 0; i++) A[i] = 1;";
        QTest::newRow("data decides")
            << "int D[N]; float H[N]; for (int i = 0; i < N; i++) if (D[i] > 2) H[i] += 1;";
    }

    void makesEveryFigureOfOddPrograms()
    {
        QFETCH(QString, program);
        const Study study =
            studyOfText("params: {N: 8}\nmachine: desktop\nprogram: " + program.toStdString());
        for (const FigureKind* kind : figuresFor(study)) {
            const Figure figure = figureNamed(kind->name.c_str(), study);
            const QString title = QString::fromStdString(figure.title.text());
            QVERIFY2(!title.isEmpty() && !title.contains("nan") && !title.contains("inf"),
                     qPrintable(QString::fromStdString(kind->name) + ": " + title));
            for (const Series& series : figure.series)
                QCOMPARE(series.x.size(), series.y.size());
        }
    }

    void neverRoundsAShareUpToAll()
    {
        QCOMPARE(percentText(0.184), "18%");
        QCOMPARE(percentText(0.99999), "99.9%");
        QCOMPARE(percentText(1), "100%");
    }

    void givesEachFigureItsOwnName()
    {
        std::set<std::string> names;
        for (const FigureKind& kind : figureCatalogue())
            QVERIFY2(names.insert(kind.name).second, kind.name.c_str());
    }

    void writesARowForEachPoint()
    {
        QCOMPARE(csvOf(figureNamed("misses", studyOfText(kTiledTranspose))),
                 "series,level and variant,misses,source\n"
                 "A,Untiled,16,simulated\nA,T = 2,24,simulated\n"
                 "B,Untiled,64,simulated\nB,T = 2,32,simulated\n");
        const Figure spread{
            .source = Source::Measured,
            .series = {{.name = verbatim("s"), .x = {1}, .y = {2.5}, .low = {2}, .high = {3}}}};
        QCOMPARE(csvOf(spread), "series,x,y,low,high,source\ns,1,2.5,2,3,measured\n");
    }

    void keepsTextTextInASpreadsheet()
    {
        QCOMPARE(csvText("=SUM(A1)"), "'=SUM(A1)");
        QCOMPARE(csvText(" + unroll"), "' + unroll");
        QCOMPARE(csvText("a, \"b\"\n"), "\"a, \"\"b\"\"\n\"");
        QCOMPARE(csvText(""), "");
    }
};

TILESCOPE_TEST(FigureTest)
#include "figure_test.moc"
