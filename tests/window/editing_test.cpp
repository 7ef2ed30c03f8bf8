#include "app/editor/generated_views.h"
#include "app/editor/program_editor.h"
#include "app/editor/schedule_editor.h"
#include "app/editor/size_slider.h"
#include "tests/window/support.h"

#include <QApplication>
#include <QDoubleSpinBox>
#include <QTextBlock>
#include <QTimer>

namespace tilescope {
namespace {

QPoint pointIn(const QTextEdit& editor, int line, int column)
{
    QTextCursor cursor(editor.document()->findBlockByNumber(line - 1));
    cursor.movePosition(QTextCursor::Right, QTextCursor::MoveAnchor, column - 1);
    return editor.cursorRect(cursor).center() + QPoint(2, 0);
}

std::int64_t shownSize(const Workbench& bench, const char* name)
{
    return valueOf(bench.document().study()->parameters, name).value_or(-1);
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT
private slots:
    void underlinesAnErrorAndKeepsTheLastPicture()
    {
        const Workbench bench;
        bench.retype("Schedule", "");
        bench.retype("Program", "float A[N];\nfor (int i = 0; i < N; i++)\nA[i] = 1;");
        const auto good = bench.document().study();
        bench.press(Qt::Key_Backspace);

        QCOMPARE(bench.document().study(), good);
        QVERIFY(bench.says("Line 3:"));
        const auto marks = bench.find<ProgramEditor>().extraSelections();
        QCOMPARE(marks.size(), 1);
        QCOMPARE(marks[0].cursor.blockNumber(), 2);
        QCOMPARE(marks[0].format.underlineStyle(), QTextCharFormat::WaveUnderline);
        QVERIFY(!bench.find<QAbstractButton>("Run for real").isEnabled());

        bench.press(Qt::Key_Semicolon);
        QVERIFY(!bench.says("Line 3:"));
    }

    void completesAWordWithTabButNotWithEnter()
    {
        const Workbench bench;
        bench.retype("Schedule", "vect");
        bench.press(Qt::Key_Tab);
        QCOMPARE(bench.document().experiment().schedule, "vectorize\n");
        bench.retype("Schedule", "vect\nx");
        QCOMPARE(bench.document().experiment().schedule, "vect\nx\n");
    }

    void leavesAnEditorWithEscape()
    {
        const Workbench bench;
        bench.find<ProgramEditor>().setFocus();
        bench.press(Qt::Key_Escape);
        QVERIFY(!bench.find<ProgramEditor>().hasFocus());
    }

    void judgesEachStepAndRepairsARefusal()
    {
        const Workbench bench;
        bench.retype("Schedule", "reorder k j\nparallel k\nunroll q");
        const auto& schedule = bench.find<ScheduleEditor>();
        QCOMPARE(schedule.verdictAt(1), "proved");
        QCOMPARE(schedule.verdictAt(2), "refused");
        QCOMPARE(schedule.verdictAt(3), "skipped");
        QVERIFY(bench.says("C[0][0]"));

        bench.click("Force it and watch");
        QCOMPARE(bench.document().experiment().schedule,
                 "reorder k j\nforce parallel k\nunroll q\n");
        QCOMPARE(schedule.verdictAt(2), "forced");
        bench.click("Stop forcing it");
        bench.click(QString::fromStdString(
            bench.document().study()->scheduled.steps[1].repairs.at(0).label.text()));
        QCOMPARE(schedule.verdictAt(2), "proved");
    }

    void offersOnlyLegalStepsOnALoop()
    {
        const Workbench bench("matmul-naive");
        auto& program = bench.find<ProgramEditor>();
        const QPoint loopK = pointIn(program, 4, 6);
        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, loopK, program.mapToGlobal(loopK));
        QApplication::sendEvent(program.viewport(), &rightClick);
        bench.settle();
        QVERIFY(!Workbench::choices().contains("parallel k"));
        bench.choose("reorder k j");
        QCOMPARE(bench.document().experiment().schedule, "reorder k j\n");

        bench.click("+ Add step");
        bench.choose("Loop i");
        bench.choose("parallel i");
        QCOMPARE(bench.find<ScheduleEditor>().verdictAt(2), "proved");
    }

    void showsWhatASelectedStepChanges()
    {
        const Workbench bench;
        bench.retype("Schedule", "reverse k\nparallel i");
        auto& schedule = bench.find<ScheduleEditor>();
        QTest::mouseClick(schedule.viewport(), Qt::LeftButton, {}, pointIn(schedule, 2, 3));
        bench.settle();
        QStringList changes;
        for (const DiffLine& line : bench.find<StepDiffView>().lines())
            if (line.change != DiffLine::Change::None)
                changes << (line.change == DiffLine::Change::Added ? "+" : "-") + line.text;
        QCOMPARE(changes.size(), 1);
        QVERIFY2(changes[0].startsWith("+#pragma") && changes[0].contains("parallel"),
                 qPrintable(changes[0]));
    }

