#include "app/document/live_check.h"
#include "app/editor/reference_panel.h"
#include "app/pages/comparison/comparison_view.h"
#include "app/pages/picture.h"
#include "app/widgets/charts/chart.h"
#include "tests/window/support.h"

#include <QTextEdit>

using namespace tilescope;

namespace {

const QString kWholeDoubling =
    "int A[8][8], B[8][8]; for (i = 0; i < 8; i++) for (j = 0; j < 8; j++) B[i][j] = 2 * A[i][j];";

QString halfOfDoubling()
{
    return QString(kWholeDoubling).replace("i < 8", "i < 4");
}

void openWithRamp(const Workbench& bench, Experiment experiment,
                  const std::string& machine = "toy-cache")
{
    experiment.machine = must(chooseMachine(machine));
    experiment.inputs.kind = Inputs::Kind::Ramp;
    bench.document().reset(std::move(experiment));
    bench.settle();
}

/// No array's hue is as red as a mark.
int markedPixels(const Workbench& bench)
{
    const QImage image = bench.find<Picture>().grab().toImage();
    const QColor red = currentTheme().refusal;
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) {
            const QColor own = image.pixelColor(x, y);
            const int apart = std::abs(own.hsvHue() - red.hsvHue());
            count += own.hsvSaturation() > 100 && std::min(apart, 360 - apart) < 12 ? 1 : 0;
        }
    return count;
}

} // namespace

class LiveCheckTest : public QObject {
    Q_OBJECT
private slots:
    void anEditIsComparedWithThePinnedVersion()
    {
        const Workbench bench;
        openWithRamp(bench, {.program = kWholeDoubling.toStdString()});
        QTest::mouseClick(&bench.find<QAbstractButton>("Compare"), Qt::LeftButton);
        bench.click("Movement");
        QVERIFY(bench.says("Same program as the pinned version"));
        const int unmarked = markedPixels(bench);

        bench.retype("Program", halfOfDoubling());
        // Element 32 starts as 32 % 7 + 1 in both arrays.
        QVERIFY(bench.says("Wrong: B[4][0] is 5, and should be 10."));
        QVERIFY(markedPixels(bench) > unmarked + 32 * 50);
        QVERIFY(bench.find<Chart>().figure().title.text().ends_with("(wrong result)"));
        bench.click("Result");
        bench.click("Run it");
        QVERIFY(bench.says("Wrong: 32 values of B differ"));
        bench.click("Watch");
        QTest::mouseClick(&bench.find<QAbstractButton>("Race"), Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(
            bench.find<ComparisonView>().accessibleDescription(),
            "The edit computes other results. B[4][0] is 5, and should be 10.", 60'000);

        bench.click("Movement");
        bench.retype("Program", QString(kWholeDoubling).replace("2 * A[i][j]", "A[i][j] << 1"));
        QVERIFY(bench.says("Same results as the pinned version"));
        QVERIFY(markedPixels(bench) < unmarked + 50);
        bench.click("Keep in the file");
        QCOMPARE(QString::fromStdString(bench.document().experiment().reference), kWholeDoubling);
        QVERIFY(bench.says("Same results as the reference"));
    }

    void anotherProgramIsNotCompared()
    {
        const Workbench bench;
        bench.document().setPinned(bench.document().study());
        bench.click("Movement");
        openWithRamp(bench, {.program = "float X[4]; for (i = 0; i < 4; i++) X[i] = 0;"});
        QVERIFY(bench.says("Not compared: the pinned version is a different program"));
        QVERIFY(!bench.document().problem());
    }

    void theReferenceOfAFileIsShownEditedAndRemoved()
    {
        const Workbench bench;
        openWithRamp(bench, {.program = halfOfDoubling().toStdString(),
                             .reference = kWholeDoubling.toStdString()});
        QVERIFY(bench.says("32 of 64 results differ from those of the reference."));
        bench.click("Show code");
        QCOMPARE(bench.find<QTextEdit>("Reference").toPlainText(), kWholeDoubling);
        bench.retype("Reference", "int B[5]; B[0] = 1;");
        QVERIFY(bench.says("Line 1 of the reference: The reference has int B[5]"));
        QVERIFY(!bench.document().problem());

        bench.click("Remove");
        QVERIFY(!bench.window.findChild<ReferencePanel*>()->isVisible());
        bench.find<QTextEdit>("Program").setFocus();
        bench.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(bench.says("Line 1 of the reference"));
    }

    void wrongElementsAreMarkedOnAGpu()
    {
        const Workbench bench;
        Experiment experiment{.program = halfOfDoubling().toStdString(),
                              .schedule = "bind i block.x\nbind j thread.x\n"};
        openWithRamp(bench, experiment, "h100");
        const int unmarked = markedPixels(bench);
        experiment.reference = kWholeDoubling.toStdString();
        openWithRamp(bench, experiment, "h100");
        QVERIFY(markedPixels(bench) > unmarked + 32 * 20);
    }

    void handTiledLoopsGetTheGaugeAndTheCurve()
    {
        const Workbench bench;
        openWithRamp(
            bench, {.parameters = {{"N", 16}, {"T", 4}}, .program = kWholeDoubling.toStdString()});
        bench.retype(
            "Program",
            "float A[N][N], B[N][N]; for (ii = 0; ii < N; ii += T) for (jj = 0; jj < N; jj += T) "
            "for (i = ii; i < min(ii + T, N); i++) for (j = jj; j < min(jj + T, N); j++) B[j][i] = "
            "A[i][j];");
        QVERIFY(bench.says("Do the tiles fit? Yes, in L1"));
        QVERIFY(bench.says("One tile touches 8 cache lines"));
        QVERIFY(std::ranges::any_of(bench.window.findChildren<Chart*>(), [](const Chart* chart) {
            return chart->isVisible() && chart->figure().parameter == "T";
        }));
    }
};

TILESCOPE_TEST(LiveCheckTest)
#include "live_check_test.moc"
