#include "core/search/sweep.h"
#include "tests/files/support.h"

#include <cmath>

using namespace tilescope;

namespace {

using Values = std::vector<std::int64_t>;

/// Scores a study as 100 N + T.
Result<Metrics> digitsCost(const Study& study, const Progress& /*progress*/)
{
    const auto digits = 100 * *valueOf(study.parameters, "N") + *valueOf(study.parameters, "T");
    return Metrics{{"digits", msg("digits"), Source::Simulated, static_cast<double>(digits)}};
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT
private slots:
    void readsAnAxis()
    {
        const auto valuesIn = [&](const char* text) {
            return must(parseSweepAxis(text, m_study)).values;
        };
        QCOMPARE(valuesIn("T=8,2, 4,2"), (Values{2, 4, 8}));
        QCOMPARE(valuesIn("T = 1..4"), (Values{1, 2, 3, 4}));
        QCOMPARE(valuesIn("T=8..30+8"), (Values{8, 16, 24}));
        QCOMPARE(valuesIn("T=1,4..40x3"), (Values{1, 4, 12, 36}));
        QCOMPARE(valuesIn("T"), (Values{1, 2, 3, 4, 5, 6, 7, 8}));
        QCOMPARE(defaultAxis(studyOfText(kTiledTranspose, Scale::Real), "T").values,
                 (Values{4, 6, 8, 12, 16, 24, 32, 48, 64}));
        for (const std::string text : {"1..8", "8..32+8", "1, 2, 4, 8", "3"})
            QCOMPARE(valuesText(must(parseSweepAxis("T=" + text, m_study))), text);
        QCOMPARE(parametersToSweep(m_study), (std::vector<std::string>{"T", "N"}));
    }

    void refusesABadAxis()
    {
        VERIFY_CONTAINS(errorOf(parseSweepAxis("U=1", m_study)),
                        "The experiment has no parameter U.");
        for (const char* text :
             {"T=", "T=a", "T=8..2", "T=1..", "T=1..8+0", "T=0..8x2", "T=1..8x1", "T=1,,2"})
            VERIFY_CONTAINS(errorOf(parseSweepAxis(text, m_study)),
                            "is not a value or a rising range");
        VERIFY_CONTAINS(errorOf(parseSweepAxis("T=1..2000000000", m_study)),
                        "more values than the limit of 4,096");
    }

    void refusesABadSweep()
    {
        const auto errorWith = [&](const std::vector<SweepAxis>& axes) {
            return errorOf(runSweep(m_study.experiment, axes, digitsCost));
        };
        const SweepAxis t = must(parseSweepAxis("T=1..100", m_study));
        VERIFY_CONTAINS(errorWith({}), "one parameter or two");
        VERIFY_CONTAINS(errorWith({t, t}), "Both axes are T.");
        VERIFY_CONTAINS(errorWith({t, {"N", t.values}}), "10,000 points, and the limit is 4,096");
    }

    void predictsTrafficAndTime()
    {
        const Sweep done =
            must(runSweep(m_study.experiment, {{"T", {1, 2}}}, predictedCost(Effort::Exact)));
        QCOMPARE(done.points[0].score("L1_misses")->value, 80);
        QCOMPARE(done.points[1].score("L1_misses")->value, 56);
        QCOMPARE(done.points[1].score("L1_misses")->source, Source::Simulated);
        QCOMPARE(done.points[1].score("predicted_ms")->source, Source::Estimated);
        QCOMPARE(done.best("predicted_ms"), &done.points[1]);
        QCOMPARE(sweepFigure(done, "L1_misses", m_study).title.text(),
                 "T = 2 gives the fewest L1 misses");
    }

    void makesAHeatMapOfTwoParameters()
    {
        const Sweep done =
            must(runSweep(m_study.experiment, {{"T", {1, 2}}, {"N", {4, 6, 8}}}, digitsCost));
        const Figure figure = sweepFigure(done, "digits", m_study);
        QCOMPARE(figure.kind, Figure::Kind::Heat);
        QCOMPARE(figure.series[0].z, (std::vector<double>{401, 601, 801, 402, 602, 802}));
        QCOMPARE(figure.series[0].y, (std::vector<double>{0, 1, 2, 0, 1, 2}));
        QCOMPARE(figure.title.text(), "At N = 8, T = 1 is best");
        QCOMPARE(figure.currentX, 1);
        QCOMPARE(figure.currentY, 2);
    }

    void speaksOfWhatTheSweepChanges()
    {
        Sweep done{{{"T", {1, 2, 4}}}, {}};
        for (const auto& [tile, inner, outer] :
             {std::tuple(1, 2000., 90.), {2, 1010., 9.}, {4, 1000., 50.}})
            done.points.push_back(
                {{{"T", tile}},
                 {{.name = "L1_misses", .value = inner, .unit = Metric::Unit::Misses},
                  {.name = "L2_misses", .value = outer, .unit = Metric::Unit::Misses}}});
        QCOMPARE(done.defaultScore(), "L2_misses");
        QCOMPARE(sweepFigure(done, "L1_misses", m_study).title.text(),
                 "T = 2 is about as good as any");
    }

    void variesTheScaleThatItIsGiven()
    {
        const Sweep done =
            must(runSweep(m_study.experiment, {{"T", {3}}}, digitsCost, {.scale = Scale::Real}));
        QCOMPARE(done.points[0].scores[0].value, 6403);
    }

    void goesOnPastAPointThatFails()
    {
        const Sweep done = must(runSweep(m_study.experiment, {{"T", {0, 2}}}, digitsCost));
        QVERIFY(done.points[0].problem);
        const Series series = sweepFigure(done, "digits", m_study).series[0];
        QVERIFY(std::isnan(series.y[0]));
        QCOMPARE(series.labels[0].text(), done.points[0].problem->message.text());
        const QStringList rows = QString::fromStdString(csvOf(done)).split('\n');
        QCOMPARE(rows[0], "T,digits,digits_source,problem");
        QVERIFY(rows[1].startsWith("0,,,") && rows[1].size() > 4);
        QCOMPARE(rows[2], "2,802,simulated,");
    }

    void provesEachPoint()
    {
        // Iterations 4 apart depend on each other, so only tiles up to 4 are parallel.
        const Study study =
            studyOfText("params: {N: 16, T: 2}\nmachine: toy-cache\n"
                        "program: float A[N + 4]; for (int i = 0; i < N; i++) A[i + 4] = A[i];\n"
                        "schedule: [split i T io ii, parallel ii]");
        const Sweep done = must(runSweep(study.experiment, {{"T", {4, 5}}}, digitsCost));
        QVERIFY(!done.points[0].problem);
        QCOMPARE(done.points[1].problem.value().kind, Diagnostic::Kind::Refusal);
    }

    void keepsTheSpreadOfAMeasurementAndDropsAWrongOne()
    {
        const Measure measure = [](const Study& study, const Progress&) -> Result<Measurement> {
            const auto tile = static_cast<double>(*valueOf(study.parameters, "T"));
            return Measurement{.verdict = tile == 8 ? Measurement::Verdict::Wrong
                                                    : Measurement::Verdict::Correct,
                               .seconds = {1, 2, 4},
                               .gflops = tile};
        };
        const Sweep done = must(runSweep(m_study.experiment, {{"T", {2, 4, 8}}},
                                         bothCosts(digitsCost, measuredCost(measure))));
        const Figure figure = sweepFigure(done, "gflops", m_study);
        QCOMPARE(figure.title.text(), "T = 4 runs fastest, in noisy runs");
        QCOMPARE(figure.source, Source::Measured);
        QCOMPARE(std::pair(figure.series[0].low[1], figure.series[0].high[1]), std::pair(2.0, 8.0));
        QCOMPARE(done.points[1].score("digits")->value, 804);
        VERIFY_CONTAINS(QString::fromStdString(done.points[2].problem.value().text()),
                        "The result differs");
    }

    void marksAnUnverifiedPoint()
    {
        const Measure measure = [](const Study& study, const Progress&) -> Result<Measurement> {
            const auto tile = static_cast<double>(*valueOf(study.parameters, "T"));
            return Measurement{.verdict = tile == 4 ? Measurement::Verdict::Unverified
                                                    : Measurement::Verdict::Correct,
                               .seconds = {1, 1, 1},
                               .gflops = tile};
        };
        const Sweep done =
            must(runSweep(m_study.experiment, {{"T", {2, 4}}}, measuredCost(measure)));
        const Figure figure = sweepFigure(done, "gflops", m_study);
        QCOMPARE(figure.title.text(), "T = 4 runs fastest (unverified)");
        QCOMPARE(figure.series[0].labels.at(0).text(), "");
        QCOMPARE(figure.series[0].labels.at(1).text(), "unverified");
        QCOMPARE(QString::fromStdString(csvOf(done)).count("unverified"), 1);
    }

    void stopsIfCancelledOrSomethingIsMissing()
    {
        int points = 0;
        const SweepOptions counting{.onPoint = [&](const SweepPoint&) { ++points; }};
        const Result<Sweep> stopped =
            runSweep(m_study.experiment, {{"T", {1, 2, 3}}}, digitsCost, counting,
                     Progress([&](double) { return points < 2; }));
        QCOMPARE(stopped.error().kind, Diagnostic::Kind::Cancelled);
        QCOMPARE(points, 2);
        const Cost lacking = [](const Study&, const Progress&) -> Result<Metrics> {
            return missing(msg("No GPU."));
        };
        QCOMPARE(errorOf(runSweep(m_study.experiment, {{"T", {1, 2}}}, lacking)), "No GPU.");
    }

private:
    Study m_study = studyOfText(kTiledTranspose);
};

TILESCOPE_TEST(SweepTest)
#include "sweep_test.moc"
