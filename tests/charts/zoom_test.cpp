#include "tests/charts/support.h"

#include <QBuffer>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSignalSpy>
#include <QSvgGenerator>
#include <QSvgRenderer>
#include <QWindow>

using namespace tilescope;

namespace {

/// y = x, from 0 to 100.
Figure diagonal()
{
    Figure figure{.name = "diagonal", .kind = Figure::Kind::Lines, .series = {{.array = "A"}}};
    for (int at = 0; at <= 100; at += 10) {
        figure.series[0].x.push_back(at);
        figure.series[0].y.push_back(at);
    }
    return figure;
}

/// The pixels that one unit takes along each axis of the figure.
QPointF unitOf(const Chart& chart)
{
    const QPointF unit = chart.pointAt(2, 2) - chart.pointAt(1, 1);
    return {std::abs(unit.x()), std::abs(unit.y())};
}

QPushButton& resetButtonOf(const Chart& chart)
{
    return *chart.findChild<QPushButton*>("resetZoom");
}

/// Through the window, so that Qt passes on an event that the chart leaves alone.
void turnWheel(Chart& chart, const QPointF& point, int notches, Qt::KeyboardModifiers keys = {})
{
    QVERIFY(QTest::qWaitForWindowExposed(chart.window()));
    QWheelEvent event(chart.mapTo(chart.window(), point), chart.mapToGlobal(point), {},
                      {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, keys, Qt::NoScrollPhase,
                      false);
    QSpontaneKeyEvent::setSpontaneous(&event);
    qApp->notify(chart.window()->windowHandle(), &event);
}

void dragOver(Chart& chart, const QPointF& from, const QPointF& to, Qt::KeyboardModifiers keys = {})
{
    QTest::mousePress(&chart, Qt::LeftButton, keys, from.toPoint());
    for (const QPointF& point : {(from + to) / 2, to})
        QTest::mouseMove(&chart, point.toPoint());
    QTest::mouseRelease(&chart, Qt::LeftButton, keys, to.toPoint());
}

bool isSamePlace(const QPointF& a, const QPointF& b)
{
    return (a - b).manhattanLength() <= 4;
}

} // namespace

class ChartZoomTest : public QObject {
    Q_OBJECT
private slots:
    void theWheelZoomsAboutThePointer()
    {
        ShownChart chart(diagonal());
        const QPointF whole = unitOf(chart);
        const QPointF pointer = chart.pointAt(30, 70);
        QVERIFY(!resetButtonOf(chart).isVisible());
        turnWheel(chart, pointer, 5);
        QVERIFY(isSamePlace(chart.pointAt(30, 70), pointer));
        QVERIFY(unitOf(chart).x() > 2 * whole.x() && unitOf(chart).y() > 2 * whole.y());
        QVERIFY(resetButtonOf(chart).isVisible());
        turnWheel(chart, chart.pointAt(40, 60), -20); // no further than the whole
        QCOMPARE(unitOf(chart), whole);
        QVERIFY(!resetButtonOf(chart).isVisible());
    }

    void anSvgOfAZoomedChartEndsAtItsAxes()
    {
        ShownChart chart(diagonal());
        const QPointF corner = chart.pointAt(100, 100);
        turnWheel(chart, chart.pointAt(50, 50), 2);
        QBuffer file;
        QSvgGenerator svg;
        svg.setOutputDevice(&file);
        svg.setViewBox(chart.rect());
        {
            QPainter painter(&svg);
            chart.render(&painter);
        }
        QImage image(chart.size(), QImage::Format_RGB32);
        image.fill(Qt::white);
        {
            QPainter painter(&image);
            QSvgRenderer(file.data()).render(&painter);
        }
        // The line runs on towards the corner of the axes, and must not be seen beyond it.
        const QPointF along = (corner - chart.pointAt(50, 50)) / 30;
        const QRgb background = image.pixel(chart.pointAt(47, 53).toPoint());
        QVERIFY(image.pixel(chart.pointAt(53, 53).toPoint()) != background);
        QCOMPARE(image.pixel((corner + along).toPoint()), background);
    }

    void theWheelOverAnAxisZoomsThatAxis()
    {
        ShownChart chart(diagonal());
        const QPointF whole = unitOf(chart);
        turnWheel(chart, chart.pointAt(50, 0) + QPointF(0, 14), 5);
        QVERIFY(unitOf(chart).x() > 2 * whole.x());
        QCOMPARE(unitOf(chart).y(), whole.y());
    }

