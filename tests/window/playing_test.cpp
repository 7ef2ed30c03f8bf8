#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/pages/chart_column.h"
#include "app/pages/movement/timeline_strip.h"
#include "app/widgets/charts/chart.h"
#include "app/window/notice.h"
#include "app/window/page_stack.h"
#include "app/window/status_line.h"
#include "tests/window/support.h"

#include <QComboBox>

namespace tilescope {
namespace {

QString headlineOf(const Workbench& bench)
{
    return QString::fromStdString(bench.document().player().frame()->headline.text());
}

} // namespace

class PlayingTest : public QObject {
    Q_OBJECT
private slots:
    void playsAndPauses()
    {
        const Workbench bench;
        const Player& player = bench.document().player();
        QTest::mouseClick(&bench.find<QAbstractButton>("Play or pause"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(player.position() > 0, 60'000);
        bench.press(Qt::Key_Space);
        QVERIFY(!player.isPlaying());
    }

    void stepsBothWaysAndExplains()
    {
        const Workbench bench("matmul-naive");
        const Player& player = bench.document().player();
        QCOMPARE(player.length(), 4 * 16 * 16 * 16);
        const QString first = headlineOf(bench);
        QVERIFY2(first.contains("C[0][0] missed"), qPrintable(first));
        for (int count = 0; count < 3; ++count)
            bench.click("Step forward");
        QVERIFY2(headlineOf(bench).contains("C[0][0] hit"), qPrintable(headlineOf(bench)));

        auto& unit = bench.find<QComboBox>("Step by");
        for (int count = unit.findText("by loop j") - unit.currentIndex(); count > 0; --count)
            QTest::keyClick(&unit, Qt::Key_Down);
        bench.click("Step forward");
        QCOMPARE(player.position(), 4 * 16);
        bench.press(Qt::Key_Left);
        QCOMPARE(headlineOf(bench), first);
    }

    void seeksAlongTheTimeline()
    {
        const Workbench bench;
        auto& strip = bench.find<TimelineStrip>();
        QTest::mouseClick(&strip, Qt::LeftButton, {}, {strip.width() / 2, strip.height() - 12});
        bench.settle();
        const Player& player = bench.document().player();
        QVERIFY(std::abs(player.frame()->position - player.length() / 2) < player.length() / 50);
    }

    void turnsAnEstimatedFrameIntoAnExactOne()
    {
        const Workbench bench("matmul-naive");
        Player& player = bench.document().player();
        player.seek(player.length() - 1);
        bench.settle();
        std::vector<Source> sources;
        connect(&player, &Player::frameChanged, [&] { sources.push_back(player.frame()->source); });
        bench.document().setParameter("N", 48, Scale::Watched);
        bench.settle();
        QCOMPARE(sources.front(), Source::Estimated);
        QCOMPARE(sources.back(), Source::Simulated);
    }

    void animatesRunsAndPlotsATypedNest()
    {
        const Workbench bench;
        bench.retype("Schedule", "split i T io ii");
        bench.retype("Program", "float M[N][N], x[N], y[N];\nfor (int i = 0; i < N; i++)\n"
                                "for (int j = 0; j <= i; j++)\ny[i] += M[j][i] * x[j];");
        QCOMPARE(bench.document().player().length(), 4 * (16 * 17 / 2));
        bench.click("Run for real");
        const Trial* trial = bench.document().runs().current();
        QVERIFY2(trial, qPrintable(bench.window.findChild<Notice*>()->text()));
        QCOMPARE(trial->measurement.verdict, Measurement::Verdict::Correct);
        QVERIFY(bench.find<StatusLine>().text().contains("matches the unscheduled program"));

        const auto& charts = bench.find<ChartColumn>();
        QCOMPARE(charts.chartAt(0).figure().source, Source::Simulated);
        QCOMPARE(charts.chartAt(0).figure().series.at(0).array, "M");
        QCOMPARE(charts.chartAt(2).figure().source, Source::Measured);
        QVERIFY(!charts.chartAt(2).figure().series.empty());
    }

    void outlivesACancelledRunAndAFailedOne()
    {
        const Workbench bench("matmul-naive");
        QTest::mouseClick(&bench.find<QAbstractButton>("Run for real"), Qt::LeftButton);
        bench.click("Cancel");
        QVERIFY(bench.document().runs().trials().empty());

        // The watched size stays inside the array, and the real one does not.
        bench.retype("Program", "float A[20];\nfor (int i = 0; i < N; i++)\nA[i] = 1;");
        bench.click("Run for real");
        QVERIFY2(bench.find<Notice>().text().contains("A["),
                 qPrintable(bench.find<Notice>().text()));
        QVERIFY(bench.document().study());
    }

    void drawsEveryPageOfEachKindOfMachine_data()
    {
        QTest::addColumn<QString>("example");
        QTest::newRow("CPU") << "stencil";
        QTest::newRow("GPU") << "matmul-cuda";
        QTest::newRow("accelerator") << "weight-stationary";
    }

    void drawsEveryPageOfEachKindOfMachine()
    {
        QFETCH(QString, example);
        Workbench bench(example, {1366, 768});
        const auto& pages = bench.find<PageStack>();
        do {
            const QImage image = pages.page().grab().toImage();
            QSet<QRgb> colours;
            for (int y = 0; y < image.height(); y += 2)
                for (int x = 0; x < image.width(); x += 2)
                    colours << image.pixel(x, y);
            QVERIFY2(colours.size() > 10, qPrintable(pages.kind().name + " is blank"));
            QCOMPARE(bench.window.size(), QSize(1366, 768));
            bench.press(Qt::Key_PageDown, Qt::ControlModifier);
        } while (pages.kind().name != "movement");
    }

    void racesWhatIsPinned()
    {
        const Workbench bench("weight-stationary");
        bench.click("Compare");
        QCOMPARE(bench.find<PageStack>().kind().name, "race");
        QCOMPARE(bench.document().pinned(), bench.document().study());
        bench.click("Compare");
        QCOMPARE(bench.find<PageStack>().kind().name, "movement");
    }

    void switchesTheme()
    {
        Workbench bench;
        bench.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(bench.window.grab().toImage().pixelColor(2, 2), Theme::dark().pane);
    }
};

TILESCOPE_TEST(PlayingTest)

} // namespace tilescope

#include "playing_test.moc"
