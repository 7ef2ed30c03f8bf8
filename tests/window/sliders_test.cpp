#include "app/editor/size_slider.h"
#include "tests/window/support.h"

namespace tilescope {
namespace {

QString slidersShown(const Workbench& bench)
{
    QStringList names;
    for (const SizeSlider* slider : bench.window.findChildren<SizeSlider*>())
        if (slider->isVisible())
            names << slider->accessibleName();
    return names.join(' ');
}

} // namespace

class SlidersTest : public QObject {
    Q_OBJECT
private slots:
    void slidersGoWithTheirProgramAndComeBackWithIt()
    {
        const Workbench bench;
        QCOMPARE(slidersShown(bench), "N T");
        const Experiment product = bench.document().experiment();
        bench.retype("Program", "float X[M]; for (int p = 0; p < M; p++) X[p] = 1;");
        QCOMPARE(slidersShown(bench), "M");
        bench.retype("Program", QString::fromStdString(product.program).simplified());
        QCOMPARE(slidersShown(bench), "N T");
        QCOMPARE(bench.document().experiment().realParameters, product.realParameters);
        bench.retype("Schedule", "");
        QCOMPARE(slidersShown(bench), "N");
    }

    void aSizeThatBreaksItsStepKeepsItsSlider()
    {
        const Workbench bench;
        bench.document().setParameter("T", 0, Scale::Watched);
        bench.settle();
        QVERIFY(bench.document().study()->scheduled.steps.front().isSkipped());
        QCOMPARE(slidersShown(bench), "N T");
    }
};

TILESCOPE_TEST(SlidersTest)

} // namespace tilescope

#include "sliders_test.moc"
