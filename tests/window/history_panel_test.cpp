#include "app/pages/movement/history_list.h"
#include "app/pages/movement/history_panel.h"
#include "app/pages/picture.h"
#include "tests/files/support.h"
#include "tests/window/support.h"

#include <QLineEdit>

using namespace tilescope;

namespace {

Picture& pausedPicture(const Workbench& bench)
{
    bench.settle();
    bench.document().player().setPlaying(false);
    bench.document().player().seek(0);
    bench.settle();
    return bench.find<Picture>();
}

void clickFirstArray(const Workbench& bench, const Cells& cell)
{
    Picture& picture = pausedPicture(bench);
    QTest::mouseClick(&picture, Qt::LeftButton, {},
                      picture.outlinedTiles().front().place.rectOf(cell).center().toPoint());
    bench.settle();
}

} // namespace

class HistoryPanelTest : public QObject {
    Q_OBJECT
private slots:
    void aClickOpensItAndAnotherGoesToAnEvent_data()
    {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("element");
        QTest::newRow("CPU") << "matmul-tiled" << "A[1][2]";
        QTest::newRow("GPU") << "matmul-cuda" << "A[1][2]";
        QTest::newRow("accelerator") << "weight-stationary" << "In[1][2]";
    }

    void aClickOpensItAndAnotherGoesToAnEvent()
    {
        QFETCH(QString, example);
        const Workbench bench(example, {1366, 700});
        clickFirstArray(bench, {1, 2});
        QTEST(bench.find<QLineEdit>("Element").text(), "element");
        QCOMPARE(bench.window.width(), 1366);
        auto& list = bench.find<HistoryList>();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualItemRect(list.item(1)).center());
        bench.settle();
        QCOMPARE(bench.document().player().position(), list.events()[1].position);
        bench.press(Qt::Key_Down);
        QCOMPARE(bench.document().player().position(), list.events()[2].position);
        bench.click("Close");
        QVERIFY(!list.isVisible());
    }

    void keysReachEveryElement()
    {
        const Workbench bench;
        pausedPicture(bench).setFocus();
        bench.press(Qt::Key_H);
        auto& field = bench.find<QLineEdit>("Element");
        QCOMPARE(field.text(), "C[0][0]");
        bench.press(Qt::Key_Down, Qt::ControlModifier);
        bench.press(Qt::Key_Right, Qt::ControlModifier);
        QCOMPARE(field.text(), "C[1][1]");
        const auto type = [&](const QString& name) {
            field.setFocus();
            field.selectAll();
            QTest::keyClicks(&field, name);
            bench.press(Qt::Key_Return);
        };
        type("B[99][0]");
        QVERIFY(bench.says("There is no element B[99][0]"));
        type("B[15][3]");
        QVERIFY(bench.says("Reads: 16 · Writes: 0"));
        bench.press(Qt::Key_Escape);
        QVERIFY(!field.isVisible());
        QCOMPARE(bench.window.focusWidget(), &bench.find<Picture>());
    }

    void staysThroughAnEditWhileTheElementExists()
    {
        const Workbench bench;
        clickFirstArray(bench, {9, 9});
        const auto& panel = bench.find<HistoryPanel>();
        bench.document().setParameter("N", 12, Scale::Watched);
        bench.settle();
        QVERIFY(bench.says("Reads: 12 · Writes: 0"));
        bench.document().setParameter("N", 8, Scale::Watched);
        bench.settle();
        QVERIFY(!panel.isVisible());
    }
};

TILESCOPE_TEST(HistoryPanelTest)
#include "history_panel_test.moc"
