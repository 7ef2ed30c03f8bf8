#include "app/editor/schedule_editor.h"
#include "app/editor/step_card.h"
#include "app/help/about_dialog.h"
#include "app/help/manual_files.h"
#include "app/help/manual_view.h"
#include "app/help/manual_window.h"
#include "tests/files/support.h"
#include "tests/window/support.h"

#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QScrollBar>
#include <QTextBlock>
#include <QTreeWidget>

namespace tilescope {
namespace {

void chooseFromHelp(const Workbench& bench, const QString& item)
{
    bench.clickMenu("Help");
    bench.choose(item);
}

/// Scrolls to the first link that leads to `target`, and clicks it.
void clickLinkTo(ManualView& view, const QString& target)
{
    for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (range.format.anchorHref() != target)
                continue;
            QTextCursor cursor(block);
            cursor.setPosition(block.position() + range.start + 1);
            view.setTextCursor(cursor);
            QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect().center());
            return;
        }
    }
    QFAIL(qPrintable("No link leads to " + target));
}

void clickEntry(QTreeWidget& list, const QString& text)
{
    const QList<QTreeWidgetItem*> found = list.findItems(text, Qt::MatchRecursive);
    QVERIFY2(!found.isEmpty(), qPrintable(text));
    list.scrollToItem(found.front());
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(found.front()).center());
}

void clickStep(const Workbench& bench, int line)
{
    auto& schedule = bench.find<ScheduleEditor>();
    const QTextCursor cursor(schedule.document()->findBlockByNumber(line - 1));
    QTest::mouseClick(schedule.viewport(), Qt::LeftButton, {},
                      schedule.cursorRect(cursor).center() + QPoint(12, 0));
    bench.settle();
}

} // namespace