    void aZoomStopsAtThreeWholeNumbers()
    {
        ShownChart chart(diagonal());
        turnWheel(chart, chart.pointAt(50, 50), 100);
        QCOMPARE(chart.ticksAcross(), (QStringList{"49", "50", "51"}));
        const QPointF before = chart.pointAt(50, 50);
        turnWheel(chart, chart.pointAt(51, 51), 3);
        QVERIFY(isSamePlace(chart.pointAt(50, 50), before));
    }

    void inAScrollingColumnTheWheelScrollsUnlessControlIsHeld()
    {
        QScrollArea column;
        auto* chart = new ShownChart(diagonal(), {300, 600});
        column.setWidget(chart);
        column.resize(340, 400);
        column.show();
        turnWheel(*chart, chart->pointAt(50, 70), -1);
        const int scrolled = column.verticalScrollBar()->value();
        QVERIFY(scrolled > 0);
        turnWheel(*chart, chart->pointAt(50, 70), 2, Qt::ControlModifier);
        QCOMPARE(column.verticalScrollBar()->value(), scrolled);
        QVERIFY(resetButtonOf(*chart).isVisible());
    }

    void aDragZoomsToItsBoxAndThenPans()
    {
        ShownChart chart(diagonal());
        const QSignalSpy picks(&chart, &Chart::pointPicked);
        const QPointF top = chart.pointAt(0, 100);
        const QPointF foot = chart.pointAt(0, 0);
        dragOver(chart, chart.pointAt(20, 20), chart.pointAt(60, 60));
        VERIFY_NEAR(chart.pointAt(0, 60).y(), top.y());
        VERIFY_NEAR(chart.pointAt(0, 20).y(), foot.y());

        const QPointF held = chart.pointAt(40, 40);
        dragOver(chart, held, held + QPointF(50, -30));
        QVERIFY(isSamePlace(chart.pointAt(40, 40), held + QPointF(50, -30)));
        dragOver(chart, held, held + QPointF(0, -2000)); // it stops at the end of the data
        VERIFY_NEAR(chart.pointAt(0, 0).y(), foot.y());
        QCOMPARE(picks.size(), 0);

        // With Shift it selects again, and a level drag leaves y as it is.
        const QPointF unit = unitOf(chart);
        dragOver(chart, held, held + QPointF(100, 2), Qt::ShiftModifier);
        QVERIFY(unitOf(chart).x() > 3 * unit.x());
        VERIFY_NEAR(40 * unitOf(chart).y(), 40 * unit.y());
        QTest::mouseClick(&resetButtonOf(chart), Qt::LeftButton);
        QCOMPARE(chart.pointAt(0, 100), top);
    }

    void keysZoomPanAndReset()
    {
        ShownChart chart(diagonal());
        const QPointF whole = unitOf(chart);
        for (const Qt::Key reset : {Qt::Key_0, Qt::Key_Escape}) {
            for (const Qt::Key key : {Qt::Key_Plus, Qt::Key_Equal, Qt::Key_Minus})
                QTest::keyClick(&chart, key);
            VERIFY_NEAR(100 * unitOf(chart).x(), 200 * whole.x());
            const QPointF before = chart.pointAt(50, 50);
            QTest::keyClick(&chart, Qt::Key_Right, Qt::ShiftModifier);
            QTest::keyClick(&chart, Qt::Key_Up, Qt::ShiftModifier);
            QVERIFY(chart.pointAt(50, 50).x() < before.x() - 80);
            QVERIFY(chart.pointAt(50, 50).y() > before.y() + 50);
            QTest::keyClick(&chart, reset);
            QCOMPARE(unitOf(chart), whole);
        }
    }

    void theViewFollowsTheArrowKeys()
    {
        ShownChart chart(diagonal());
        turnWheel(chart, chart.pointAt(10, 10), 8);
        const QPointF unit = unitOf(chart);
        QVERIFY(!chart.rect().contains(chart.pointAt(100, 100).toPoint()));
        QTest::keyClick(&chart, Qt::Key_End);
        QVERIFY(chart.rect().contains(chart.pointAt(100, 100).toPoint()));
        VERIFY_NEAR(10 * unitOf(chart).x(), 10 * unit.x());
    }

    void logarithmicAxesZoomAndPanByRatios()
    {
        ShownChart chart({.kind = Figure::Kind::Lines,
                          .x = {.isLogarithmic = true},
                          .y = {.isLogarithmic = true},
                          .series = {{.x = {1, 1 << 20}, .y = {1, 1e6}}}});
        const auto octave = [&](double from) {
            return chart.pointAt(2 * from, 1).x() - chart.pointAt(from, 1).x();
        };
        const double whole = octave(1);
        const double top = chart.pointAt(1, 1e6).y();
        const QPointF pointer = chart.pointAt(1024, 1000);
        turnWheel(chart, pointer, 5);
        QVERIFY(isSamePlace(chart.pointAt(1024, 1000), pointer) && octave(256) > 2 * whole);
        QVERIFY(chart.ticksUp().contains("1000") && !chart.ticksUp().contains("1"));
        const double zoomed = octave(256);
        dragOver(chart, pointer, pointer + QPointF(0, 2000));
        VERIFY_NEAR(chart.pointAt(1, 1e6).y(), top);
        VERIFY_NEAR(octave(2048), zoomed);
    }

