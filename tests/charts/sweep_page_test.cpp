#include "app/pages/sweep/sweep_page.h"
#include "app/widgets/message_label.h"
#include "tests/charts/support.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

using namespace tilescope;

namespace {

constexpr QSize kSweepPageSize(1000, 600);

void typeValues(OnScreen<SweepPage>& screen, const char* field, const QString& text)
{
    auto* values = screen.child<QLineEdit>(field);
    QTest::keyClick(values, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(values, text);
    QTest::keyClick(values, Qt::Key_Return);
    screen.settle();
}

void varyByKeys(OnScreen<SweepPage>& screen, const QString& label)
{
    auto* box = screen.child<QComboBox>("parameter0");
    for (int presses = box->findText(label) - box->currentIndex(); presses > 0; --presses)
        QTest::keyClick(box, Qt::Key_Down);
    screen.settle();
}

} // namespace

class SweepPageTest : public QObject {
    Q_OBJECT
private slots:
    void startsWithTrafficAndTimeByTileSize()
    {
        OnScreen<SweepPage> screen(kTiledTranspose, kSweepPageSize);
        const Figure& traffic = screen.child<Chart>()->figure();
        QCOMPARE(traffic.series[0].x.size(), 8U);
        QCOMPARE(traffic.series[0].y[1], 56);
        QCOMPARE(screen.child<Chart>(nullptr, 1)->figure().y.label.text(), "predicted time in ms");

        QTest::keyClick(screen.child<QComboBox>("score0"), Qt::Key_Down);
        QCOMPARE(traffic.y.label.text(), "DRAM traffic in bytes");
    }

    void loadsAPointWithoutSweepingAgain()
    {
        OnScreen<SweepPage> screen(kTiledTranspose, kSweepPageSize);
        Chart& chart = *screen.child<Chart>();
        clickPoint(chart, 1, 80);
        QCOMPARE(screen.parameter("T"), 1);
        QTRY_COMPARE(chart.figure().currentX, 1);
        QVERIFY(isSettled(screen.widget));
    }

    void followsAnEdit()
    {
        OnScreen<SweepPage> screen(kTiledTranspose, kSweepPageSize);
        screen.document.setParameter("N", 12, Scale::Watched);
        screen.settle();
        QCOMPARE(screen.child<Chart>()->figure().series[0].x.size(), 12U);
        QCOMPARE(screen.child<Chart>()->figure().series[0].y[0], 36 + 144); // untiled
    }

    void loadsACellOfAHeatMapAsOneEdit()
    {
        OnScreen<SweepPage> screen(kTiledTranspose, kSweepPageSize);
        typeValues(screen, "values0", "1,2,4");
        QTest::keyClick(screen.child<QComboBox>("parameter1"), Qt::Key_Down);
        typeValues(screen, "values1", "8..16+4");
        Chart& chart = *screen.child<Chart>();
        QCOMPARE(chart.figure().kind, Figure::Kind::Heat);
        QCOMPARE(chart.figure().series[0].z.size(), 9U);
        clickPoint(chart, 2, 1);
        QCOMPARE(screen.parameter("T"), 4);
        QCOMPARE(screen.parameter("N"), 12);
        screen.document.history().undo();
        QCOMPARE(screen.document.experiment(), must(parseExperiment(kTiledTranspose)));
    }

    void sweepsTheCacheSizeAndLoadsAPoint()
    {
        OnScreen<SweepPage> screen(kSmallTranspose, kSweepPageSize);
        varyByKeys(screen, "L1 size");
        Chart& chart = *screen.child<Chart>();
        // From one line to 32. Once a column of B and a line of A fit, each line misses once.
        const Figure& figure = chart.figure();
        QCOMPARE(figure.x.categories.size(), 6U);
        QCOMPARE(figure.x.categories.back().text(), "512 B");
        QCOMPARE(figure.currentX, 2);
        QCOMPARE(figure.series[0].y[0], 64 + 64);
        QCOMPARE(figure.series[0].y[2], 16 + 64);
        QCOMPARE(figure.series[0].y[5], 16 + 16);
        VERIFY_CONTAINS(QString::fromStdString(figure.machine.text()), "with L1.size varied");
        QVERIFY(!screen.child<QPushButton>("measure")->isEnabled());

        clickPoint(chart, 5, 32);
        screen.settle();
        QCOMPARE(screen.document.machineInUse().as<Cpu>()->levels[0].sizeBytes, 512);
        QCOMPARE(figure.currentX, 5);
        screen.document.history().undo();
        QCOMPARE(screen.document.experiment(), must(parseExperiment(kSmallTranspose)));
    }

    void sweepsTheMachineOfAProgramWithoutParameters()
    {
        OnScreen<SweepPage> screen("machine: toy-cache\nprogram: |\n  float A[64];\n"
                                   "  for (int i = 0; i < 64; i++) A[i] = 1;\n",
                                   kSweepPageSize);
        QCOMPARE(screen.child<QComboBox>("parameter0")->currentText(), "L1 size");
        varyByKeys(screen, "L1 line size");
        typeValues(screen, "values0", "16,32,64");
        QCOMPARE(screen.child<Chart>()->figure().series[0].y, (std::vector<double>{16, 8, 4}));
    }

    void saysWhatIsWrongWithTheValues()
    {
        OnScreen<SweepPage> screen(kTiledTranspose, kSweepPageSize);
        typeValues(screen, "values0", "8..2");
        VERIFY_CONTAINS(screen.child<MessageLabel>()->text(), "is not a value or a rising range");
        QVERIFY(!screen.child<QPushButton>("measure")->isEnabled());
        typeValues(screen, "values0", "2..8");
        QCOMPARE(screen.child<MessageLabel>()->text(), "");
        QCOMPARE(screen.child<Chart>()->figure().series[0].x.size(), 7U);
    }

    void countsExactlyOnRequest()
    {
        OnScreen<SweepPage> screen(withChange(kTiledTranspose, "N: 8", "N: 2048"), kSweepPageSize);
        typeValues(screen, "values0", "2");
        const Figure& figure = screen.child<Chart>()->figure();
        QCOMPARE(figure.source, Source::Estimated);
        QTest::mouseClick(screen.child<QPushButton>("countExactly"), Qt::LeftButton);
        screen.settle();
        QCOMPARE(figure.source, Source::Simulated);
        QCOMPARE(figure.series[0].y[0], 2048.0 * 2048 * 7 / 8);
    }

    void measuresAtTheRealScale()
    {
        OnScreen<SweepPage> screen(kTiledTranspose, kSweepPageSize);
        typeValues(screen, "values0", "8,16");
        QTest::mouseClick(screen.child<QPushButton>("measure"), Qt::LeftButton);
        screen.settle();
        QCOMPARE(screen.document.scale(), Scale::Real);
        Chart& chart = *screen.child<Chart>(nullptr, 1);
        QCOMPARE(chart.figure().source, Source::Measured);
        QCOMPARE(chart.figure().series[0].high.size(), 2U);
        VERIFY_CONTAINS(screen.child<Chart>()->accessibleDescription(), "N = 64");

        clickPoint(chart, 16, chart.figure().series[0].y[1]);
        screen.settle();
        QCOMPARE(screen.parameter("T"), 16);
        QCOMPARE(chart.figure().source, Source::Measured);

        screen.document.setParameter("N", 32, Scale::Real);
        screen.settle();
        QCOMPARE(chart.figure().source, Source::Estimated);
    }
};

TILESCOPE_TEST(SweepPageTest)
#include "sweep_page_test.moc"
