#include "app/editor/drop_palette.h"
#include "app/editor/running_code.h"
#include "core/ir/walk.h"
#include "tests/files/support.h"
#include "tests/window/hands.h"

namespace tilescope {
namespace {

/// A user's hand on the running code.
class LoopHand {
public:
    explicit LoopHand(const Workbench& bench) : m_bench(bench), m_code(runningCodeOf(bench)) {}

    void take(const std::string& loop)
    {
        m_point = rowOf(loop);
        QTest::mousePress(m_code.viewport(), Qt::LeftButton, {}, m_point);
        moveTo(m_point + QPoint(12, 0));
    }
    void moveToLoop(const std::string& loop) { moveTo(rowOf(loop)); }
    void moveToTarget(const QString& row, const QString& target)
    {
        const DropPalette& palette = m_bench.find<DropPalette>();
        moveTo(m_code.viewport()->mapFromGlobal(
            palette.mapToGlobal(palette.boxOf(row, target).center())));
    }
    void release() const
    {
        QTest::mouseRelease(m_code.viewport(), Qt::LeftButton, {}, m_point);
        m_bench.settle();
    }
    void click(const std::string& loop) const
    {
        m_code.setFocus();
        QTest::mouseClick(m_code.viewport(), Qt::LeftButton, {}, rowOf(loop));
    }

private:
    static RunningCode& runningCodeOf(const Workbench& bench)
    {
        bench.click("Running");
        return bench.find<RunningCode>();
    }
    [[nodiscard]] QPoint rowOf(const std::string& name) const
    {
        for (const LoopId loop : m_code.loops())
            if (findLoop(m_bench.document().study()->nest().body, loop)->name == name)
                return m_code.rowOf(loop).center();
        throw std::runtime_error("The code has no loop " + name);
    }
    void moveTo(const QPoint& point)
    {
        m_point = point;
        movePointer(*m_code.viewport(), point, Qt::LeftButton);
    }

    const Workbench& m_bench;
    RunningCode& m_code;
    QPoint m_point;
};

} // namespace

class LoopDragTest : public QObject {
    Q_OBJECT
private slots:
    void reordersAProgramWithoutStepsAndBack()
    {
        const Workbench bench("matmul-naive", {1366, 768});
        bench.document().reset(must(parseExperiment(kSmallTranspose)));
        bench.settle();
        LoopHand hand(bench);
        hand.take("j");
        hand.moveToLoop("i");
        // A and B change roles, so the misses stay 16 + 64.
        VERIFY_CONTAINS(previewText(bench), "Move j outside i\n+ reorder j i\nL1 misses: 80\n");
        QCOMPARE(scheduleIn(bench), "");
        hand.release();
        QCOMPARE(scheduleIn(bench), "reorder j i\n");
        QVERIFY(!bench.says("Where the loop can be dropped"));
        hand.take("j");
        hand.moveToLoop("i");
        hand.release();
        QCOMPARE(scheduleIn(bench), "");
        QCOMPARE(bench.document().history().count(), 2);
    }

    void showsARefusalAndWritesNothing()
    {
        const Workbench bench("matmul-naive");
        LoopHand hand(bench);
        hand.take("k");
        hand.moveToTarget("CPU", "threads");
        hand.release();
        VERIFY_CONTAINS(previewText(bench), "C[0][0]");
        QCOMPARE(scheduleIn(bench), "");
        bench.press(Qt::Key_Escape);
        QCOMPARE(previewText(bench), "");
    }

    void swapsTheAxesOfAGpu()
    {
        const Workbench bench("matmul-cuda", {1920, 1080});
        LoopHand hand(bench);
        hand.take("ii");
        hand.moveToTarget("Threads", "thread.x");
        VERIFY_CONTAINS(previewText(bench), "Global sectors");
        hand.release();
        VERIFY_CONTAINS(scheduleIn(bench), "bind ii thread.x\nbind ji thread.y\n");
        QCOMPARE(bench.document().history().count(), 1);
    }

    void dropsOnAnAcceleratorsLevelAndAxis()
    {
        const Workbench bench("weight-stationary");
        LoopHand hand(bench);
        hand.take("mi");
        hand.moveToTarget("RF", "In");
        hand.release();
        VERIFY_CONTAINS(scheduleIn(bench), "stage In at mi in RF");
        hand.take("ni");
        hand.moveToTarget("Or else", "sequentially");
        hand.release();
        QVERIFY(!scheduleIn(bench).contains("pe.x"));
    }

    void theKeysDoTheSame()
    {
        const Workbench bench("matmul-naive");
        LoopHand(bench).click("k");
        // The second key comes before the first move has been proved.
        for (int press = 0; press < 2; ++press)
            QTest::keyClick(bench.window.focusWidget(), Qt::Key_Up, Qt::AltModifier);
        QTRY_COMPARE_WITH_TIMEOUT(scheduleIn(bench), "reorder k i j\n", 60'000);
        bench.settle();
        bench.press(Qt::Key_Down);
        bench.press(Qt::Key_Right, Qt::AltModifier);
        VERIFY_CONTAINS(previewText(bench), "+ parallel i");
        bench.press(Qt::Key_Return);
        QCOMPARE(scheduleIn(bench), "reorder k i j\nparallel i\n");
    }

    void aLockedScheduleStays()
    {
        const Workbench bench("matmul-naive");
        bench.document().setEditing(Document::Editing::WithoutGestures);
        LoopHand hand(bench);
        hand.take("k");
        hand.moveToLoop("i");
        QCOMPARE(previewText(bench), "");
        hand.release();
        bench.press(Qt::Key_Up, Qt::AltModifier);
        QCOMPARE(scheduleIn(bench), "");
    }
};

TILESCOPE_TEST(LoopDragTest)

} // namespace tilescope

#include "loop_drag_test.moc"
