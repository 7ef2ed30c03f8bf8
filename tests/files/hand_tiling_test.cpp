#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/ir/walk.h"
#include "core/model/cpu/playback/tile_fit.h"
#include "core/search/sweep.h"
#include "tests/files/figures.h"
#include "tests/files/support.h"

using namespace tilescope;

namespace {

/// On the cache of `kSmallTranspose`, with N = 8 and T = 2.
Study handTiledStudy(const std::string& loops)
{
    Experiment experiment = must(parseExperiment(kSmallTranspose));
    experiment.program = "float A[N][N], B[N][N], X[N * N], Y[N * N];\n" + loops;
    return must(prepareStudy(experiment, Scale::Watched));
}

const std::string kSteppedTiles = "for (ii = 0; ii < N; ii += T) for (jj = 0; jj < N; jj += T)\n"
                                  "  for (i = ii; i < min(ii + T, N); i++) for (j = jj; j < jj + T "
                                  "&& j < N; j++) B[j][i] = A[i][j];";
const std::string kNumberedTiles =
    "for (io = 0; io < N / T; io++) for (jo = 0; jo < N / T; jo++) for (ii = 0; ii < T; ii++) for "
    "(ji = 0; ji < T; ji++)\n"
    "  Y[(jo * T + ji) * N + io * T + ii] = X[(io * T + ii) * N + jo * T + ji];";

} // namespace

class HandTilingTest : public QObject {
    Q_OBJECT
private slots:
    void tileLoops_data()
    {
        QTest::addColumn<QString>("loops");
        QTest::addColumn<QString>("tileLoops");
        QTest::addColumn<QString>("parameters");
        QTest::newRow("stepped") << QString::fromStdString(kSteppedTiles) << "ii jj" << "T";
        QTest::newRow("numbered, on flat arrays")
            << QString::fromStdString(kNumberedTiles) << "io jo" << "T";
        QTest::newRow("offsets") << "for (ii = 0; ii < N; ii += T) for (j = 0; j < N; j++) for (i "
                                    "= 0; i < T; i++) B[j][ii + i] = A[ii + i][j];"
                                 << "ii" << "T";
        QTest::newRow("bounds from the tile's number")
            << "for (b = 0; b < N / T; b++) for (j = 0; j < N; j++) for (i = b * T; i < (b + 1) * "
               "T; i++) B[j][i] = A[i][j];"
            << "b" << "T";
        QTest::newRow("a row written out")
            << "for (i = 0; i < N; i += 4) for (j = 0; j < N; j += 2) for (k = i; k < i + 4; k++) "
               "{ B[j][k] = A[k][j]; B[j + 1][k] = A[k][j + 1]; }"
            << "i j" << "";
        QTest::newRow("rows of a flat matrix")
            << "for (i = 0; i < N; i++) for (j = 0; j < N; j++) Y[i * N + j] = X[i * N + j];" << ""
            << "";
        QTest::newRow("flat transpose")
            << "for (i = 0; i < N; i++) for (j = 0; j < N; j++) Y[j * N + i] = X[i * N + j];" << ""
            << "";
        QTest::newRow("triangle")
            << "for (i = 0; i < N; i++) for (j = i; j < N; j++) B[j][i] = A[i][j];" << "" << "";
        QTest::newRow("sliding window")
            << "for (i = 0; i < N; i++) for (k = i; k < i + T; k++) Y[i] += X[k];" << "" << "";
    }

    void tileLoops()
    {
        QFETCH(QString, loops);
        const Study study = handTiledStudy(loops.toStdString());
        QStringList marked;
        forEach<Loop>(study.original->body, [&](const Loop& loop) {
            if (loop.countsTiles)
                marked << QString::fromStdString(loop.name);
        });
        QTEST(marked.join(' '), "tileLoops");
        QTEST(QString::fromStdString(joined(study.tileParameters, " ")), "parameters");
    }

    void theGaugeAndTheCurveAreThoseOfTheSchedule()
    {
        const Study study = handTiledStudy(kSteppedTiles);
        // A tile of 2 x 2 touches two lines of each array.
        QCOMPARE(tileFit(study.nest(), *study.machine.as<Cpu>()).value().levels[0].lines, 4);
        QCOMPARE(parametersText(sizeParameters(study)), "N = 8");
        const auto curveOf = [](const Study& own) {
            return figureNamed("by-tile-size", own).series.front();
        };
        const Series byHand = curveOf(study);
        const Series scheduled = curveOf(studyOfText(kTiledTranspose));
        QCOMPARE(byHand.x, scheduled.x);
        QCOMPARE(byHand.y, scheduled.y);
    }

    void aTileSizeThatSkipsWorkIsNoPointOfASweep()
    {
        const Sweep sweep = must(runSweep(handTiledStudy(kNumberedTiles).experiment,
                                          {{"T", {3, 4}}}, predictedCost(Effort::Exact), {}));
        VERIFY_CONTAINS(QString::fromStdString(sweep.points[0].problem.value().text()),
                        "computes other results");
        QVERIFY(!sweep.points[1].problem);
    }
};

TILESCOPE_TEST(HandTilingTest)
#include "hand_tiling_test.moc"
