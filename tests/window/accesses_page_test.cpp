#include "app/document/player.h"
#include "app/pages/accesses/access_list.h"
#include "app/pages/accesses/accesses_page.h"
#include "tests/files/support.h"
#include "tests/window/support.h"

#include <QCheckBox>
#include <QComboBox>
#include <QScrollBar>

using namespace tilescope;

namespace {

AccessList& openTable(const Workbench& bench)
{
    bench.settle();
    bench.document().player().setPlaying(false);
    bench.document().player().seek(0);
    bench.click("Accesses");
    return bench.find<AccessList>();
}

void clickRow(const Workbench& bench, AccessList& list, int row)
{
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.rowBox(row).center());
    bench.settle();
}

} // namespace

class AccessesPageTest : public QObject {
    Q_OBJECT
private slots:
    void goesToARowAndFollowsTheCursor()
    {
        const Scratch scratch;
        const Workbench bench(scratch.write("t.tile", kSmallTranspose).c_str(), {1366, 700});
        AccessList& list = openTable(bench);
        const Player& player = bench.document().player();
        QVERIFY(bench.says("L1 miss rate = 80 ÷ 128 = 62.5%"));
        QVERIFY(bench.says("= 4 + 62.5% × 250 = 160.25 cycles"));
        QCOMPARE(bench.find<QComboBox>("Step by").currentText(), "by access");
        clickRow(bench, list, 7);
        QCOMPARE(player.position(), 7);
        VERIFY_CONTAINS(list.rowText(7), "Element: B[3][0]; Address: 0x160");
        VERIFY_CONTAINS(list.rowText(7), "Victim: B[0][0..3]; Write-back: yes");
        bench.press(Qt::Key_Down);
        QCOMPARE(player.position(), 8);
        bench.press(Qt::Key_End);
        QCOMPARE(list.shown().rows.back().place.position, 127);
        QCOMPARE(list.currentRow(), &list.shown().rows.back());
        bench.press(Qt::Key_Up, Qt::ShiftModifier);
        QCOMPARE(list.shown().rows.back().place.position, 127 - list.capacity());
        QCOMPARE(player.position(), 127);
        const std::string csv = must(*bench.find<AccessesPage>().tableCsv());
        QCOMPARE(std::ranges::count(csv, '\n'), 1 + 128);
    }

    void showsAnotherLevelAndOnlyItsMisses()
    {
        const Scratch scratch;
        const std::string text =
            withChange(kSmallTranspose, "ways: full}",
                       "ways: full}\n    - {name: L2, size: 1024, line: 16, ways: 4}");
        const Workbench bench(scratch.write("t.tile", text).c_str());
        AccessList& list = openTable(bench);
        QTest::keyClick(&bench.find<QComboBox>("Cache level"), Qt::Key_Down);
        bench.settle();
        QVERIFY(bench.says("L2 miss rate = 32 ÷ 80 = 40%"));
        VERIFY_CONTAINS(list.rowText(5), "No.: 8; Iteration: i = 0, j = 3; Kind: write-back");
        QTest::keyClick(&bench.find<QCheckBox>("Only misses"), Qt::Key_Space);
        bench.settle();
        QVERIFY(std::ranges::all_of(list.shown().rows, &AccessRow::isMiss));
        clickRow(bench, list, 1);
        bench.press(Qt::Key_Down); // access 3 hits in L1
        QCOMPARE(bench.document().player().position(), 3);
    }

    void scrollsToTheEndOfALongRun()
    {
        const Scratch scratch;
        const Workbench bench(
            scratch.write("t.tile", withChange(kSmallTranspose, "N: 8", "N: 256")).c_str());
        AccessList& list = openTable(bench);
        QScrollBar& bar = *list.verticalScrollBar();
        QTest::mousePress(&bar, Qt::LeftButton, {}, {5, 8});
        QTest::mouseMove(&bar, {5, bar.height() - 1});
        QTest::mouseRelease(&bar, Qt::LeftButton, {}, {5, bar.height() - 1});
        bench.settle();
        clickRow(bench, list, list.capacity() - 1);
        QCOMPARE(bench.document().player().position(), 2 * 256 * 256 - 1);
    }

    void listsATraceAndFollowsAnEdit()
    {
        const Scratch scratch;
        Workbench bench(scratch.write("a.trace", " M 10,4\n L 7ff000024,4\n").c_str());
        AccessList& list = openTable(bench);
        QCOMPARE(list.shown().rows.size(), 3);
        VERIFY_CONTAINS(list.rowText(2), "Region: R2; Address: 0x7ff000024");
        bench.window.open(scratch.write("t.tile", kSmallTranspose).c_str());
        openTable(bench);
        bench.retype("Schedule", "tile i j by T");
        QVERIFY(bench.says("56 ÷ 128"));
    }
};

TILESCOPE_TEST(AccessesPageTest)
#include "accesses_page_test.moc"
