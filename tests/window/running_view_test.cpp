#include "app/document/player.h"
#include "app/editor/cuda_follower.h"
#include "app/editor/loop_gutter.h"
#include "app/editor/program_editor.h"
#include "app/editor/running_code.h"
#include "core/ir/walk.h"
#include "tests/window/support.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QTextBlock>
#include <QToolTip>

namespace tilescope {
namespace {

constexpr QSize kLaptop(1366, 730);

const QString kSixDeep = R"(float A[N][N], B[N][N], C[N][N];
for (int ii = 0; ii < N; ii += T)
    for (int jj = 0; jj < N; jj += T)
        for (int kk = 0; kk < N; kk += T)
            for (int i = ii; i < ii + T; i++)
                for (int j = jj; j < jj + T; j++)
                    for (int k = kk; k < kk + T; k++)
                        C[i][j] += A[i][k] * B[k][j];
)";

const QString kPolyBench = R"(double A[N][N], B[N][N];
for (int timestep = 0; timestep < T; timestep++) {
	for (int i = 1; i < N - 1; i++)
		for (int j = 1; j < N - 1; j++)
			B[i][j] = 0.2 * (A[i][j] + A[i][j-1] + A[i][1+j] + A[1+i][j] + A[i-1][j]);
	for (int i = 1; i < N - 1; i++)
		for (int j = 1; j < N - 1; j++)
			A[i][j]=1.0e-1*(B[i][j]+B[i][j-1]+B[i][1+j]+B[1+i][j]+B[i-1][j]+B[i][j]);
}
)";

void pasteWithoutSteps(const Workbench& bench, const QString& program)
{
    bench.retype("Schedule", "");
    bench.retype("Program", "");
    QGuiApplication::clipboard()->setText(program);
    bench.press(Qt::Key_V, Qt::ControlModifier);
}

void pauseAt(const Workbench& bench, std::int64_t position)
{
    bench.document().player().setPlaying(false);
    bench.document().player().seek(position);
    bench.settle();
}

/// Each row that Qt has laid out after a line's first, with the row before it.
std::vector<std::pair<QString, QString>> wrapsIn(const QTextEdit& edit)
{
    std::vector<std::pair<QString, QString>> wraps;
    for (QTextBlock block = edit.document()->begin(); block.isValid(); block = block.next())
        for (int row = 1; row < block.layout()->lineCount(); ++row) {
            const int start = block.layout()->lineAt(row).textStart();
            wraps.emplace_back(block.text().left(start), block.text().mid(start));
        }
    return wraps;
}

QString tipAt(const QTextEdit& edit, QPoint point)
{
    QHelpEvent help(QEvent::ToolTip, point, edit.viewport()->mapToGlobal(point));
    QCoreApplication::sendEvent(edit.viewport(), &help);
    return QToolTip::text();
}

} // namespace

class RunningViewTest : public QObject {
    Q_OBJECT
private slots:
    void theBandsWaitForTheAnswerToAQuestion()
    {
        const Workbench bench;
        const LoopGutter& gutter = bench.find<RunningCode>().gutter();
        QVERIFY(gutter.bandWidth() > 0);
        bench.document().setEditing(Document::Editing::Locked);
        bench.settle();
        QCOMPARE(gutter.bandWidth(), 0);
        bench.document().setEditing(Document::Editing::Free);
        bench.settle();
        QVERIFY(gutter.bandWidth() > 0);
    }

    void generatedCudaFollowsTheAnimation()
    {
        const Workbench bench("matmul-cuda");
        bench.click("CUDA");
        const QStringList lines = bench.find<SourceView>("Source").toPlainText().split('\n');
        const auto& follower = bench.find<CudaFollower>();
        const auto running = [&] { return lines[*follower.runningLines().begin() - 1].trimmed(); };
        pauseAt(bench, 0);
        QCOMPARE(follower.runningLines().size(), 1U);
        QCOMPARE(running(), "C_reg = C[8*by + ty][8*bx + tx];");
        QCOMPARE(follower.accessibleDescription(), "by = 0, bx = 0, ty = 0..3, tx = 0..7");
        pauseAt(bench, bench.document().player().length() - 1);
        QCOMPARE(follower.runningLines().size(), 1U);
        QCOMPARE(running(), "C[8*by + ty][8*bx + tx] = C_reg;");
        QCOMPARE(follower.accessibleDescription(), "by = 3, bx = 3, ty = 4..7, tx = 0..7");
    }

