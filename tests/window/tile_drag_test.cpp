#include "app/classroom/lesson_session.h"
#include "app/document/player.h"
#include "app/editor/schedule_editor.h"
#include "app/editor/size_slider.h"
#include "app/pages/picture.h"
#include "tests/lesson/support.h"
#include "tests/window/hands.h"

namespace tilescope {
namespace {

/// Takes hold of the first handle on an array's tile.
class HeldCorner {
public:
    HeldCorner(const Workbench& bench, const QString& array)
        : m_bench(bench), m_handle(bench.find("Corner of the tile of " + array))
    {
        const Picture& picture = bench.find<Picture>();
        const QPointF corner = picture.mapFromGlobal(m_handle.mapToGlobal(m_point));
        for (const OutlinedTile& tile : picture.outlinedTiles())
            if (tile.place.box.adjusted(0, 0, 6, 6).contains(corner))
                m_cellPixels = tile.place.cellSize();
        QTest::mousePress(&m_handle, Qt::LeftButton, {}, m_point);
    }

    void moveBy(int rows, int columns)
    {
        m_point += (QPointF(columns, rows) * m_cellPixels).toPoint();
        movePointer(m_handle, m_point, Qt::LeftButton);
    }
    void release() const
    {
        QTest::mouseRelease(&m_handle, Qt::LeftButton, {}, m_point);
        m_bench.settle();
    }

private:
    const Workbench& m_bench;
    QWidget& m_handle;
    QPoint m_point = m_handle.rect().center();
    qreal m_cellPixels = 0;
};

void standAtStart(const Workbench& bench)
{
    bench.document().player().setPlaying(false);
    bench.settle();
    bench.document().player().seek(0);
    bench.settle();
}

std::int64_t sizeCalled(const Workbench& bench, const std::string& name)
{
    return valueOf(bench.document().study()->parameters, name).value();
}

} // namespace

class TileDragTest : public QObject {
    Q_OBJECT
private slots:
    void aDragPreviewsTheMissesAndIsOneStep()
    {
        const Workbench bench;
        bench.document().reset(must(parseExperiment(kSmallTranspose)));
        standAtStart(bench);
        HeldCorner corner(bench, "A");
        corner.moveBy(1, -3);
        corner.moveBy(0, -3);
        const QString preview = previewText(bench);
        VERIFY_CONTAINS(preview, "+ tile i j by 2 2\nL1 misses: 80 → 56");
        VERIFY_CONTAINS(preview, "Simulated");
        QCOMPARE(scheduleIn(bench), "");
        corner.release();
        QCOMPARE(scheduleIn(bench), "tile i j by 2 2\n");
        QCOMPARE(previewText(bench), "");
        QCOMPARE(bench.document().history().count(), 1);
        bench.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(scheduleIn(bench), "");
    }

    void movesTheSliderOnEveryMachine_data()
    {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("array");
        QTest::addColumn<QString>("size");
        QTest::addColumn<int>("expected");
        QTest::newRow("CPU") << "matmul-tiled" << "B" << "T" << 2;
        QTest::newRow("tiled by hand") << "matmul-pointers" << "B" << "T" << 2;
        QTest::newRow("GPU") << "matmul-cuda" << "A" << "T" << 6;
        QTest::newRow("CUDA kernel") << "kernel-matmul" << "A" << "T" << 6;
        QTest::newRow("accelerator") << "weight-stationary" << "In" << "TM" << 6;
    }

    void movesTheSliderOnEveryMachine()
    {
        QFETCH(QString, example);
        QFETCH(QString, array);
        QFETCH(QString, size);
        const Workbench bench(example, {1366, 768});
        standAtStart(bench);
        const QString steps = scheduleIn(bench);
        HeldCorner corner(bench, array);
        corner.moveBy(-2, 0);
        corner.release();
        QTEST(static_cast<int>(sizeCalled(bench, size.toStdString())), "expected");
        QCOMPARE(scheduleIn(bench), steps);
    }

    void theTileBecomesWhatTheCardPromised_data()
    {
        QTest::addColumn<QString>("example");
        for (const char* name :
             {"matmul-naive", "stencil", "convolution", "gauss-seidel", "blur", "lu", "matmul-fast",
              "jacobi-time-tiled", "transpose-shared", "systolic", "row-stationary", "pooling",
              "attention", "particles-aos"})
            QTest::newRow(name) << name;
    }

    void theTileBecomesWhatTheCardPromised()
    {
        QFETCH(QString, example);
        Workbench bench(example);
        standAtStart(bench);
        const auto titleAfter = [&](std::initializer_list<Qt::Key> keys) {
            for (const Qt::Key key : keys)
                bench.press(key);
            return previewText(bench).section('\n', 0, 0);
        };
        bench.window.showPage("movement")->setFocus();
        const QString before = titleAfter({Qt::Key_T});
        const QString promised = titleAfter({Qt::Key_Left, Qt::Key_Up});
        QVERIFY(promised != before);
        QCOMPARE(titleAfter({Qt::Key_Return}), "");
        standAtStart(bench);
        QCOMPARE(titleAfter({Qt::Key_T}), promised);
    }

