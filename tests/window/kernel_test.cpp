#include "app/document/kernel_analysis.h"
#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/editor/kernel_gutter.h"
#include "app/editor/pointer_targets.h"
#include "app/editor/program_editor.h"
#include "app/editor/size_slider.h"
#include "app/window/page_stack.h"
#include "core/model/gpu/playback/frame.h"
#include "tests/window/support.h"

#include <QApplication>
#include <QClipboard>
#include <QTextBlock>

namespace tilescope {
namespace {

constexpr const char* kKernelWithoutLaunch =
    "__global__ void scale(const float* from, float* to, int count) {\r\n"
    "  int i = blockIdx.x * blockDim.x + threadIdx.x;\r\n"
    "  if (i < count)\r\n"
    "    to[i] = 2 * from[i];\r\n"
    "}\r\n";

void pasteProgram(const Workbench& bench, const QString& text)
{
    bench.find<ProgramEditor>().setFocus();
    QApplication::clipboard()->setText(text);
    bench.press(Qt::Key_A, Qt::ControlModifier);
    bench.press(Qt::Key_V, Qt::ControlModifier);
}

/// Puts the cursor at the start of a line, with the keys.
void goToLine(const Workbench& bench, int line)
{
    auto& editor = bench.find<ProgramEditor>();
    editor.setFocus();
    QTest::keyClick(&editor, Qt::Key_Home, Qt::ControlModifier);
    while (editor.cursorLine() < line)
        QTest::keyClick(&editor, Qt::Key_Down);
}

void deleteLine(const Workbench& bench, int line)
{
    goToLine(bench, line);
    bench.press(Qt::Key_Down, Qt::ShiftModifier);
    bench.press(Qt::Key_Delete);
}

QStringList figuresOfLine(const Workbench& bench, int line)
{
    const auto& gutter = bench.find<KernelGutter>();
    return {gutter.textAt(line, 0), gutter.textAt(line, 1), gutter.textAt(line, 2)};
}

} // namespace

class KernelWindowTest : public QObject {
    Q_OBJECT
private slots:
    void aPastedKernelGetsAGpuAndALaunch_data()
    {
        QTest::addColumn<QString>("example");
        QTest::newRow("over a CPU's program") << "matmul-tiled";
        QTest::newRow("over an accelerator's") << "systolic";
    }

