#include "app/pages/comparison/comparison_view.h"
#include "app/widgets/rich_text.h"
#include "tests/window/support.h"

using namespace tilescope;

namespace {

/// The Race page, with an example pinned.
struct RaceBench : Workbench {
    explicit RaceBench(const QString& example) : Workbench(example)
    {
        click("Race");
        QTest::mouseClick(&find<QAbstractButton>("Pin this experiment"), Qt::LeftButton);
        rewind();
    }

    [[nodiscard]] ComparisonClock& clock() const { return *window.findChild<ComparisonClock*>(); }
    [[nodiscard]] QString headline() const
    {
        return find<ComparisonView>().accessibleDescription();
    }
    [[nodiscard]] std::int64_t positionOf(int lane) const
    {
        return clock().player(lane).frame()->position;
    }

    /// Waits for the race that an edit starts, and takes it back to its start.
    void rewind() const
    {
        if (!QTest::qWaitFor([this] { return clock().isPlaying(); }, 60'000))
            throw std::runtime_error("The race did not start.");
        find<ComparisonView>().parentWidget()->parentWidget()->setFocus();
        press(Qt::Key_Home);
    }

    void change(const std::function<void(Experiment&)>& edit) const
    {
        document().edit("Change", edit);
        rewind();
    }
};

Total totalOf(Metric score, double before, double now)
{
    Total total{score, score};
    total.before->value = before;
    total.now.value = now;
    return total;
}

Total totalOf(const char* name, double before, double now)
{
    return totalOf(Metric{name, verbatim(name)}, before, now);
}

/// A score as the model of a preset machine defines it.
Metric scoreOn(const char* machine, const char* name)
{
    const Study study = must(prepareStudy(
        {.machine = must(chooseMachine(machine)),
         .program = "float A[4], B[4], C[4];\nfor (int i = 0; i < 4; i++) C[i] += A[i] * B[i];"},
        Scale::Watched));
    return *findMetric(must(predictedScores(study, Effort::Exact)), name);
}

} // namespace

class ComparisonPageTest : public QObject {
    Q_OBJECT

private slots:
    void sentencesComeFromTheNumbers()
    {
        const auto said = [](const std::vector<Total>& totals) {
            return QString::fromStdString(describeChange(totals).text());
        };
        QCOMPARE(said({totalOf("hits", 10, 11), totalOf("misses", 90, 10),
                       totalOf(scoreOn("eyeriss", "cycles"), 100, 112)}),
                 "The edit cuts misses 9× and raises cycles by 12%.");
        QCOMPARE(
            said({totalOf("misses", 5, 0), totalOf(scoreOn("toy-cache", "predicted_ms"), 3, 3)}),
            "The edit cuts misses to 0 and leaves the time unchanged.");
        QCOMPARE(said({totalOf("misses", 0, 0), totalOf(scoreOn("eyeriss", "RF_words"), 0, 4)}),
                 "The edit raises RF traffic from 0.");
        QCOMPARE(
            said({totalOf("wavefronts", 8, 0), totalOf("sectors", 1, 10), totalOf("bytes", 4, 4)}),
            "The edit raises sectors 10× and cuts wavefronts to 0.");
        QCOMPARE(said({totalOf("misses", 7, 7)}), "The edit changes none of the totals.");
    }

    void tilesBeatNoSchedule()
    {
        const RaceBench bench("matmul-tiled");
        QVERIFY(bench.headline().startsWith("Pinned. Now change"));
        bench.change([](Experiment& experiment) { experiment.schedule.clear(); });
        const Comparison& comparison = *bench.clock().comparison();
        QCOMPARE(comparison.totals[0].before.value().value, 576);
        QCOMPARE(comparison.totals[0].now.value, 5184);
        QVERIFY2(bench.headline().contains("raises L1 misses 9×"), qPrintable(bench.headline()));
        QCOMPARE(comparison.lanes[1].name.text(), "no schedule");
        QVERIFY(comparison.lanes[0].finish < 0.5);

        // Half-way through the slower run, the quicker one is over.
        auto& view = bench.find<ComparisonView>();
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.track().center().toPoint());
        bench.settle();
        constexpr std::int64_t kAccesses = std::int64_t{4} * 16 * 16 * 16;
        QCOMPARE(bench.positionOf(ComparisonClock::kPinned), kAccesses - 1);
        QVERIFY(std::abs(bench.positionOf(ComparisonClock::kEdited) - kAccesses / 2) <
                kAccesses / 100);

        bench.press(Qt::Key_Home);
        bench.press(Qt::Key_Right);
        bench.press(Qt::Key_Right);
        QCOMPARE(bench.positionOf(ComparisonClock::kPinned), 2);
        QTest::keyClick(bench.window.focusWidget(), Qt::Key_Space);
        QTRY_VERIFY(bench.positionOf(ComparisonClock::kEdited) > 2);
        bench.click("Pause");
        QVERIFY(!bench.clock().isPlaying());

        bench.click("Unpin");
        QVERIFY(!bench.document().pinned());
        QVERIFY(bench.says("Race this experiment"));
    }

    void acceleratorsRaceCycleByCycle()
    {
        const RaceBench bench("weight-stationary");
        bench.change([](Experiment& experiment) {
            experiment.schedule.erase(experiment.schedule.find("bind ki"));
        });
        // 16 x 10 x 8 multiply-adds on 5 x 4 PEs, and then on 5.
        QCOMPARE(bench.clock().comparison()->totals.back().before.value().value, 64);
        QCOMPARE(bench.clock().comparison()->totals.back().now.value, 256);
        QCOMPARE(bench.clock().comparison()->lanes[1].name.text(), "without bind ki pe.y");
        for (int cycle = 0; cycle < 3; ++cycle)
            bench.press(Qt::Key_Right);
        QCOMPARE(bench.positionOf(ComparisonClock::kPinned), 3);
        QCOMPARE(bench.positionOf(ComparisonClock::kEdited), 3);

        // The accelerator's model takes one statement only.
        bench.document().edit(
            "Change", [](Experiment& experiment) { experiment.program += "Out[0][0] = 1;"; });
        bench.settle();
        QCOMPARE(bench.headline(), translated(bench.clock().comparison()->problem.value().message));
        QVERIFY(!bench.clock().isPlaying() && !bench.find<ComparisonView>().grab().isNull());
    }

    void machinesOfDifferentKindsKeepOnePace()
    {
        RaceBench bench("matmul-cuda");
        bench.window.open("weight-stationary");
        bench.rewind();
        QVERIFY(bench.headline().contains("no total in common"));
        bench.press(Qt::Key_End);
        for (const int lane : {ComparisonClock::kPinned, ComparisonClock::kEdited})
            QCOMPARE(bench.positionOf(lane), bench.clock().player(lane).length() - 1);
        QVERIFY(!bench.window.grab().isNull());

        QTest::mouseClick(&bench.find<QAbstractButton>("Pin the edit"), Qt::LeftButton);
        bench.rewind();
        QVERIFY(bench.headline().startsWith("Pinned."));
    }
};

TILESCOPE_TEST(ComparisonPageTest)
#include "comparison_page_test.moc"
