#include "core/figures/catalogue.h"
#include "core/search/sweep.h"
#include "tests/files/support.h"

#include <future>
#include <latch>

using namespace tilescope;

namespace {

auto constantResult(int value)
{
    return [value](const Progress&) { return Result<int>(value); };
}

/// Counts a latch down at its first report, which shows that its asker has begun to wait.
Progress reportingTo(std::latch& waiting)
{
    return Progress([&waiting, isFirst = true](double) mutable {
        if (std::exchange(isFirst, false))
            waiting.count_down();
        return true;
    });
}

Study studySharing(const std::string& text, const Study& earlier)
{
    return must(
        prepareStudy(must(parseExperiment(text)), Scale::Watched, {.results = earlier.results}));
}

double firstScoreOf(const Study& study)
{
    return must(predictedScores(study, Effort::Exact)).front().value;
}

} // namespace

class ResultCacheTest : public QObject {
    Q_OBJECT
private slots:
    void keysAndTypesAreKeptApart()
    {
        ResultCache cache;
        QCOMPARE(must(cache.get<int>(1, {}, constantResult(10))), 10);
        QCOMPARE(must(cache.get<int>(2, {}, constantResult(20))), 20);
        QCOMPARE(must(cache.get<int>(1, {}, constantResult(30))), 10);
        QVERIFY(!cache.find<double>(1));
        QCOMPARE(cache.computationCount(), 2);
    }

    void dropsTheLeastRecentlyUsed()
    {
        ResultCache cache;
        for (int key = 0; key <= int{ResultCache::kMostEntriesOfAType}; ++key) {
            must(cache.get<int>(key, {}, constantResult(key)));
            QCOMPARE(cache.find<int>(0), 0);
        }
        QVERIFY(!cache.find<int>(1));
        QCOMPARE(cache.find<int>(2), 2);
    }

    void laterAskersWaitForTheFirst()
    {
        constexpr int kAskers = 4;
        ResultCache cache;
        std::latch waiting(kAskers - 1);
        const auto ask = [&] {
            return cache.get<int>(1, reportingTo(waiting), [&](const Progress&) {
                waiting.wait();
                return Result<int>(7);
            });
        };
        std::array<std::future<Result<int>>, kAskers> answers;
        for (auto& answer : answers)
            answer = std::async(std::launch::async, ask);
        for (auto& answer : answers)
            QCOMPARE(must(answer.get()), 7);
        QCOMPARE(cache.computationCount(), 1);
    }

    void aWaiterOutlivesACancelledComputation()
    {
        ResultCache cache;
        std::latch waiting(1);
        std::future<Result<int>> second;
        const Result<int> first = cache.get<int>(1, {}, [&](const Progress&) -> Result<int> {
            second = std::async(std::launch::async, [&] {
                return cache.get<int>(1, reportingTo(waiting), constantResult(7));
            });
            waiting.wait();
            return cancelled();
        });
        QVERIFY(!first);
        QCOMPARE(must(second.get()), 7);
        QCOMPARE(cache.find<int>(1), 7);
    }

    void aCancelledWaiterLeavesTheComputationAlone()
    {
        ResultCache cache;
        Result<int> second;
        const Result<int> first = cache.get<int>(1, {}, [&](const Progress&) {
            second = cache.get<int>(1, Progress([](double) { return false; }), constantResult(8));
            return Result<int>(7);
        });
        QCOMPARE(errorOf(second), "Cancelled.");
        QCOMPARE(must(first), 7);
        QCOMPARE(cache.find<int>(1), 7);
    }

    void aPausedComputationIsTakenOver()
    {
        ResultCache cache;
        Result<int> second;
        // The first asker stays paused until the second has its answer.
        const Progress pausing([&](double) {
            second = cache.get<int>(1, {}, constantResult(7));
            return true;
        });
        const Result<int> first = cache.get<int>(1, pausing, [](const Progress& progress) {
            return Result<int>(progress.proceed() ? 7 : 0);
        });
        QCOMPARE(must(first), 7);
        QCOMPARE(must(second), 7);
    }