    void isOnViewFromTheStart_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<bool>("showsProgram");
        QTest::newRow("in the program's place on a laptop") << kLaptop << false;
        QTest::newRow("under the program on a large screen") << QSize(1920, 1040) << true;
    }

    void isOnViewFromTheStart()
    {
        QFETCH(QSize, size);
        QFETCH(bool, showsProgram);
        const Workbench bench("matmul-tiled", size);
        const auto& code = bench.find<RunningCode>();
        QCOMPARE(code.visibleRegion().boundingRect(), code.rect());
        QCOMPARE(code.parentWidget()->findChild<ProgramEditor*>()->isVisible(), showsProgram);

        // Four accesses an iteration: 4 * (1024 + 2 * 256 + 3 * 64 + 16 + 2) + 2 reads B.
        pauseAt(bench, 6986);
        QCOMPARE(code.gutter().allValues(), "io = 1, jo = 2, ko = 3, ii = 1, ki = 0, ji = 2");
        QCOMPARE(code.gutter().valuesAt(3), "ko = 3");
        QCOMPARE(code.extraSelections().at(0).cursor.selectedText(), "B[4*ko + ki][4*jo + ji]");
        QCOMPARE(code.gutter().levelAt(2), "DRAM");
        QCOMPARE(code.gutter().levelAt(3), "L1");
        QVERIFY(tipAt(code, {5, code.rowOf(code.loops()[2]).center().y()}).contains("192 B"));

        // Three tiles of 8 x 8 are 48 lines, and a row of each and the tile of B are 20.
        bench.document().setParameter("T", 8, Scale::Watched);
        bench.settle();
        QCOMPARE(code.gutter().levelAt(4), "DRAM");
        QCOMPARE(code.gutter().levelAt(5), "L1");
    }

    void comesWithTheFirstStep()
    {
        const Workbench bench("matmul-naive", kLaptop);
        const auto& editor = bench.find<ProgramEditor>();
        pauseAt(bench, 4 * (256 + 2 * 16 + 3));
        QCOMPARE(editor.loopGutter().valuesAt(4), "k = 3");
        QCOMPARE(editor.loopGutter().levelAt(3), "DRAM");
        QCOMPARE(editor.loopGutter().levelAt(5), "L1");

        bench.retype("Schedule", "split k 4 ko ki");
        QVERIFY(bench.find<RunningCode>().toPlainText().contains("for ki in 0..3"));
        QVERIFY(!editor.isVisible());
        bench.click("Program");
        QCOMPARE(editor.loopGutter().levelAt(3), "");
        bench.retype("Schedule", "split k 2 ko ki");
        QVERIFY(editor.isVisible());
    }

    void choosesLoopsByPointerAndKey()
    {
        const Workbench bench("matmul-tiled", kLaptop);
        auto& code = bench.find<RunningCode>();
        const auto chosen = [&] {
            return findLoop(bench.document().study()->nest().body, code.currentLoop().value())
                ->name;
        };
        for (const LoopId loop : code.loops())
            for (const QPoint point : {code.rowOf(loop).topLeft(), code.rowOf(loop).center()})
                QCOMPARE(code.loopAt(point + QPoint(1, 1)), loop);
        QVERIFY(!code.loopAt(code.rowOf(code.loops().back()).bottomLeft() + QPoint(60, 8)));

        QTest::mouseClick(code.viewport(), Qt::LeftButton, {},
                          code.rowOf(code.loops()[1]).center());
        QCOMPARE(chosen(), "jo");
        bench.press(Qt::Key_Down);
        QCOMPARE(chosen(), "ko");
        bench.document().replaceStep({}, {"reorder ko jo"});
        bench.settle();
        QCOMPARE(chosen(), "ko");
        bench.press(Qt::Key_Up);
        QCOMPARE(chosen(), "io");

        QContextMenuEvent menu(QContextMenuEvent::Keyboard, {}, {});
        QCoreApplication::sendEvent(&code, &menu);
        bench.settle();
        QVERIFY(Workbench::choices().contains("parallel io"));
        bench.choose("Show the nest as C");
        QVERIFY(code.toPlainText().contains("for (int ko = 0; ko < 4; ko++)"));
    }

    void showsAKernelWithItsThreads()
    {
        const Workbench bench("kernel-matmul", kLaptop);
        pauseAt(bench, 0);
        const LoopGutter& gutter = bench.find<ProgramEditor>().loopGutter();
        QVERIFY(gutter.isVisible());
        QVERIFY2(gutter.allValues().contains("threadIdx.x = 0.."), qPrintable(gutter.allValues()));

        RunningCode second(bench.document());
        second.setTypePixels(24);
        second.resize(1200, 600);
        second.show();
        QTRY_COMPARE(second.code(), bench.document().experiment().program);
        QCOMPARE(second.gutter().allValues(), gutter.allValues());
        QVERIFY(second.document()->defaultFont().pixelSize() >= 19);
    }

    void breaksNoWordOfOrdinaryC_data()
    {
        QTest::addColumn<QString>("program");
        QTest::newRow("six loops, four spaces each") << kSixDeep;
        QTest::newRow("long lines, with tabs") << kPolyBench;
    }

    void breaksNoWordOfOrdinaryC()
    {
        QFETCH(QString, program);
        const Workbench bench("matmul-tiled", kLaptop);
        pasteWithoutSteps(bench, program);
        QVERIFY(!bench.document().problem());
        QCOMPARE(bench.document().experiment().program, program.toStdString());
        const QRegularExpression goodEnd(R"(( |[\])][-+=]|\*)$)");
        for (const auto& [before, after] : wrapsIn(bench.find<ProgramEditor>())) {
            QVERIFY2(before.contains(goodEnd), qPrintable(before + " | " + after));
            QCOMPARE(before.count('['), before.count(']'));
        }
    }

    void keepsDeepLoopsOnOneRowEach()
    {
        const Workbench bench("matmul-tiled", kLaptop);
        pasteWithoutSteps(bench, kSixDeep);
        QVERIFY(wrapsIn(bench.find<ProgramEditor>()).empty());
    }

    void indentsAsTheTextDoes()
    {
        const Workbench bench("matmul-tiled", kLaptop);
        pasteWithoutSteps(bench, kSixDeep);
        bench.press(Qt::Key_Home, Qt::ControlModifier);
        bench.press(Qt::Key_Tab);
        QVERIFY(bench.document().experiment().program.starts_with("    float"));
    }
};

TILESCOPE_TEST(RunningViewTest)

} // namespace tilescope

#include "running_view_test.moc"
