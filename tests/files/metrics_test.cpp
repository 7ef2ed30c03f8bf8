#include "core/search/sweep.h"
#include "tests/files/support.h"

using namespace tilescope;

class MetricsTest : public QObject {
    Q_OBJECT
private slots:
    void oneLineGivesEverySpelling()
    {
        Metrics metrics;
        const MetricScope level = MetricScope(metrics, Source::Estimated).under("L2", "levels/1");
        level.add("wait", 0.25, Metric::Unit::Seconds).asScore("L2_wait_ms", verbatim("wait"));
        level.notInJson().under("A").add("hits", 3);
        QCOMPARE(metrics[0].name, "L2.wait");
        QCOMPARE(metrics[0].jsonPath, "/levels/1/wait");
        QCOMPARE(metrics[0].source, Source::Estimated);
        QCOMPARE(metrics[1].name, "L2.A.hits");
        QCOMPARE(metrics[1].jsonPath, "");

        const Metrics scores = scoresOf(metrics);
        QCOMPARE(scores.size(), 1U);
        QCOMPARE(scores[0].name, "L2_wait_ms");
        QCOMPARE(scores[0].value, 250);
    }

    void sumsKeepEveryDigit()
    {
        constexpr std::int64_t kPastDoubles = (std::int64_t{1} << 60) + 1;
        Metrics metrics;
        MetricScope(metrics).add("accesses", kPastDoubles);
        MetricScope(metrics).add("accesses", 2);
        QCOMPARE(metrics.size(), 1U);
        QCOMPARE(metrics[0].count, kPastDoubles + 2);
    }

    void eachSaysItsUnitAndSource()
    {
        const Metrics metrics = must(studyOfText(kSmallTranspose).model()->metrics({}));
        const Metric& misses = *findMetric(metrics, "L1.misses");
        QCOMPARE(misses.value, 16 + 64);
        QCOMPARE(misses.unit, Metric::Unit::Misses);
        QCOMPARE(misses.source, Source::Simulated);
        // 128 accesses of 4 bytes.
        QCOMPARE(findMetric(metrics, "L1.served_bytes")->value, 512);
        QCOMPARE(findMetric(metrics, "predicted_seconds")->source, Source::Estimated);
    }

    void aSweepTakesAnyMetric()
    {
        const auto valueAt = [](const std::string& name) {
            const Sweep done = must(runSweep(must(parseExperiment(kTiledTranspose)), {{"T", {2}}},
                                             predictedCost(Effort::Exact, name)));
            const Metric* score = done.points[0].score(name);
            return score != nullptr ? score->value : -1;
        };
        QCOMPARE(valueAt("L1.B.misses"), 32);
        QCOMPARE(valueAt("L1.compulsory"), 16 + 16);
        QCOMPARE(valueAt("tile_lines"), 2 + 2);
        QCOMPARE(valueAt("L2.misses"), -1);
    }
};

TILESCOPE_TEST(MetricsTest)
#include "metrics_test.moc"
