#include "app/editor/generated_views.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/empty_state.h"
#include "tests/window/support.h"

#include <QPlainTextEdit>
#include <QTemporaryDir>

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
        bench.click("Ladder");
        QVERIFY(bench.find<EmptyState>().isVisible());
        QCOMPARE(bench.find<Chart>().figure().name, "ladder-traffic");
        QCOMPARE(bench.find<Chart>().figure().x.categories.size(), 4U);
        bench.click("Climb");
        const Figure climbed = bench.find<Chart>().figure();
        QCOMPARE(climbed.source, Source::Measured);
        QCOMPARE(climbed.series.at(0).y.size(), 4U);
        QCOMPARE(climbed.x.categories.back().text(), "vectorize ji");
        bench.document().setParameter("T", 8, Scale::Real);
        QVERIFY(bench.find<EmptyState>().isVisible());
    }

    void aStoppedSearchOffersItsBest()
    {
        const Workbench bench("matmul-naive");
        makeSmall(bench);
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

    void aRunDuringASearchWaitsForItsTurn()
    {
        // The compiler runs only inside a job. Two at once would find each other's folder.
        const QTemporaryDir folder;
        QFile compiler(folder.filePath("cc"));
        QVERIFY(compiler.open(QFile::WriteOnly));
        compiler.write("#!/bin/sh\n"
                       "mkdir \"$0.busy\" || touch \"$0.overlap\"\n"
                       "sleep 0.1; cc \"$@\"; status=$?; rmdir \"$0.busy\"; exit $status\n");
        compiler.close();
        compiler.setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        const auto restore = qScopeGuard([before = qgetenv("CC")] { qputenv("CC", before); });
        qputenv("CC", compiler.fileName().toLocal8Bit());

        const Workbench bench("matmul-naive");
        makeSmall(bench);
        bench.click("Tune");
        QTest::mouseClick(&bench.find<QAbstractButton>("Search"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("cc.busy")), 120'000);
        bench.document().runs().start();
        QTRY_VERIFY_WITH_TIMEOUT(bench.document().runs().current() != nullptr, 120'000);
        QVERIFY(!QFile::exists(folder.filePath("cc.overlap")));
    }

    void threadsNeedAParallelLoop()
    {
        const Workbench bench;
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
