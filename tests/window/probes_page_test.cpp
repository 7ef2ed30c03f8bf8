#include "app/document/runs.h"
#include "app/pages/probes/probes_page.h"
#include "app/pages/result/result_view.h"
#include "app/widgets/charts/chart.h"
#include "tests/window/support.h"

#include <QTextEdit>

using namespace tilescope;

namespace {

void runThrough(const Workbench& bench, const std::string& via)
{
    bench.document().runs().setOption(&RunOptions::via, via);
}

const Figure& firstFigureOf(const ProbesPage& page)
{
    return page.findChild<Chart*>()->figure();
}

} // namespace

class ProbesPageTest : public QObject {
    Q_OBJECT
private slots:
    void aProbeRunsAndShowsItsSource()
    {
        const Workbench bench;
        bench.click("Probes");
        auto& page = bench.find<ProbesPage>();
        page.showTopic("chains");
        QVERIFY(bench.says("This probe has not run yet"));
        bench.click("Program text");
        QVERIFY(bench.find<QTextEdit>("The probe's source").toPlainText().contains("sums[chain]"));

        QTest::mouseClick(&bench.find<QAbstractButton>("Run the probe"), Qt::LeftButton);
        bench.click("Cancel");
        QVERIFY(bench.says("This probe has not run yet"));
        bench.click("Run the probe");
        QVERIFY(bench.says("independent chains run at"));
        QCOMPARE(firstFigureOf(page).source, Source::Measured);
    }

    void withoutAGpuAProbeShowsItsRecording()
    {
        const Workbench bench;
        runThrough(bench, "env CUDA_VISIBLE_DEVICES=");
        bench.click("Probes");
        auto& page = bench.find<ProbesPage>();
        page.showTopic("streams-count");
        QCOMPARE(firstFigureOf(page).kind, Figure::Kind::Timeline);
        QVERIFY(bench.says("Recorded on NVIDIA"));
        bench.click("Run the probe");
        QVERIFY(bench.says("There is no GPU to measure"));
        QCOMPARE(firstFigureOf(page).source, Source::Recorded);

        // A link that fails is not papered over.
        runThrough(bench, "true");
        bench.click("Run the probe");
        QVERIFY(bench.says("No answer came through true."));
        QVERIFY(firstFigureOf(page).series.empty());
    }

    void withoutAGpuAnExampleShowsItsRecordingUntilItIsEdited()
    {
        const Workbench bench("matmul-cuda");
        runThrough(bench, "env CUDA_VISIBLE_DEVICES=");
        bench.click("Result");
        bench.click("Run it");
        QVERIFY(
            bench.find<ResultView>().snapshot().remark.text().starts_with("Recorded on NVIDIA"));

        bench.document().setParameter("N", 96, Scale::Real);
        bench.settle();
        bench.click("Run it");
        QVERIFY(bench.says("This computer cannot run it"));
    }
};

TILESCOPE_TEST(ProbesPageTest)
#include "probes_page_test.moc"
