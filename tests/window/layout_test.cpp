#include "app/document/runs.h"
#include "app/editor/editor_pane.h"
#include "app/pages/result/result_page.h"
#include "app/window/notice.h"
#include "app/window/page_stack.h"
#include "app/window/run_result.h"
#include "app/window/screen_fit.h"
#include "tests/window/support.h"

#include <QSettings>
#include <QSplitter>

namespace tilescope {
namespace {

/// A 1366x768 screen, less a frame, a title bar of 38 pixels and a task bar of 48.
constexpr QSize kLaptopRoom(1358, 676);

bool fitsALaptop(const Workbench& bench)
{
    for (int depth = 0; depth < 8; ++depth)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    const QSize least = bench.window.minimumSizeHint();
    return least.boundedTo(kLaptopRoom) == least && bench.window.size() == kLaptopRoom;
}

void dragEditorsEdge(const Workbench& bench, int by)
{
    QSplitterHandle* handle = bench.find<QSplitter>().handle(1);
    QTest::mousePress(handle, Qt::LeftButton, {}, {3, 9});
    for (int tenth = 0; tenth < 10; ++tenth)
        QTest::mouseMove(handle, {3 + by / 10, 9});
    QTest::mouseRelease(handle, Qt::LeftButton, {}, {3, 9});
    bench.settle();
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { QSettings("tilescope", "window").remove("layout"); }

    void aHeadingShowsItsOwnPagesAndRemembersTheLast()
    {
        const Workbench bench;
        const PageStack& pages = bench.find<PageStack>();
        QVERIFY(bench.shows("Iterations"));
        QVERIFY(!bench.shows("Threads"));
        QVERIFY(!bench.shows("Machine"));
        bench.click("Analyse");
        QVERIFY(!bench.shows("Iterations"));
        bench.click("Machine");
        bench.click("Watch");
        QCOMPARE(pages.kind().name, "movement");
        bench.click("Analyse");
        QCOMPARE(pages.kind().name, "machine");
        bench.press(Qt::Key_PageDown, Qt::ControlModifier);
        QCOMPARE(pages.kind().name, "result");
        QVERIFY(bench.find<QAbstractButton>("Measure").isChecked());
    }

    void theReleasedPageNamesAreKept()
    {
        const std::vector<PageKind> kinds = pageKinds();
        for (const char* name :
             {"movement", "space", "threads", "race", "locality", "launch", "latency", "sweep",
              "machine", "result", "roofline", "scaling", "precision", "probes", "ladder", "tune",
              "dataflows", "mapper", "networks"})
            QVERIFY2(std::ranges::count(kinds, QString(name), &PageKind::name) == 1, name);
        QVERIFY(std::ranges::is_sorted(kinds, {}, &PageKind::group));
    }

    void aWindowIsMovedAndShrunkIntoTheScreen()
    {
        const QRect screen(0, 0, 1366, 728);
        const QMargins frame(4, 30, 4, 4);
        QCOMPARE(fittedInto(screen, {0, 0, 1600, 900}, frame), QRect(4, 30, 1358, 694));
        QCOMPARE(fittedInto(screen, {900, 500, 800, 600}, frame), QRect(562, 124, 800, 600));
        QCOMPARE(fittedInto(screen, {50, 60, 800, 600}, frame), QRect(50, 60, 800, 600));
    }

    void everyPageFitsALaptop_data()
    {
        QTest::addColumn<QString>("example");
        for (const char* name : {"matmul-tiled", "transpose-shared", "kernel-matmul", "systolic"})
            QTest::newRow(name) << name;
    }
    void everyPageFitsALaptop()
    {
        QFETCH(QString, example);
        Workbench bench(example, kLaptopRoom);
        const Message muchText = verbatim(std::string(4000, 'x'));
        bench.window.findChild<Notice*>()->tell({.message = muchText, .hint = muchText});
        for (const PageKind& kind : pageKinds()) {
            if (!kind.suits(*bench.document().study()))
                continue;
            bench.window.showPage(kind.name);
            QVERIFY2(fitsALaptop(bench), qPrintable(kind.name));
        }
    }

    void everyStepOfEveryLessonFitsALaptop()
    {
        Workbench bench("transpose", kLaptopRoom);
        bench.window.showSide(true);
        QVERIFY(fitsALaptop(bench));
        LessonSession& session = bench.window.lessons();
        session.setKeepsProgress(false);
        for (const std::shared_ptr<const Lesson>& lesson : session.course().lessons) {
            for (int place = 0; place < std::ssize(lesson->steps); ++place) {
                session.open(lesson, place);
                QVERIFY2(fitsALaptop(bench), (lesson->name + " " + session.step().id).c_str());
            }
        }
    }

    void draggingWidensTheEditorsAndTheChartsMakeWay()
    {
        const Workbench bench("matmul-tiled", {1366, 700});
        const QWidget& editors = bench.find<EditorPane>();
        const QWidget& charts = bench.find<ChartColumn>();
        const int usual = editors.width();
        dragEditorsEdge(bench, 50);
        QCOMPARE(editors.width(), usual + 50);
        QVERIFY(charts.isVisible());
        dragEditorsEdge(bench, 200);
        QCOMPARE(editors.width(), usual + 250);
        QVERIFY(!charts.isVisible());
        QVERIFY(bench.shows("Charts"));
        dragEditorsEdge(bench, -250);
        QCOMPARE(editors.width(), usual);
        QVERIFY(charts.isVisible());
    }

    void keysWidenTheEditorsAndTheWidthComesBack()
    {
        Workbench bench("matmul-tiled", {1366, 700});
        const QWidget& editors = bench.find<EditorPane>();
        const int usual = editors.width();
        bench.press(Qt::Key_F9, Qt::ShiftModifier);
        QCOMPARE(editors.width(), 620);
        bench.press(Qt::Key_F9, Qt::ShiftModifier);
        QCOMPARE(editors.width(), usual);
        QSplitterHandle* handle = bench.find<QSplitter>().handle(1);
        QTest::mouseDClick(handle, Qt::LeftButton);
        QCOMPARE(editors.width(), 620);
        QTest::keyClick(handle, Qt::Key_Left);
        QCOMPARE(editors.width(), 580);
        QVERIFY(bench.window.close());

        Workbench next("transpose", {1366, 700});
        next.window.restoreLayout();
        next.window.resize(1366, 700); // the test's screen is smaller
        next.settle();
        QCOMPARE(next.find<EditorPane>().width(), 580);
    }

    void aFinishedRunShowsOnEveryPageAndLeadsToItsDetails()
    {
        Workbench bench("transpose", {1366, 700});
        const auto shownResult = [&] {
            for (const RunResult* result : bench.all<RunResult>())
                if (result->isVisible())
                    return result->text();
            return QString();
        };
        bench.document().setParameter("N", 64, Scale::Real);
        bench.retype("Schedule", "reorder j i");
        QCOMPARE(shownResult(), "");
        bench.click("Run for real");
        for (const char* page : {"Iterations", "Machine", "Movement"}) {
            bench.click(page);
            QVERIFY(shownResult().contains("Results match"));
            QVERIFY(shownResult().contains("measured"));
        }
        bench.click(shownResult());
        QVERIFY(bench.find<ResultPage>().isVisible());

        bench.window.setPresenting(true);
        QVERIFY(shownResult().contains("Results match"));
        bench.document().setParameter("N", 65, Scale::Real);
        QCOMPARE(shownResult(), "");
        QVERIFY(bench.shows("Run for real"));
    }
};

TILESCOPE_TEST(LayoutTest)

} // namespace tilescope

#include "layout_test.moc"
