#include "core/experiment/outcome/checked_arrays.h"
#include "core/experiment/outcome/roofline.h"
#include "tests/kernels/variant.h"

#include <set>

using namespace tilescope;

namespace {

/// Its ridges lie at 0.5, 2 and 10 operations per byte.
Ceilings roundCeilings()
{
    return {.floatGflops = 100,
            .doubleGflops = 50,
            .levels = {{"L1", 32768, 200, 1}, {"L2", 1 << 20, 50, 4}, {"DRAM", 0, 10, 80}},
            .latencies = {{4096, 1}, {1 << 19, 4}, {1 << 26, 80}}};
}

/// A billion operations, for which L1, L2 and DRAM allow 200, 25 and 50 GFLOP/s.
RooflineRun runAt(double gflops, const std::string& schedule = "")
{
    return {{std::make_shared<Study>(Variant(matmulOf("float", 4), schedule).study()),
             {.verdict = Measurement::Verdict::Correct,
              .seconds = {0, 1 / gflops, 0},
              .gflops = gflops}},
            {.operations = 1e9, .flows = {{"L1", 1e9}, {"L2", 2e9}, {"DRAM", 2e8}}}};
}

} // namespace

class OutcomeTest : public QObject {
    Q_OBJECT
private slots:
    void theLowestRoofIsTheLimit()
    {
        const Ceilings ceilings = roundCeilings();
        QCOMPARE(tightestLevel(runAt(10), ceilings), "L2");
        QCOMPARE(limitOf(runAt(10), ceilings, "L2").text(),
                 "L2 allows 25 GFLOP/s, and the kernel reaches 40% of that");
        QCOMPARE(limitOf(runAt(10), ceilings, "L1").text(),
                 "L1 is fast enough, and the kernel reaches 10% of the peak");
    }

    void aRoofThatIsBeatenIsNoLimit()
    {
        QCOMPARE(tightestLevel(runAt(40), roundCeilings()), "DRAM");
        QVERIFY(limitOf(runAt(40), roundCeilings(), "L2").text().starts_with("The kernel beats"));
        QVERIFY(limitOf(runAt(26), roundCeilings(), "L2")
                    .text()
                    .starts_with("The kernel runs at the roof"));
    }

    void aCopyIsHeldAgainstBandwidth()
    {
        RooflineRun copy = runAt(10);
        copy.prediction.operations = 0;
        QCOMPARE(limitOf(copy, roundCeilings(), "DRAM").text(),
                 "The kernel only moves data, at 20% of the bandwidth of DRAM");
    }

    void eachRunIsAPointNamedByItsChange()
    {
        const std::vector runs{runAt(1), runAt(5, "reorder k j"),
                               runAt(20, "reorder k j\nvectorize j")};
        const Figure figure = rooflineFigure(roundCeilings(), runs, &runs[1], "DRAM");
        const Series& points = figure.series.back();
        QCOMPARE(points.x, (std::vector<double>{5, 5, 5}));
        QCOMPARE(points.y, (std::vector<double>{1, 5, 20}));
        QCOMPARE(points.labels[0].text() + points.labels[2].text(), "no schedule+ vectorize j");
        QCOMPARE(figure.currentY.value_or(0), 5);
        QCOMPARE(figure.series.front().x.at(1), 10);
        QCOMPARE(latencyFigure(roundCeilings()).title.text(),
                 "A load waits 1 ns in L1, and 80 ns in DRAM");
    }

    void trafficIsPredictedForTheMachineThatRan()
    {
        // 1024 iterations read two floats and write one. Both arrays are 64 lines, and stay.
        const Variant sum("float x[1024], y[1024]; for (i = 0; i < 1024; i++) y[i] += x[i];");
        Trial trial{std::make_shared<Study>(sum.study())};
        const Prediction prediction = must(predictionOf(trial, {.via = "ssh lab"}));
        QCOMPARE(prediction.operations, 1024);
        QCOMPARE(prediction.flows.front().bytes, 1024 * 12);
        QCOMPARE(prediction.flows.back().bytes, 128 * 64);
        QVERIFY(
            missFindings(prediction, trial.measurement).at(0).text.text().starts_with("128 in L1"));
        QVERIFY(missFindings(prediction, trial.measurement)
                    .at(1)
                    .text.text()
                    .starts_with("This system offers no"));
        trial.measurement.counters = {{1234, 5}};
        QVERIFY(missFindings(prediction, trial.measurement)
                    .at(1)
                    .text.text()
                    .starts_with("1,234 in L1, 5 in the last"));
    }

    void wrongStretchesCoverExactlyTheirCells()
    {
        const Variant variant("int a[3][4][5]; a[0][0][0] = 1;");
        const Nest& nest = *variant.study().original;
        const Measurement measurement{.mismatches = {{"a", 45, {{3, 9, 8}}, {{3, 46}, {59, 59}}}}};
        const CheckedArray array = checkedArrays(nest, measurement).at(0);
        std::multiset<std::int64_t> marked;
        for (const Cells& cells : array.wrong) {
            for (std::int64_t cell = 0; cell < cells.rows * cells.columns; ++cell) {
                const auto at = array.grid
                                    .subscriptsAt(cells.row + cell / cells.columns,
                                                  cells.column + cell % cells.columns)
                                    .value();
                marked.insert(at[0] * 20 + at[1] * 5 + at[2]);
            }
        }
        std::multiset<std::int64_t> expected{59};
        for (std::int64_t element = 3; element <= 46; ++element)
            expected.insert(element);
        QVERIFY(marked == expected);

        const auto verdictAt = [&](const std::vector<std::int64_t>& at) {
            return elementVerdict(nest, array, at).text();
        };
        QCOMPARE(verdictAt({0, 0, 3}), "a[0][0][3] is 8, and should be 9.");
        QCOMPARE(verdictAt({1, 0, 0}), "a[1][0][0] is wrong.");
        QCOMPARE(verdictAt({2, 1, 2}), "No difference was found in a[2][1][2].");
    }

    void timesReadInTheirOwnUnit()
    {
        QCOMPARE(secondsText(2.44), "2.4 s");
        QCOMPARE(secondsText(0.9999), "1 s");
        QCOMPARE(secondsText(0.01234), "12.3 ms");
        QCOMPARE(secondsText(4.5e-6), "4.5 µs");
    }
};

TILESCOPE_TEST(OutcomeTest)
#include "outcome_test.moc"
