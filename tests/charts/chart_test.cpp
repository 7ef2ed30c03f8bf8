#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/pages/chart_column.h"
#include "tests/charts/support.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTimer>

using namespace tilescope;

namespace {

constexpr QSize kColumnSize(380, 820);

void pickFromChartMenu(const OnScreen<ChartColumn>& screen, int place, const QString& text)
{
    QTest::mouseClick(screen.child<QPushButton>("chartMenu", place), Qt::LeftButton);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    QVERIFY(found != actions.end());
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
}

} // namespace

class ChartTest : public QObject {
    Q_OBJECT
private slots:
    void choosesRoundTicks()
    {
        const auto curve = [](double least, double most, bool isLogarithmic = false) {
            return Figure{.kind = Figure::Kind::Lines,
                          .y = {{}, isLogarithmic},
                          .series = {{.x = {1, 16}, .y = {least, most}}},
                          .parameter = "T"};
        };
        const QSize size(330, 240);
        QCOMPARE(ShownChart(curve(1, 5184), size).ticksUp(),
                 (QStringList{"0", "2,000", "4,000", "6,000"}));
        QCOMPARE(ShownChart(curve(1, 1.3e9), size).ticksUp(),
                 (QStringList{"0", "500M", "1G", "1.5G"}));
        QCOMPARE(ShownChart(curve(1, 2), size).ticksAcross(),
                 (QStringList{"1", "4", "8", "12", "16"}));
        QCOMPARE(ShownChart(curve(3, 900, true), size).ticksUp(),
                 (QStringList{"1", "10", "100", "1000"}));
    }

    void drawsAnyKindOfAnyNumbers()
    {
        const double infinity = std::numeric_limits<double>::infinity();
        const std::vector<std::vector<double>> lists{
            {}, {0}, {0, 0}, {-3, 2}, {1e300, 1e-300}, {infinity, 1}};
        Chart chart;
        chart.resize(330, 240);
        for (const auto kind : {Figure::Kind::Rows, Figure::Kind::Columns, Figure::Kind::Lines,
                                Figure::Kind::Points}) {
            for (const std::vector<double>& values : lists) {
                for (const bool isLogarithmic : {false, true}) {
                    std::vector<double> places{0, 1};
                    places.resize(values.size());
                    chart.setFigure({.kind = kind,
                                     .y = {{}, isLogarithmic},
                                     .series = {{.x = places, .y = values}}});
                    const QPointF point = chart.pointAt(0, 1);
                    QVERIFY(std::isfinite(point.x()) && std::isfinite(point.y()));
                    QTest::keyClick(&chart, Qt::Key_Plus);
                    QVERIFY(!chart.grab().isNull());
                }
            }
        }
    }

    void tellsAPointsValueAndWhyOneIsMissing()
    {
        Chart chart;
        chart.setFigure({.kind = Figure::Kind::Lines,
                         .x = {verbatim("T")},
                         .y = {verbatim("misses")},
                         .series = {{.x = {1, 2, 3},
                                     .y = {5184, 576, std::nan("")},
                                     .labels = {{}, {}, verbatim("<b>no")}}}});
        chart.resize(330, 240);
        chart.show();
        VERIFY_CONTAINS(toolTipAt(chart, chart.pointAt(1, 5184)), "misses: 5,184");
        VERIFY_CONTAINS(toolTipAt(chart, chart.pointAt(3, 0)), "&lt;b&gt;no");
    }

    void followsAnEditAndLoadsAClickedPoint()
    {
        OnScreen<ChartColumn> screen(kTiledTranspose, kColumnSize);
        QCOMPARE(screen.widget.chartAt(0).accessibleName(), "Tiling cuts misses by 30%");
        QCOMPARE(screen.widget.chartAt(2).figure().name, "speed");
        clickPoint(screen.widget.chartAt(1), 8, 80);
        QCOMPARE(screen.parameter("T"), 8);
        QTRY_COMPARE(screen.widget.chartAt(0).accessibleName(), "Tiling saves no misses here");
        QTRY_COMPARE(screen.widget.chartAt(1).figure().currentX, 8);
    }

    void seeksToAClickedMomentAndShowsTheCursor()
    {
        OnScreen<ChartColumn> screen(kSmallTranspose, kColumnSize);
        Chart& chart = screen.widget.chartAt(1);
        const double moment = chart.figure().series[1].x[40];
        const QPoint onCursor = (chart.pointAt(moment, 0) - QPointF(0, 20)).toPoint();
        QVERIFY(chart.grab().toImage().pixelColor(onCursor) != Theme::light().ink);
        clickPoint(chart, moment, 0.5);
        screen.settle();
        QVERIFY(std::abs(static_cast<double>(screen.document.player().position()) - moment) <= 2);
        QTRY_VERIFY(chart.grab().toImage().pixelColor(onCursor).lightness() < 100);
    }

    void countsExactlyWhereItCanAndElseKeepsTheEstimate()
    {
        OnScreen<ChartColumn> screen(withChange(kSmallTranspose, "N: 8", "N: 2048"), kColumnSize);
        const Figure& figure = screen.widget.chartAt(0).figure();
        QCOMPARE(figure.source, Source::Simulated);
        QCOMPARE(figure.series[1].y[0], 2048.0 * 2048);
        screen.document.setParameter("N", 2'000'000, Scale::Watched);
        screen.settle();
        QCOMPARE(figure.source, Source::Estimated);
        QVERIFY(std::abs(figure.series[1].y[0] / 4e12 - 1) < 0.05);
    }

    void showsTheFigureThatTheUserPicks()
    {
        OnScreen<ChartColumn> screen(kTiledTranspose, kColumnSize);
        pickFromChartMenu(screen, 0, "Misses by cause");
        QTRY_COMPARE(screen.widget.chartAt(0).figure().name, "misses-by-cause");
        pickFromChartMenu(screen, 0, "Measured speed");
        QTRY_COMPARE(screen.widget.chartAt(0).figure().name, "speed");
        QTRY_COMPARE(screen.widget.chartAt(2).figure().name, "misses-by-cause");
    }

    void exportsFromTheMenu()
    {
        const Scratch scratch;
        const OnScreen<ChartColumn> screen(kTiledTranspose, kColumnSize);
        QTimer typist;
        connect(&typist, &QTimer::timeout, [&] {
            if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
                auto* name = dialog->findChild<QLineEdit*>();
                name->setText(QString::fromStdString(scratch.path("chart")));
                QTest::keyClick(name, Qt::Key_Return);
            }
        });
        typist.start(10);
        pickFromChartMenu(screen, 0, "Export as CSV…");
        VERIFY_CONTAINS(QString::fromStdString(scratch.read("chart.csv")),
                        "B,Untiled,64,simulated");
    }

    void plotsARunThatItOffers()
    {
        const OnScreen<ChartColumn> screen(kTiledTranspose, kColumnSize);
        auto* run = screen.child<QPushButton>("chartRun", 2);
        QVERIFY(run->isVisible());
        QTest::mouseClick(run, Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(screen.widget.chartAt(2).figure().series.size(), 1U, 60000);
        QCOMPARE(screen.widget.chartAt(2).figure().source, Source::Measured);
        QVERIFY(!run->isVisible());
    }
};

TILESCOPE_TEST(ChartTest)
#include "chart_test.moc"
