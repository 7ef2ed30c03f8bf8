#include "app/document/player.h"
#include "app/pages/gpu/gpu_picture.h"
#include "app/pages/gpu/latency_page.h"
#include "app/pages/gpu/launch_page.h"
#include "app/pages/gpu/threads_page.h"
#include "tests/window/support.h"

#include <QSlider>

namespace tilescope {

class GpuWindowTest : public QObject {
    Q_OBJECT
private slots:
    void anEditorOnTheVergeOfScrollingComesToRest()
    {
        // At this size the program fits in small type beside a scroll bar, and not in large
        // without.
        Workbench bench("divergence", {1366, 768});
        bench.click("Launch");
        QVERIFY(bench.find<QTextEdit>("Program").toPlainText().contains("for"));
    }

    void stepsThroughRequestsAndPhases()
    {
        const Workbench bench("transpose-cuda");
        const auto headline = [&] { return bench.document().player().frame()->headline.text(); };
        QCOMPARE(headline(), "Coalesced: 32 lanes read A from only 4 sectors.");
        bench.click("Step forward");
        QCOMPARE(headline(), "Uncoalesced: 32 lanes write B in 32 sectors, where 4 would do.");

        auto& picture = bench.find<GpuPicture>();
        QTest::mouseClick(&picture, Qt::LeftButton, {}, {picture.width() / 4, 24});
        bench.settle();
        QCOMPARE(bench.document().player().position(), 0);
    }

    void findsAnElementsOwner()
    {
        const Workbench bench("matmul-cuda");
        bench.click("Threads");
        auto& page = bench.find<ThreadsPage>();
        const GridPlace result = page.layoutOnScreen().arrays.at(0).place;
        QTest::mouseClick(&page, Qt::LeftButton, {}, result.rectOf({21, 11}).center().toPoint());
        bench.settle();
        QCOMPARE(page.accessibleDescription(), "This thread owns one element, C[21][11].");
        QTest::keyClick(&page, Qt::Key_Down);
        QTest::keyClick(&page, Qt::Key_Right, Qt::ShiftModifier);
        bench.settle();
        QCOMPARE(page.accessibleDescription(), "This thread owns one element, C[22][19].");
    }

    void goesThroughALaunch()
    {
        const Workbench bench("matmul-cuda");
        bench.click("Launch");
        auto& page = bench.find<LaunchPage>();
        QVERIFY(page.accessibleDescription().contains("only 16 of 132 SMs"));
        QTest::keyClick(&page, Qt::Key_Right);
        QCOMPARE(page.accessibleDescription(), "Copy back: 4 KiB of results return to the host.");
        QTest::mouseClick(&page, Qt::LeftButton, {}, {60, 92});
        QCOMPARE(page.accessibleDescription(), "Allocate: the host reserves 12 KiB on the card.");
    }

    void oneWarpHidesNoLatency()
    {
        const Workbench bench("transpose-cuda");
        bench.click("Latency");
        auto& page = bench.find<LatencyPage>();
        QVERIFY(page.accessibleDescription().startsWith("16 warps take turns"));
        QTest::keyClick(&bench.find<QSlider>("Warps"), Qt::Key_Home);
        bench.settle();
        QVERIFY(page.accessibleDescription().startsWith("One warp"));
    }

    void pagesSayWhenThereIsNoKernel()
    {
        const Workbench bench("transpose-cuda");
        bench.retype("Schedule", " ");
        bench.retype("Program", "float A[4];");
        for (const char* tab : {"Threads", "Launch", "Latency"}) {
            bench.click(tab);
            QCOMPARE(bench.find<GpuPage>().accessibleDescription(),
                     "This program launches no kernel.");
        }
    }
};

TILESCOPE_TEST(GpuWindowTest)

} // namespace tilescope

#include "gpu_test.moc"
