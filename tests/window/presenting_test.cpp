#include "app/document/player.h"
#include "app/editor/editor_pane.h"
#include "app/editor/sizes_panel.h"
#include "app/window/page_stack.h"
#include "tests/window/support.h"

#include <QApplication>

namespace tilescope {
namespace {

/// The window, presenting on a screen of a given size.
class LectureHall : public Workbench {
public:
    explicit LectureHall(const QString& name, QSize screen = {1920, 1080}) : Workbench(name, screen)
    {
        press(Qt::Key_F5);
        window.showNormal(); // the test's own screen is small
        window.resize(screen);
        settle();
    }

    /// Where a widget is on the screen, magnified.
    [[nodiscard]] QRect boxOf(const QWidget& widget) const
    {
        const QRect box(widget.mapTo(&window.content(), QPoint()), widget.size());
        return find<Presenter>().mapFromScene(box).boundingRect();
    }
    /// Clicks the place of the screen at which the button is seen.
    void pointAt(const QString& button) const
    {
        QTest::mouseClick(find<Presenter>().viewport(), Qt::LeftButton, {},
                          boxOf(find<QAbstractButton>(button)).center());
        settle();
    }
    template <typename Widget>
    [[nodiscard]] std::ptrdiff_t countOf() const
    {
        return std::ranges::count_if(all<Widget>(), &QWidget::isVisible);
    }
};

} // namespace

class PresentingTest : public QObject {
    Q_OBJECT
private slots:
    void thePageFillsTheScreen_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QSize>("screen");
        QTest::newRow("cpu") << "matmul-tiled" << QSize(1920, 1080);
        QTest::newRow("accelerator") << "systolic" << QSize(1366, 768);
        QTest::newRow("kernel") << "kernel-matmul" << QSize(1920, 1080);
    }
    void thePageFillsTheScreen()
    {
        QFETCH(QString, name);
        QFETCH(QSize, screen);
        const LectureHall hall(name, screen);
        const QRect page = hall.boxOf(hall.find<Page>());
        QVERIFY(page.width() >= screen.width() - 2);
        QVERIFY(page.height() >= screen.height() * 0.92);
        QCOMPARE(hall.countOf<EditorPane>(), 0);
        QCOMPARE(hall.countOf<Chart>(), 0);
    }

    void oneChartOrTheCodeStandsBesideIt()
    {
        const LectureHall hall("matmul-tiled");
        hall.pointAt("Chart");
        QCOMPARE(hall.countOf<Chart>(), 1);
        QCOMPARE(hall.find<Chart>().figure().name, "misses");
        hall.press(Qt::Key_F9);
        QCOMPARE(hall.countOf<Chart>(), 0);
        QVERIFY(hall.find<QAbstractButton>("Code").isChecked());
        QVERIFY(!hall.find<QAbstractButton>("Chart").isChecked());
        QVERIFY(hall.boxOf(hall.find<Page>()).width() > 1920 * 0.6);
        hall.press(Qt::Key_F8);
        QCOMPARE(hall.countOf<SizesPanel>(), 1);
        QVERIFY(hall.says("T as watched"));
        hall.pointAt("Sizes");
        hall.pointAt("Code");
        QVERIFY(hall.boxOf(hall.find<Page>()).width() >= 1918);
    }

    void theKeysOfThePageAndOfTheMenusGoOnWorking()
    {
        const LectureHall hall("matmul-tiled");
        const Player& player = hall.document().player();
        const std::int64_t start = player.position();
        hall.pointAt("Chart");
        hall.press(Qt::Key_Right);
        QCOMPARE(player.position(), start + 1);
        hall.document().setParameter("T", 8, Scale::Watched);
        hall.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(valueOf(hall.document().experiment().parameters, "T"), 4);
        hall.press(Qt::Key_PageDown);
        QCOMPARE(hall.find<QAbstractButton>("Page").text(), "Iterations");
    }

    void stoppingBringsTheWorkbenchBack()
    {
        const LectureHall hall("matmul-tiled");
        hall.press(Qt::Key_F10);
        hall.pointAt("Stop presenting");
        QTRY_COMPARE(hall.countOf<Presenter>(), 0);
        hall.settle();
        QCOMPARE(hall.countOf<EditorPane>(), 1);
        QCOMPARE(hall.countOf<Chart>(), 3);
        QVERIFY(hall.shows("Movement"));
        hall.press(Qt::Key_F10);
        QCOMPARE(hall.countOf<Chart>(), 0);
    }

    void aStepBringsWhatItNeeds()
    {
        const LectureHall hall("memory");
        const auto isOn = [&](const char* name) {
            return hall.find<QAbstractButton>(name).isChecked();
        };
        hall.pointAt("Next step");
        QVERIFY(!isOn("Text") && !isOn("Code") && !isOn("Chart"));
        hall.pointAt("Next step");
        QVERIFY(hall.says("How many of those reads miss?"));
        QVERIFY(isOn("Code"));
        // A chart would give the answer away.
        QVERIFY(!hall.find<QAbstractButton>("Chart").isEnabled());
        hall.press(Qt::Key_F10);
        QCOMPARE(hall.countOf<Chart>(), 0);
        hall.press(Qt::Key_PageDown);
        QCOMPARE(hall.find<Chart>().figure().name, "misses-by-cause");
        hall.press(Qt::Key_F7);
        QVERIFY(!hall.says("How many of those reads miss?"));
    }
};

TILESCOPE_TEST(PresentingTest)

} // namespace tilescope

#include "presenting_test.moc"