    void stoppedOrThrowingWorkIsNotKept()
    {
        ResultCache cache;
        const auto partial = [](const Progress& progress) {
            return Result<int>(progress.proceed() ? 7 : 3);
        };
        QCOMPARE(must(cache.get<int>(1, Progress([](double) { return false; }), partial)), 3);
        const auto throwing = [](const Progress&) -> Result<int> { throw std::bad_alloc(); };
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, must(cache.get<int>(1, {}, throwing)));
        QCOMPARE(must(cache.get<int>(1, {}, partial)), 7);
    }

    void oneSimulationServesEveryReader()
    {
        const Study study = studyOfText(kTiledTranspose);
        // A lesson's question comes first, since only it needs the causes of misses.
        QCOMPARE(findMetric(must(study.model()->metrics({})), "L1.A.misses")->value, 24);
        for (const char* name : {"misses-over-time", "misses-by-cause", "misses-by-reference"})
            must(makeFigure(*findFigure(name), {study, {}, Effort::BestKnown}));
        must(must(study.model()->playback())->timeline({}));
        QCOMPARE(firstScoreOf(study), 56);
        must(runSweep(study.experiment, {{"T", {2}}}, predictedCost(Effort::Exact),
                      {.results = study.results}));
        QCOMPARE(study.results->computationCount(), 1);
    }

    void anExactEstimateIsNotCountedAgain_data()
    {
        QTest::addColumn<QString>("machine");
        QTest::newRow("CPU") << "desktop";
        QTest::newRow("GPU") << "h100";
        QTest::newRow("accelerator") << "eyeriss";
    }

    void anExactEstimateIsNotCountedAgain()
    {
        QFETCH(QString, machine);
        Experiment experiment = must(parseExperiment(kSmallTranspose));
        experiment.machine = must(chooseMachine(machine.toStdString()));
        const Study study = must(prepareStudy(experiment, Scale::Watched));
        must(predictedScores(study, Effort::Estimate));
        must(predictedScores(study, Effort::Exact));
        QCOMPARE(study.results->computationCount(), 1);
    }

    void anEstimateIsTheSameAfterAnExactCount()
    {
        const Study study = studyOfText(withChange(kSmallTranspose, "N: 8", "N: 4096"));
        const auto sourceAt = [&](Effort effort) {
            return must(predictedScores(study, effort)).front().source;
        };
        QCOMPARE(sourceAt(Effort::Exact), Source::Simulated);
        QCOMPARE(sourceAt(Effort::BestKnown), Source::Simulated);
        QCOMPARE(study.results->computationCount(), 1);
        sourceAt(Effort::Estimate);
        QCOMPARE(study.results->computationCount(), 2);
    }

    void onlyAChangedRunIsCountedAgain_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<int>("computations");
        QTest::newRow("title") << "title: Transpose" << "title: Other" << 1;
        QTest::newRow("comment") << "  float A" << "  // moves each line\n  float  A" << 1;
        QTest::newRow("same size, spelled out") << "by T" << "by 2" << 1;
        QTest::newRow("tile size") << "T: 2" << "T: 4" << 2;
        QTest::newRow("subscript") << "= A[i][j]" << "= A[j][i]" << 2;
        QTest::newRow("element type") << "float A" << "double A" << 2;
        QTest::newRow("cache size") << "size: 64" << "size: 128" << 2;
        QTest::newRow("inputs") << "real:" << "inputs: sorted\nreal:" << 2;
    }

    void onlyAChangedRunIsCountedAgain()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(int, computations);
        const Study first = studyOfText(kTiledTranspose);
        QCOMPARE(firstScoreOf(first), 56);
        const std::string edited =
            withChange(kTiledTranspose, from.toStdString(), to.toStdString());
        QCOMPARE(firstScoreOf(studySharing(edited, first)), firstScoreOf(studyOfText(edited)));
        QCOMPARE(firstScoreOf(studySharing(kTiledTranspose, first)), 56);
        QCOMPARE(first.results->computationCount(), computations);
    }
};

TILESCOPE_TEST(ResultCacheTest)
#include "result_cache_test.moc"