class HelpTest : public QObject {
    Q_OBJECT
private slots:
    void everyPageIsListedAndEveryLinkLeadsToASection()
    {
        const Manual manual = readManual();
        QCOMPARE(manual.pages.size(), manualFiles().size() + 1);
        applyTheme(Theme::light());
        ManualView view;
        QStringList broken;
        for (const ManualPage& page : manual.pages) {
            view.setPage(manual, page);
            // Qt's reader of Markdown must find the same headings as the contents.
            QStringList headings;
            for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next())
                if (block.blockFormat().headingLevel() > 0)
                    headings << block.text();
            QStringList listed;
            for (const ManualSection& section : page.sections)
                listed << section.heading;
            QCOMPARE(headings, listed);
            static const QRegularExpression link(R"(\]\(([\w-]+\.md)?(?:#([\w-]+))?\))");
            for (const QRegularExpressionMatch& match : link.globalMatch(page.markdown)) {
                const QString anchor = match.captured(2);
                const ManualPage* to =
                    match.hasCaptured(1) ? manual.pageOf(match.captured(1)) : &page;
                if (to == nullptr ||
                    (!anchor.isEmpty() &&
                     std::ranges::count(to->sections, anchor, &ManualSection::anchor) != 1))
                    broken << page.file + match.captured();
            }
        }
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join('\n')));
    }

    void f1OpensTheManualAndItsLinksAndContentsWork()
    {
        const Workbench bench;
        bench.press(Qt::Key_F1);
        QVERIFY(QApplication::activeModalWidget() == nullptr);
        auto& view = bench.find<ManualView>();
        QCOMPARE(view.headingAtTop(), "The window");
        clickLinkTo(view, "cuda.md#checks");
        QCOMPARE(view.headingAtTop(), "Checks");
        auto& list = bench.find<QTreeWidget>("Contents");
        QCOMPARE(list.currentItem()->parent()->text(0), "Kernels written in CUDA");

        clickEntry(list, "Schedules and loop steps");
        clickEntry(list, "Legality");
        QCOMPARE(view.headingAtTop(), "Legality");
        for (int times = 0; times < 3; ++times)
            bench.click("← Back");
        QCOMPARE(bench.find<ManualWindow>().link(), "window.md");
        QVERIFY(view.verticalScrollBar()->value() > 0); // where the link was
        bench.click("Forward →");
        QCOMPARE(view.headingAtTop(), "Checks");
    }

    void aSearchListsSectionsAndMarksItsWords()
    {
        const Workbench bench;
        bench.click("Lessons");
        chooseFromHelp(bench, "Manual");
        auto& search = bench.find<QLineEdit>("Search the manual");
        auto& list = bench.find<QTreeWidget>("Contents");
        QTest::keyClicks(&search, "LEGALITY isl");
        QCOMPARE(list.topLevelItem(1)->text(0), "Schedules and loop steps › Legality");
        QTest::keyClick(&search, Qt::Key_Return);
        const auto& view = bench.find<ManualView>();
        QCOMPARE(view.headingAtTop(), "Legality");
        QCOMPARE(view.extraSelections().front().cursor.selectedText(), "Legality");
        QTest::keyClicks(&search, " (<zzz");
        QCOMPARE(list.topLevelItemCount(), 1);
        QTest::keyClick(&search, Qt::Key_Return);
        search.clear();
        QCOMPARE(list.currentItem()->text(0), "Legality");
        QVERIFY(view.extraSelections().isEmpty());
    }

    void theMenuLeadsToTheKeysTheStepsAndTheVersion()
    {
        const Workbench bench;
        chooseFromHelp(bench, "About Tilescope");
        QVERIFY(!bench.find<AboutDialog>().isModal());
        QVERIFY(bench.says("General Public License"));
        bench.find<AboutDialog>().close();
        chooseFromHelp(bench, "Keys");
        auto& view = bench.find<ManualView>();
        QVERIFY(view.viewport()->rect().contains(view.cursorRect()));
        QCOMPARE(view.textCursor().block().text(), "Keys");
        chooseFromHelp(bench, "Schedule steps, before and after");
        for (const StepGuide& guide : stepGuides()) {
            VERIFY_CONTAINS(view.toPlainText(), guide.description.text().c_str());
            VERIFY_CONTAINS(view.toPlainText(),
                            QString(must(illustrate(guide.example)).after.c_str()).trimmed());
        }
    }

    void theAddStepMenuShowsTheHighlightedStepBeforeAndAfter()
    {
        const Workbench bench("matmul-naive");
        bench.click("+ Add step");
        bench.choose("Tiling, order and fusion");
        auto& menu = *qobject_cast<QMenu*>(QApplication::activePopupWidget());
        menu.setActiveAction(menu.actions()[1]);
        bench.press(Qt::Key_Down);
        QVERIFY(bench.says("loop interchange"));
        const auto loopsOf = [&](const QString& name) {
            return bench.find<StepListing>(name).accessibleDescription().remove(
                QRegularExpression("= 0.*|\\s"));
        };
        VERIFY_CONTAINS(loopsOf("The example before the step"), "for(intjfor(inti");
        VERIFY_CONTAINS(loopsOf("The example after the step"), "for(intifor(intj");
        QVERIFY(!bench.find<StepCard>().geometry().intersects(menu.geometry()));
        bench.press(Qt::Key_Return);
        QCOMPARE(bench.document().experiment().schedule, "reorder k j\n");
        QVERIFY(!bench.says("loop interchange"));

        bench.click("+ Add step");
        bench.choose("Loop i");
        for (int presses = 0; presses < 20 && !bench.says("data race"); ++presses)
            bench.press(Qt::Key_Down);
        bench.press(Qt::Key_Return);
        QCOMPARE(bench.document().experiment().schedule, "reorder k j\nparallel i\n");
    }

    void aStepsFirstWordHasItsCardAsAToolTip()
    {
        const Workbench bench;
        auto& schedule = bench.find<ScheduleEditor>();
        const auto restOn = [&](const QString& word) {
            QTextCursor cursor = schedule.document()->find(word);
            cursor.setPosition(cursor.selectionStart() + 1);
            const QPoint point = schedule.cursorRect(cursor).center();
            QHelpEvent rest(QEvent::ToolTip, point, schedule.viewport()->mapToGlobal(point));
            QApplication::sendEvent(schedule.viewport(), &rest);
            bench.settle();
        };
        restOn("ki");
        QVERIFY(!bench.says("The example after the step"));
        restOn("vectorize");
        VERIFY_CONTAINS(
            bench.find<StepListing>("The example after the step").accessibleDescription(),
            "#pragma vectorize");
        QTest::keyClick(&schedule, Qt::Key_Left);
        QVERIFY(!bench.says("The example after the step"));
    }

    void aClickOnAStepDescribesIt()
    {
        const Workbench bench("matmul-naive", {1366, 700});
        bench.retype("Schedule", "reorder k j\n# nothing\nskew q");
        clickStep(bench, 1);
        QVERIFY(bench.says("loop interchange"));
        QVERIFY(bench.says("The step's change") && !bench.says("The example after the step"));
        const auto& card = bench.find<StepCard>();
        QTRY_VERIFY(card.visibleRegion().boundingRect().height() > card.height() / 2);
        clickStep(bench, 2);
        QVERIFY(!bench.says("loop interchange"));
        // A step that is skipped changes nothing here, so it is shown on its example.
        clickStep(bench, 3);
        QVERIFY(bench.says("parallelogram") && bench.says("The example after the step"));
    }
};

TILESCOPE_TEST(HelpTest)

} // namespace tilescope

#include "help_test.moc"
