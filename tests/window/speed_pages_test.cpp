#include "app/charts/chart.h"
#include "app/editor/generated_views.h"
#include "app/theme/offer.h"
#include "tests/window/support.h"

#include <QPlainTextEdit>

using namespace tilescope;

namespace {

void makeSmall(const Workbench& bench)
{
    bench.document().setParameter("N", 48, Scale::Real);
    bench.settle();
}

} // namespace

class SpeedPagesTest : public QObject {
    Q_OBJECT
private slots:
    void theLadderHasABarForEachStepUntilAnEdit()
    {
        const Workbench bench;
        makeSmall(bench);
        bench.click("Speed");
        QVERIFY(bench.find<Offer>().isVisible());
        QCOMPARE(bench.find<Chart>().figure().name, "ladder-traffic");
        QCOMPARE(bench.find<Chart>().figure().x.categories.size(), 4U);
        bench.click("Climb");
        const Figure climbed = bench.find<Chart>().figure();
        QCOMPARE(climbed.source, Source::Measured);
        QCOMPARE(climbed.series.at(0).y.size(), 4U);
        QCOMPARE(climbed.x.categories.back().text(), "vectorize ji");
        bench.document().setParameter("T", 8, Scale::Real);
        QVERIFY(bench.find<Offer>().isVisible());
    }

    void aStoppedSearchOffersItsBest()
    {
        const Workbench bench("matmul-naive");
        makeSmall(bench);
        bench.click("Speed");
        bench.click("Tune");
        QTest::mouseClick(&bench.find<QAbstractButton>("Search"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(bench.find<QAbstractButton>("Use this schedule").isEnabled(),
                                 120'000);
        bench.click("Stop");
        const QString best = bench.find<QPlainTextEdit>("The best schedule so far").toPlainText();
        bench.click("Use this schedule");
        QCOMPARE(bench.document().experiment().schedule, best.toStdString());
        QVERIFY(!bench.find<Chart>().figure().series.empty());
    }

    void threadsNeedAParallelLoop()
    {
        const Workbench bench;
        bench.click("Speed");
        bench.click("Cores");
        bench.click("Add threads");
        QVERIFY(bench.says("No loop is shared among CPU threads."));
    }

    void theAssemblyMarksALoop()
    {
        const Workbench bench("matmul-naive");
        bench.click("Assembly");
        auto& view = bench.find<SourceView>("Assembly");
        QCOMPARE(view.markedLoop(), "k");
        view.markLoop("j");
        QVERIFY(bench.says("The marked lines are loop j."));
    }
};

TILESCOPE_TEST(SpeedPagesTest)
#include "speed_pages_test.moc"
