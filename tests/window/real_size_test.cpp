#include "app/document/player.h"
#include "app/pages/cpu/cpu_picture.h"
#include "app/pages/movement/timeline_strip.h"
#include "core/model/cpu/summary/cache_summary.h"
#include "core/model/gpu/playback/frame.h"
#include "tests/window/support.h"

#include <QComboBox>

namespace tilescope {
namespace {

/// Goes to the real scale, with a size that is quick to count.
void showRealSize(const Workbench& bench, std::int64_t n)
{
    bench.document().setParameter("N", n, Scale::Real);
    bench.settle();
    bench.click("real run");
}

} // namespace

class RealSizeTest : public QObject {
    Q_OBJECT
private slots:
    void playsTheWholeRunByDefault()
    {
        const Workbench bench;
        auto& unit = bench.find<QComboBox>("Step by");
        auto& speed = bench.find<QComboBox>("Speed");
        QTest::keyClick(&unit, Qt::Key_Down);
        bench.document().setParameter("T", 16, Scale::Real);
        showRealSize(bench, 128);
        QCOMPARE(unit.currentText(), "whole run");
        QCOMPARE(speed.currentText(), "in 20 s");

        const Player& player = bench.document().player();
        bench.click("Step forward");
        QCOMPARE(player.position(), 4 * 16 * 16 * 128);
        const std::vector<OutlinedTile> tiles = bench.find<CpuPicture>().outlinedTiles();
        QCOMPARE(tiles.at(2).cells, (std::vector<Cells>{{0, 16, 16, 16}}));
        QVERIFY(dynamic_cast<const CacheSummary&>(*player.frame()).traffic);

        QTest::keyClick(&speed, Qt::Key_End);
        QCOMPARE(player.runSeconds(), 5);
        QTest::mouseClick(&bench.find<QAbstractButton>("Play or pause"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!player.isPlaying(), 120'000);
        QCOMPARE(player.position(), player.length() - 1);
        QCOMPARE(player.frame()->place.text(), "100% of the run");
    }

    void stillStepsBySingleAccesses()
    {
        const Workbench bench;
        showRealSize(bench, 128);
        auto& strip = bench.find<TimelineStrip>();
        QTest::mouseClick(&strip, Qt::LeftButton, {}, {strip.width() / 2, strip.height() - 12});
        bench.settle();
        const Player& player = bench.document().player();
        QVERIFY(player.showsSummary());
        const std::int64_t middle = player.position();

        QTest::keyClick(&bench.find<QComboBox>("Step by"), Qt::Key_Down);
        bench.settle();
        bench.click("Step forward");
        QCOMPARE(dynamic_cast<const CacheFrame&>(*player.frame()).position, middle + 1);
        QCOMPARE(bench.find<QComboBox>("Speed").currentText(), "1×");
    }

    void sweepsTheBlocksOfAGpu()
    {
        const Workbench bench("matmul-cuda");
        showRealSize(bench, 2048);
        bench.click("Step forward");
        // A step is a row of 64 blocks. Each loads 64 tiles of A and of B, and loads and stores one
        // of C. A tile has 4 KiB.
        const auto& frame = dynamic_cast<const WarpFrame&>(*bench.document().player().frame());
        QVERIFY2(frame.detail.text().starts_with("It covers blocks 65 to 128 of 4,096"),
                 frame.detail.text().c_str());
        QVERIFY2(frame.headline.text().find("1,064,960 sectors") != std::string::npos,
                 frame.headline.text().c_str());
    }

    void pacesAnAccelerator()
    {
        const Workbench bench("weight-stationary");
        QTest::keyClick(&bench.find<QComboBox>("Step by"), Qt::Key_Up);
        bench.settle();
        const Player& player = bench.document().player();
        const CodePosition first = player.frame()->codePosition;
        QVERIFY(player.frame()->detail.text().starts_with("The step covers cycles 1 to"));
        bench.click("Step forward");
        QVERIFY(player.position() > 0 && player.frame()->codePosition != first);
    }

    void showsTheCellsOfA32By32Array_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<int>("leastCell");
        QTest::newRow("laptop") << QSize(1366, 700) << 4;
        QTest::newRow("desktop") << QSize(1920, 1050) << 9;
    }
    void showsTheCellsOfA32By32Array()
    {
        QFETCH(QSize, size);
        QFETCH(int, leastCell);
        const Workbench bench("matmul-tiled", size);
        bench.document().setParameter("N", 32, Scale::Watched);
        bench.settle();
        const std::vector<OutlinedTile> tiles = bench.find<CpuPicture>().outlinedTiles();
        QCOMPARE(tiles.size(), 3);
        for (const OutlinedTile& tile : tiles)
            QVERIFY2(tile.place.cellSize() >= leastCell,
                     qPrintable(QString::number(tile.place.cellSize())));
    }
};

TILESCOPE_TEST(RealSizeTest)

} // namespace tilescope

#include "real_size_test.moc"
