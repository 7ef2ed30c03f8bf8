#include "app/document/runs.h"
#include "app/window/computer_dialog.h"
#include "tests/window/support.h"

#include <QLineEdit>
#include <QMenuBar>

using namespace tilescope;

namespace {

void openComputerDialog(const Workbench& bench)
{
    bench.clickMenu("Run");
    bench.choose("Where kernels run…");
}

void typeVia(const Workbench& bench, const QString& command)
{
    auto& field = bench.find<QLineEdit>("Run through");
    field.selectAll();
    QTest::keyClicks(&field, command);
}

void confirmVia(const Workbench& bench)
{
    QTest::keyClick(&bench.find<QLineEdit>("Run through"), Qt::Key_Return);
}

} // namespace

class ComputerTest : public QObject {
    Q_OBJECT
private slots:
    void thePanelFollowsTheCommand()
    {
        const Workbench bench;
        openComputerDialog(bench);
        QTRY_VERIFY(bench.says("Nests run on the CPU"));

        typeVia(bench, "env CC=no-such-compiler");
        QVERIFY(bench.says("Not checked yet"));
        bench.click("Check");
        QTRY_VERIFY(bench.says("Install gcc, or name another in CC. (no-such-compiler)"));

        typeVia(bench, "true");
        bench.click("Check");
        QVERIFY(bench.says("No answer came through true."));
        QVERIFY(!bench.says("Install gcc"));

        QTest::keyClick(&bench.find<ComputerDialog>(), Qt::Key_Escape);
        QCOMPARE(bench.document().runs().options().via, "");
    }

    void runsGoWhereTheUserChose()
    {
        const Workbench bench;
        Runs& runs = bench.document().runs();
        bench.document().reset({.machine = must(chooseMachine("toy-cache")),
                                .program = "for (i = 0; i < 8; i++) a[i] += 1;"});
        bench.settle();
        bench.click("Result");
        bench.click("Run it");
        QCOMPARE(std::ssize(runs.trials()), 1);

        openComputerDialog(bench);
        typeVia(bench, " true ");
        confirmVia(bench);
        bench.settle();
        QVERIFY(runs.trials().empty());
        bench.click("Run it");
        QVERIFY(bench.says("No answer came through true."));

        const Workbench nextStart;
        restoreComputer(nextStart.document().runs());
        QCOMPARE(nextStart.document().runs().options().via, "true");
    }
};

TILESCOPE_TEST(ComputerTest)
#include "computer_test.moc"