    void takesOneCoresTileInTheSummaryOfALongRun()
    {
        Workbench bench;
        bench.document().reset(must(
            parseExperiment(withChange(withChange(kTiledTranspose, "N: 8, T: 2", "N: 1024, T: 128"),
                                       "kind: cpu", "kind: cpu\n  cores: 4") +
                            "  parallel io\n")));
        standAtStart(bench);
        bench.window.showPage("movement")->setFocus();
        bench.press(Qt::Key_T);
        VERIFY_CONTAINS(previewText(bench), "Tile of A: 128 × 128");
    }

    void thePictureStandsStillAndEscapeCancels()
    {
        const Workbench bench;
        standAtStart(bench);
        Player& player = bench.document().player();
        player.setPlaying(true);
        HeldCorner corner(bench, "A");
        corner.moveBy(2, 2);
        VERIFY_CONTAINS(previewText(bench), "T = 4 → 6");
        QVERIFY(!player.isPlaying());
        bench.press(Qt::Key_Escape);
        QVERIFY(player.isPlaying());
        corner.release();
        QCOMPARE(bench.document().history().count(), 0);
    }

    void aTileThatDoesNotFitIsRefusedWhereItIs()
    {
        const Workbench bench("weight-stationary");
        standAtStart(bench);
        HeldCorner corner(bench, "In");
        corner.moveBy(8, 0);
        corner.release();
        // 16 x 4 + 4 x 5 + 16 x 5 words.
        VERIFY_CONTAINS(previewText(bench), "164");
        QCOMPARE(sizeCalled(bench, "TM"), 8);
        bench.press(Qt::Key_Shift);
        QCOMPARE(previewText(bench), "");
    }

    void theKeysResizeATile()
    {
        const Workbench bench;
        standAtStart(bench);
        bench.find<Picture>().setFocus();
        for (const Qt::Key key :
             {Qt::Key_T, Qt::Key_T, Qt::Key_Right, Qt::Key_Down, Qt::Key_Down, Qt::Key_Left})
            bench.press(key);
        VERIFY_CONTAINS(previewText(bench), "Tile of B: 6 × 6");
        bench.press(Qt::Key_Return);
        QCOMPARE(sizeCalled(bench, "T"), 6);
        QCOMPARE(bench.document().history().count(), 1);
    }

    void aTickSwitchesItsStep()
    {
        const Workbench bench;
        bench.document().reset(must(parseExperiment(kTiledTranspose)));
        bench.settle();
        auto& editor = bench.find<ScheduleEditor>();
        movePointer(*editor.viewport(), editor.switchOf(1).center(), Qt::NoButton);
        VERIFY_CONTAINS(previewText(bench), "L1 misses: 56 → 80");
        QTest::mouseClick(editor.viewport(), Qt::LeftButton, {}, editor.switchOf(1).center());
        bench.settle();
        QCOMPARE(scheduleIn(bench), "# off: tile i j by T\n");
        QCOMPARE(editor.verdictAt(1), "off");
        QVERIFY(bench.document().study()->scheduled.steps.empty());

        editor.setFocus();
        editor.moveCursor(QTextCursor::Start);
        bench.press(Qt::Key_Slash, Qt::ControlModifier);
        QCOMPARE(editor.verdictAt(1), "proved");
        QCOMPARE(bench.document().history().count(), 2);
    }

    void aDataflowButtonLeavesItsSizesOnSliders()
    {
        const Workbench bench("weight-stationary");
        bench.click("Output");
        QVERIFY(!bench.document().study()->scheduled.firstSkipped());
        const auto splits = QRegularExpression(R"(split \w+ (\w+))").globalMatch(scheduleIn(bench));
        QVERIFY(splits.hasNext());
        for (const QRegularExpressionMatch& split : splits)
            QVERIFY(bench.find<SizeSlider>(split.captured(1)).isEnabled());
        QCOMPARE(bench.document().history().count(), 1);
    }

    void aLessonAllowsOnlyWhatItShows()
    {
        const SampleLesson folder;
        Workbench bench;
        bench.window.showSide(true);
        LessonSession& session = bench.window.lessons();
        session.setKeepsProgress(false);
        session.setCourse(must(readCourse(folder.path())));
        const auto hasHandleAt = [&](int step) {
            session.open(session.course().lessons.front(), step);
            bench.settle();
            return bench.says("Corner of the tile");
        };
        QVERIFY(!hasHandleAt(0)); // no panel is shown
        QVERIFY(!hasHandleAt(1)); // a question is open
        QVERIFY(hasHandleAt(3));
        QVERIFY(session.document().editable().allows("T"));
        QVERIFY(!session.document().editable().allows("N"));
    }
};

TILESCOPE_TEST(TileDragTest)

} // namespace tilescope

#include "tile_drag_test.moc"
