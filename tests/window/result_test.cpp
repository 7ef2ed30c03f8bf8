#include "app/document/runs.h"
#include "app/pages/result/result_view.h"
#include "app/pages/roofline/roofline_page.h"
#include "app/widgets/charts/chart.h"
#include "tests/window/support.h"

#include <QComboBox>

using namespace tilescope;

namespace {

void openProgram(const Workbench& bench, const std::string& program,
                 const std::string& schedule = "")
{
    bench.document().reset(
        {.machine = must(chooseMachine("toy-cache")), .program = program, .schedule = schedule});
    bench.settle();
}

int refusalPixels(QWidget& widget)
{
    const QImage image = widget.grab().toImage();
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            count += image.pixelColor(x, y) == currentTheme().refusal ? 1 : 0;
    return count;
}

} // namespace

class ResultTest : public QObject {
    Q_OBJECT
private slots:
    void aForcedStepIsMarkedOnTheArray()
    {
        const Workbench bench;
        openProgram(
            bench,
            "int a[8][8]; for (i = 1; i < 8; i++) for (j = 0; j < 8; j++) a[i][j] += a[i - 1][j];");
        bench.click("Result");
        QVERIFY(bench.says("This variant has not run yet"));
        bench.click("Run it");
        QVERIFY(bench.says("Ran at"));
        QVERIFY(!bench.says("Correct"));
        QCOMPARE(refusalPixels(bench.find<ResultView>()), 0);

        bench.retype("Schedule", "force reverse i");
        QVERIFY(bench.says("This variant has not run yet"));
        bench.click("Run it");
        // Rows 2 to 7 lack what the rows before them would have added.
        QVERIFY(bench.says("Wrong: 48 values of a differ"));
        QVERIFY(refusalPixels(bench.find<ResultView>()) > 48 * 15 * 15);
    }

    void aKernelThatFailsLeavesTheText()
    {
        const Workbench bench;
        const std::string program =
            "int D[99], T[7], p; for (i = 0; i < 99; i++) { p += D[i]; T[p] += 1; }";
        openProgram(bench, program);
        bench.click("Result");
        bench.click("Run it");
        QVERIFY(bench.says("The run gave no result"));
        QCOMPARE(bench.document().experiment().program, program);
    }

    void aRunCanBeCancelled()
    {
        const Workbench bench("matmul-naive");
        bench.click("Result");
        QTest::mouseClick(&bench.find<QAbstractButton>("Run it"), Qt::LeftButton);
        QVERIFY(bench.says("Running"));
        bench.click("Cancel");
        QVERIFY(bench.says("This variant has not run yet"));
        QVERIFY(bench.document().runs().trials().empty());
    }

    void eachEditLeavesAPointOnTheRoofline()
    {
        const Workbench bench;
        openProgram(bench, "float x[512], y[512]; for (i = 0; i < 512; i++) y[i] += 2 * x[i];");
        bench.click("Roofline");
        const Figure& figure = bench.find<RooflinePage>().findChild<Chart*>()->figure();
        QCOMPARE(std::ssize(figure.series.back().labels), 1);
        bench.retype("Schedule", "vectorize i");
        QTRY_COMPARE_WITH_TIMEOUT(std::ssize(figure.series.back().labels), 2, 60000);
        QCOMPARE(figure.series.back().labels[1].text().c_str(), "+ vectorize i");

        // Two operations for three accesses of four bytes.
        auto& level = bench.find<QComboBox>("The level whose bytes are counted");
        QTest::keyClick(&level, Qt::Key_Down);
        QCOMPARE(figure.x.label.text(), "operations per byte from L1");
        QCOMPARE(figure.currentX.value_or(0), 2.0 / 12);
    }
};

TILESCOPE_TEST(ResultTest)
#include "result_test.moc"
