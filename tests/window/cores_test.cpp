#include "app/document/player.h"
#include "app/pages/cpu/cpu_picture.h"
#include "app/pages/movement/timeline_strip.h"
#include "core/model/cpu/cpu_model.h"
#include "core/parse/parser.h"
#include "tests/window/support.h"

#include <QHelpEvent>
#include <QToolTip>

namespace tilescope {
namespace {

const CacheFrame& cacheFrameIn(const Workbench& bench)
{
    return dynamic_cast<const CacheFrame&>(*bench.document().player().frame());
}

CpuLayout cpuLayoutIn(const Workbench& bench)
{
    return {bench.find<CpuPicture>().rect(), cacheFrameIn(bench),
            *bench.document().player().study()->machine.as<Cpu>(), 1};
}

QString toolTipOver(QWidget& widget, const QRectF& box)
{
    const QPoint point = box.center().toPoint();
    QHelpEvent event(QEvent::ToolTip, point, widget.mapToGlobal(point));
    QCoreApplication::sendEvent(&widget, &event);
    return QToolTip::text();
}

bool hasColour(const QImage& image, const QRectF& box, const QColor& colour)
{
    for (int y = qRound(box.top()); y < box.bottom(); ++y)
        for (int x = qRound(box.left()); x < box.right(); ++x)
            if (image.pixel(x, y) == colour.rgb())
                return true;
    return false;
}

} // namespace

class CoresTest : public QObject {
    Q_OBJECT
private slots:
    void aLineBouncesBetweenTwoCores()
    {
        // Each turn reads S, reads A and writes S. Access 6 is core 1's first write.
        const Workbench bench("false-sharing", {1366, 730});
        for (int count = 0; count < 5; ++count)
            bench.click("Step forward");
        auto& picture = bench.find<CpuPicture>();
        const CoresLayout layout = *cpuLayoutIn(bench).cores;
        const QRectF lost = layout.levels[0].copies[0].line;
        QTRY_VERIFY(hasColour(picture.grab().toImage(), lost, currentTheme().refusal));
        QVERIFY(toolTipOver(picture, lost).contains("is invalid: another core wrote"));
        QVERIFY(toolTipOver(picture, layout.cores[1]).contains("Core 1: t = 1, i = 0"));

        bench.click("Step forward");
        QCOMPARE(cacheFrameIn(bench).headline.text(),
                 "Core 0: S[0][1] missed: core 1 wrote S[1][0], which is on the same line.");
        QCOMPARE(cacheFrameIn(bench).cores->sharing, CoresFrame::Sharing::False);
    }

    void paddingEndsTheBouncing()
    {
        const Workbench bench("false-sharing");
        const auto coherenceMissesAtEnd = [&] {
            auto& strip = bench.find<TimelineStrip>();
            QTest::mouseClick(&strip, Qt::LeftButton, {}, {strip.width() - 1, strip.height() - 12});
            bench.settle();
            return cacheFrameIn(bench).cores->cores[0].coherenceMisses;
        };
        QCOMPARE(coherenceMissesAtEnd(), 31); // in each of its 32 turns but the first
        bench.retype("Schedule", "parallel t\npad S 2");
        QCOMPARE(coherenceMissesAtEnd(), 0);
    }

    void everyCoreHasItsOwnPlace_data()
    {
        QTest::addColumn<int>("cores");
        for (const int cores : {2, 3, 8, 16, 64, 1024})
            QTest::addRow("%d cores", cores) << cores;
    }

    void everyCoreHasItsOwnPlace()
    {
        QFETCH(int, cores);
        const Cpu cpu{
            {{.name = "L1", .sizeBytes = 128, .lineBytes = 16, .ways = 2, .isPrivate = true},
             {.name = "L2", .sizeBytes = 4096, .lineBytes = 16, .ways = 4, .copies = 2},
             {.name = "L3", .sizeBytes = 65536, .lineBytes = 16, .ways = 4}},
            cores};
        const Nest nest = must(parseProgram("float A[1024][4];\n#pragma parallel\n"
                                            "for (int i = 0; i < 1024; i++) A[i][0] += 1;",
                                            {}))
                              .nest;
        const auto playback = must(CpuModel({std::make_shared<const Nest>(nest),
                                             {"", cpu},
                                             {},
                                             std::make_shared<ResultCache>()})
                                       .playback({}));
        const auto frame = must(playback->frameAt(1000, {}));
        const QRectF area(0, 0, 620, 440);
        const CpuLayout layout(area, dynamic_cast<const CacheFrame&>(*frame), cpu, 1);
        QCOMPARE(std::ssize(layout.cores->cores), cores);
        std::vector<QRectF> boxes{layout.cores->cores.front(), layout.cores->cores.back(),
                                  layout.levels[2].card, layout.arrays[0].grid.box};
        for (const CoresLayout::LevelRow& row : layout.cores->levels)
            for (const CoresLayout::CopyPlace& copy : row.copies)
                boxes.push_back(copy.card);
        QCOMPARE(std::ssize(boxes), 4 + cores + 2);
        for (const QRectF& box : boxes) {
            const QRectF inside = box.adjusted(0.01, 0.01, -0.01, -0.01);
            QVERIFY(!box.isEmpty() && area.contains(box));
            QCOMPARE(std::ranges::count_if(
                         boxes, [&](const QRectF& other) { return other.intersects(inside); }),
                     1);
        }
    }
};

TILESCOPE_TEST(CoresTest)

} // namespace tilescope

#include "cores_test.moc"