    void hoverClicksAndTheTimeCursorFollowTheZoom()
    {
        Figure figure = diagonal();
        figure.kind = Figure::Kind::Columns;
        figure.followsPlayback = true;
        ShownChart chart(figure);
        const QPointF whole = unitOf(chart);
        turnWheel(chart, chart.pointAt(70, 30), 6);
        QVERIFY(unitOf(chart).x() > 2 * whole.x());
        QCOMPARE(unitOf(chart).y(), whole.y()); // columns keep their baseline
        QCOMPARE(chart.colourAt(chart.pointAt(80, 78)), chart.colourOf("A"));

        const QSignalSpy picks(&chart, &Chart::pointPicked);
        std::string hovered;
        connect(&chart, &Chart::arrayHovered, [&](const std::string& array) { hovered = array; });
        QTest::mouseMove(chart.windowHandle(), chart.pointAt(80, 10).toPoint());
        QCOMPARE(hovered, "A");
        VERIFY_CONTAINS(toolTipAt(chart, chart.pointAt(80, 10)), "80");
        clickPoint(chart, 60, 10);
        QCOMPARE(picks.value(0), (QVariantList{60.0, 60.0}));

        const QRect overBars(0, qRound(chart.pointAt(0, 88).y()), chart.width(), 1);
        chart.setTimeCursor(65);
        VERIFY_NEAR(chart.boxOf(Theme::light().ink, overBars).center().x(),
                    chart.pointAt(65, 0).x());
        chart.setTimeCursor(5);
        QVERIFY(chart.boxOf(Theme::light().ink, overBars).isNull());
    }

    void zoomedRowsGetAScaleAndKeepTheirValues()
    {
        Figure figure;
        addRow(figure, verbatim("long"), "A", 1000);
        addRow(figure, verbatim("short"), "A", 7);
        ShownChart chart(figure);
        const double whole = unitOf(chart).x();
        QVERIFY(chart.boxOf("0").isNull());
        turnWheel(chart, chart.pointAt(1, 0), 20);
        QVERIFY(unitOf(chart).x() > 20 * whole);
        for (const char* text : {"long", "short", "1,000", "7", "20"})
            QVERIFY2(chart.rect().contains(chart.boxOf(text)), text);
        QCOMPARE(misprintsIn(chart).size(), 0);
    }

    void crowdedRowsZoomUntilEachHasItsName()
    {
        Figure figure;
        for (int row = 0; row < 60; ++row)
            addRow(figure, verbatim("row " + std::to_string(row)), "A", 1);
        ShownChart chart(figure);
        turnWheel(chart, chart.pointAt(30, 0.5), 50);
        for (const char* name : {"row 29", "row 30", "row 31"})
            QVERIFY2(!chart.boxOf(name).isNull(), name);
        QVERIFY(chart.boxOf("row 0").isNull());
    }

    void aZoomOutlastsUpdatesUntilAnAxisChangesItsMeaning()
    {
        ShownChart chart(diagonal());
        const QPointF whole = unitOf(chart);
        turnWheel(chart, chart.pointAt(80, 80), 5);
        const QPointF point = chart.pointAt(70, 70);
        // As a sweep does when it starts again: nothing, a few points, and then other values.
        Figure figure = diagonal();
        chart.setFigure({});
        chart.setFigure(
            {.name = figure.name, .kind = figure.kind, .series = {{.x = {0, 10}, .y = {0, 10}}}});
        QVERIFY(chart.rect().contains(chart.pointAt(10, 10).toPoint()));
        figure.series[0].y[3] = 90;
        chart.setFigure(figure);
        QVERIFY(isSamePlace(chart.pointAt(70, 70), point));

        figure.y.label = verbatim("another score");
        chart.setFigure(figure);
        VERIFY_NEAR(chart.pointAt(70, 70).x(), point.x());
        QCOMPARE(unitOf(chart).y(), whole.y());
        figure.name = "another chart";
        chart.setFigure(figure);
        QVERIFY(!resetButtonOf(chart).isVisible());
    }
};

TILESCOPE_TEST(ChartZoomTest)
#include "zoom_test.moc"
