#include "app/document/player.h"
#include "app/editor/trace_panel.h"
#include "app/window/notice.h"
#include "app/window/opened_file.h"
#include "tests/files/support.h"
#include "tests/window/support.h"

#include <QProgressDialog>
#include <QPushButton>

using namespace tilescope;

class TraceWindowTest : public QObject {
    Q_OBJECT
private slots:
    void followsTheLinesAndPlaysTheOneClicked()
    {
        const Scratch scratch;
        Workbench bench(
            scratch.write("a.trace", "I  400,4\n M 10,4\n L 7ff000020,8\n S 14,4\n").c_str());
        bench.settle();
        QVERIFY(!bench.find<QPushButton>("Run for real").isEnabled());
        auto& lines = bench.find<TraceLines>();
        QTest::mouseClick(lines.viewport(), Qt::LeftButton, {}, {60, 55});
        bench.settle();
        QCOMPARE(bench.document().player().position(), 3);
        QCOMPARE(bench.document().player().frame()->span.line, 4);
        QCOMPARE(lines.currentRecord(), 2);
        for (const char* page : {"Locality", "Machine", "Race"})
            bench.click(page);
        bench.window.showPage("sweep");
        bench.settle();
        QVERIFY(bench.says("L1.size makes no difference here"));
        QVERIFY(!bench.find<QPushButton>("Measure each point").isEnabled());
    }

    void savesAndOpensAgain()
    {
        const Scratch scratch;
        Workbench bench(scratch.write("a.din", "0 10\n1 20\n").c_str());
        bench.settle();
        OpenedFile& file = *bench.window.findChild<OpenedFile*>();
        QVERIFY(errorOf(file.saveAs(scratch.path("a.din").c_str())).contains("would overwrite"));
        must(file.saveAs(scratch.path("a.tile").c_str()));
        const Experiment saved = bench.document().experiment();
        bench.window.open("transpose");
        bench.window.open(scratch.path("a.tile").c_str());
        bench.settle();
        QVERIFY(bench.document().experiment() == saved);
        QCOMPARE(bench.document().player().length(), 2);
    }

    void aBadOrCancelledTraceLeavesTheDocumentAlone()
    {
        const Scratch scratch;
        Workbench bench;
        bench.window.open(scratch.write("bad.din", "0 10\nhello\n").c_str());
        bench.settle();
        VERIFY_CONTAINS(bench.find<Notice>().text(), "line 2");
        bench.window.open(scratch.write("good.din", "0 10\n").c_str());
        bench.window.findChildren<QProgressDialog*>().back()->findChild<QPushButton*>()->click();
        bench.settle();
        QVERIFY(!bench.document().experiment().trace);
    }
};

TILESCOPE_TEST(TraceWindowTest)
#include "trace_window_test.moc"