    void diffsLinesWhateverTheirIndent()
    {
        using enum DiffLine::Change;
        const std::vector<DiffLine> expected{
            {"a"}, {"b", Removed}, {"x", Added}, {"  c"}, {"y", Added}};
        QCOMPARE(diffOf({"a", "b", "c"}, {"a", "x", "  c", "y"}), expected);
    }

    void showsTheNestAndItsSource()
    {
        const Workbench bench;
        bench.click("Running");
        QVERIFY(bench.find<QTextEdit>("Running code").toPlainText().contains("for ko in 0..3"));
        bench.click("Source");
        QVERIFY(bench.find<SourceView>("Source").toPlainText().contains("void "));
        bench.click("Assembly");
        QVERIFY(bench.find<SourceView>("Assembly").toPlainText().contains("ret"));
    }

    void dragsATileSizeAndSaysWhetherItFits()
    {
        const Workbench bench;
        // A 4 x 4 tile of each of three matrices, at four floats a line.
        QVERIFY(bench.says("Do the tiles fit? Yes, in L1"));
        QVERIFY(bench.says("One tile touches 12 cache lines, and L1 holds 16."));
        auto& slider = bench.find<SizeSlider>("T");
        const int y = slider.height() / 2;
        QTest::mousePress(&slider, Qt::LeftButton, {}, {9 + (slider.width() - 18) * 3 / 15, y});
        for (const int stop : {5, 7})
            QTest::mouseMove(&slider, {9 + (slider.width() - 18) * stop / 15, y});
        QTest::mouseRelease(&slider, Qt::LeftButton);
        bench.settle();
        QCOMPARE(shownSize(bench, "T"), 8);
        QVERIFY(bench.says("Do the tiles fit? No: too large for L1"));
        QVERIFY(bench.says("One tile touches 48 cache lines, and L1 holds 16."));
        QCOMPARE(bench.document().history().count(), 1);
    }

    void keepsTheTwoScalesApart()
    {
        const Workbench bench;
        auto& box = bench.find<QDoubleSpinBox>("N in the real run");
        box.selectAll();
        QTest::keyClicks(&box, "128\r");
        bench.settle();
        QCOMPARE(shownSize(bench, "N"), 16);
        bench.click("real run");
        QCOMPARE(shownSize(bench, "N"), 128);
        QCOMPARE(bench.document().study()->machine.name, "host");
    }

    void givesAnUnknownSizeASlider()
    {
        const Workbench bench;
        bench.retype("Schedule", "split i U io ii");
        bench.click("Make U a slider");
        QCOMPARE(bench.find<ScheduleEditor>().verdictAt(1), "proved");
        bench.retype("Program", "for (i = 0; i < M; i++) y[i] = 2 * x[i];");
        QTest::keyClick(&bench.find<SizeSlider>("M"), Qt::Key_Right);
        bench.settle();
        QCOMPARE(shownSize(bench, "M"), Document::kAssumedSize + 1);
    }

    void undoesTextStepsAndSlidersInOneHistory()
    {
        const Workbench bench;
        const Experiment first = bench.document().experiment();
        QTest::keyClick(&bench.find<SizeSlider>("N"), Qt::Key_Left);
        bench.retype("Schedule", "reverse i");
        bench.retype("Program", "float A[N];");
        const Experiment last = bench.document().experiment();

        while (bench.document().history().canUndo() && !QTest::currentTestFailed()) {
            const int before = bench.document().history().index();
            bench.press(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(bench.document().history().index(), before - 1);
        }
        QVERIFY(bench.document().experiment() == first);
        QCOMPARE(bench.find<ProgramEditor>().code(), first.program);
        QCOMPARE(bench.find<ScheduleEditor>().code(), first.schedule);
        for (int count = bench.document().history().count(); count > 0; --count)
            bench.press(Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(bench.document().experiment() == last);
    }

    void showsEachLinesShareOfTheWork()
    {
        const Workbench bench;
        bench.retype("Schedule", "");
        bench.retype("Program",
                     "for (i = 0; i < 90; i++) A[i] = 0;\nfor (i = 0; i < 10; i++) B[i] = 0;");
        QCOMPARE(bench.find<ProgramEditor>().workShares().at(1), 0.9);
    }

    void lightsUpTheArrayUnderThePointer()
    {
        const Workbench bench;
        auto& program = bench.find<ProgramEditor>();
        QTest::mouseMove(bench.window.windowHandle(),
                         program.viewport()->mapTo(&bench.window, pointIn(program, 5, 30)));
        QCOMPARE(bench.document().hoveredArray(), "B");
    }

    void changesTheMachineAndTheInputs()
    {
        const Workbench bench;
        bench.click("More…");
        bench.choose("Sorted input data");
        QCOMPARE(bench.document().study()->experiment.inputs.kind, Inputs::Kind::Sorted);
        // A button's menu runs an event loop of its own.
        QTimer::singleShot(0, [&] { bench.choose("desktop"); });
        bench.click("Machine in use");
        QCOMPARE(bench.document().study()->machine.name, "desktop");
    }
};

TILESCOPE_TEST(EditingTest)

} // namespace tilescope

#include "editing_test.moc"