    void aPastedKernelGetsAGpuAndALaunch()
    {
        QFETCH(QString, example);
        const Workbench bench(example);
        pasteProgram(bench, kKernelWithoutLaunch);
        QVERIFY(!bench.document().problem());
        QCOMPARE(bench.find<QAbstractButton>("Machine in use").text(), "h100");
        QVERIFY(bench.says("a CUDA kernel runs as it is written"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, (void)bench.find("+ Add step"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, (void)bench.find("Iterations"));
        bench.click("Remove the steps");
        QCOMPARE(bench.document().experiment().schedule, "");

        // 32 neighbouring floats lie in 4 sectors, and a lone thread needs 1.
        QCOMPARE(figuresOfLine(bench, 4), QStringList({"4", "", "32"}));
        QTest::keyClick(&bench.find<SizeSlider>("THREADS_X"), Qt::Key_Home);
        bench.settle();
        QCOMPARE(figuresOfLine(bench, 4), QStringList({"1", "", "1"}));

        const Experiment saved =
            must(parseExperiment(experimentText(bench.document().experiment())));
        QCOMPARE(must(prepareStudy(saved, Scale::Watched)).nest(),
                 bench.document().study()->nest());
        bench.click("real run");
        QCOMPARE(figuresOfLine(bench, 4), QStringList({"1", "", "1"}));
    }

    void oneSizeOfADefaultLaunchLeavesTheOther()
    {
        const Workbench bench("kernel-transpose");
        pasteProgram(bench,
                     "__global__ void fill(float* out) {\n"
                     "  __shared__ float tile[8][8];\n"
                     "  tile[threadIdx.y][threadIdx.x] = 1;\n"
                     "  out[threadIdx.y * 8 + threadIdx.x] = tile[threadIdx.y][threadIdx.x];\n"
                     "}");
        QTest::keyClick(&bench.find<SizeSlider>("THREADS_X"), Qt::Key_Left);
        bench.settle();
        QCOMPARE(valueOf(bench.document().study()->parameters, "THREADS_X"), 7);
        QCOMPARE(valueOf(bench.document().study()->parameters, "THREADS_Y"), 8);
    }

    void completesTheWordsOfCuda()
    {
        const Workbench bench("kernel-reduction");
        bench.retype("Program", "__synct");
        bench.press(Qt::Key_Tab);
        QCOMPARE(bench.find<ProgramEditor>().code(), "__syncthreads\n");
    }

    void theGutterFollowsAnEdit()
    {
        const Workbench bench("kernel-transpose");
        // Four blocks read 32 columns each, and each column costs 31 extra wavefronts: 3,968.
        QCOMPARE(figuresOfLine(bench, 12), QStringList({"4", "4k", "32"}));
        const auto& gutter = bench.find<KernelGutter>();
        QVERIFY(gutter.explanationAt(12, gutter.width() - gutter.columnsWidth() / 2.0)
                    .contains("3,968"));

        // Before the new count comes, the figures have already moved with their line.
        auto& editor = bench.find<ProgramEditor>();
        goToLine(bench, 2);
        QTest::keyClick(&editor, Qt::Key_Return);
        QCOMPARE(figuresOfLine(bench, 13), QStringList({"4", "4k", "32"}));
        QCOMPARE(figuresOfLine(bench, 12), QStringList({"", "", "32"}));

        // An edited line that cannot be counted has no figures.
        goToLine(bench, 13);
        bench.press(Qt::Key_Question);
        QVERIFY(bench.document().problem());
        QCOMPARE(figuresOfLine(bench, 13), QStringList({"", "", ""}));
        bench.press(Qt::Key_Backspace);

        goToLine(bench, 3);
        for (const Qt::Key key :
             {Qt::Key_End, Qt::Key_Left, Qt::Key_Left, Qt::Key_Backspace, Qt::Key_3})
            bench.press(key);
        QCOMPARE(figuresOfLine(bench, 13), QStringList({"4", "0", "32"}));
    }

    void aDeletedBarrierIsARace()
    {
        const Workbench bench("kernel-matmul");
        auto& editor = bench.find<ProgramEditor>();
        QVERIFY(bench.says("Every thread was emulated"));
        deleteLine(bench, 10);
        QCOMPARE(editor.faultLines(), std::vector({8, 11}));
        QVERIFY(bench.says("Data race in lines 8 and 11"));
        QVERIFY(bench.says("Two threads race."));
        QVERIFY(!bench.says("Every thread was emulated"));
        QVERIFY(bench.find<ChartColumn>().chartAt(0).figure().title.text().ends_with(
            "(faulty kernel)"));

        bench.click("Threads");
        bench.click("Play this moment");
        QCOMPARE(bench.find<PageStack>().kind().name, "movement");
        const Player& player = bench.document().player();
        QVERIFY(!player.isPlaying());
        QVERIFY(dynamic_cast<const WarpFrame&>(*player.frame()).fault);
        QCOMPARE(player.frame()->span.line, 11);

        bench.click("Run for real");
        QVERIFY(bench.says("A kernel with a fault is not run."));

        bench.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.faultLines().empty());
        QVERIFY(!bench.says("Data race"));
        QVERIFY(bench.says("Every thread was emulated"));
        QCOMPARE(bench.find<ChartColumn>().chartAt(0).figure().title.text(),
                 "Requests are coalesced");
    }

    void aFaultLeavesLinesThatHaveMoved()
    {
        const Workbench bench("kernel-matmul");
        deleteLine(bench, 10);
        goToLine(bench, 3);
        auto& editor = bench.find<ProgramEditor>();
        QTest::keyClick(&editor, Qt::Key_Return);
        QVERIFY(editor.faultLines().empty());
        bench.settle();
        QCOMPARE(editor.faultLines(), std::vector({9, 12}));
    }

    void aKernelThatFailsIsNotCalledSound()
    {
        const Workbench bench("kernel-reduction");
        pasteProgram(bench, "__global__ void divide(int* out) {\n"
                            "  out[threadIdx.x] = 1 / (out[threadIdx.x] - out[threadIdx.x]);\n"
                            "}");
        QVERIFY(bench.says("Line 2"));
        QVERIFY(!bench.says("no race"));
    }

    void theAnimationMarksTheUsersOwnText_data()
    {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("reference");
        QTest::newRow("in a kernel") << "kernel-transpose" << "A[(top + y) * n + left + x]";
        QTest::newRow("in a helper") << "matmul-pointers" << "b[k*N + j]";
    }

    void theAnimationMarksTheUsersOwnText()
    {
        QFETCH(QString, example);
        QFETCH(QString, reference);
        const Workbench bench(example);
        bench.document().player().setPlaying(false);
        bench.document().player().seek(0);
        QStringList marked;
        for (int step = 0; step < 4; ++step) {
            bench.click("Step forward");
            for (const auto& mark : bench.find<ProgramEditor>().extraSelections())
                marked << mark.cursor.selectedText();
        }
        QVERIFY2(marked.contains(reference), qPrintable(marked.join(", ")));
    }

    void aLoopsTestIsToldByWhatItDoes()
    {
        const Workbench bench("kernel-reduction");
        pasteProgram(bench, "__global__ void drain(int* out) {\n"
                            "  while (out[threadIdx.x] < 100)\n"
                            "    out[threadIdx.x] += 200;\n"
                            "}");
        Player& player = bench.document().player();
        player.setPlaying(false);
        player.seek(0);
        bench.settle();
        bench.click("Step forward");
        QCOMPARE(player.frame()->headline.text(),
                 "Uniform branch: every active lane stays in the loop.");
    }

    void pointersGetTheirArraysColours()
    {
        const Workbench bench("matmul-pointers");
        QCOMPARE(pointerTargetsOf(*bench.document().study()),
                 PointerTargets({{"a", "A"}, {"b", "B"}, {"c", "C"}}));
    }

    void theChartsMakeWayInASmallWindow()
    {
        const Workbench bench("kernel-matmul", {1366, 768});
        const auto* charts = bench.window.findChild<ChartColumn*>();
        QVERIFY(!charts->isVisible());
        const QTextDocument& text = *bench.find<ProgramEditor>().document();
        for (QTextBlock line = text.begin(); line.text() != "}"; line = line.next())
            QCOMPARE(line.layout()->lineCount(), 1);
        bench.click("Charts");
        QVERIFY(charts->isVisible());
        bench.click("Charts");
        QVERIFY(!charts->isVisible());
        bench.press(Qt::Key_F10);
        QVERIFY(charts->isVisible());
    }
};

TILESCOPE_TEST(KernelWindowTest)

} // namespace tilescope

#include "kernel_test.moc"
