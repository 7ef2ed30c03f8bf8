#include "app/editor/dataflow_panel.h"
#include "app/pages/accelerator/accelerator_layout.h"
#include "app/pages/accelerator/accelerator_picture.h"
#include "app/pages/mapper/dataflows_page.h"
#include "app/pages/mapper/mapper_page.h"
#include "app/pages/mapper/networks_page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/message_label.h"
#include "tests/accelerator/support.h"

#include <QPushButton>
#include <QTemporaryDir>
#include <QToolTip>

namespace tilescope {
namespace {

/// One widget, shown on a document that holds an example.
template <typename Widget>
struct Shown {
    explicit Shown(std::string_view example = "weight-stationary")
    {
        document.reset(exampleStudy(example).experiment);
        settle();
        widget.resize(1100, 700);
        widget.show();
        settle();
    }

    void settle()
    {
        do {
            waitUntilSettled(widget);
            waitUntilSettled(document);
            QTest::qWait(1);
        } while (!isSettled(widget) || !isSettled(document));
    }
    template <typename Child>
    [[nodiscard]] Child& child(const QString& name = {}, const QWidget* within = nullptr) const
    {
        auto* found = (within ? *within : widget).template findChild<Child*>(name);
        if (!found)
            throw std::runtime_error("There is no widget " + name.toStdString());
        return *found;
    }
    void click(const QString& name, const QWidget* within = nullptr)
    {
        QTest::mouseClick(&child<QPushButton>(name, within), Qt::LeftButton);
        settle();
    }
    void clickOn(Chart& chart, double x, double y)
    {
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.pointAt(x, y).toPoint());
        settle();
    }
    [[nodiscard]] QString says(const QString& name) const
    {
        return child<MessageLabel>(name).text();
    }
    [[nodiscard]] std::shared_ptr<const AcceleratorRun> run() const
    {
        return runOf(*document.study());
    }

    Document document;
    Widget widget{document};
};

QString tipAt(QWidget& widget, const QPointF& point)
{
    QHelpEvent help(QEvent::ToolTip, point.toPoint(), widget.mapToGlobal(point.toPoint()));
    QApplication::sendEvent(&widget, &help);
    return QToolTip::text();
}

} // namespace

class AcceleratorWidgetsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { applyTheme(Theme::light()); }

    void drawsAndExplainsEachPe()
    {
        const auto study = std::make_shared<const Study>(exampleStudy("weight-stationary"));
        const auto frame = std::make_shared<const AcceleratorFrame>(frameOf(runOf(*study), 19));
        AcceleratorPicture picture;
        picture.resize(800, 560);
        picture.setFrame(study, frame);
        picture.show();
        const AcceleratorLayout layout(picture.rect(), *frame);
        QVERIFY(layout.showsValues);
        QVERIFY(
            tipAt(picture, layout.peBox(2, 1).center()).contains("In[3][1], W[1][7], Out[3][7]"));
        QVERIFY(tipAt(picture, layout.peBox(5, 0).center()).contains("idle"));

        // In DRAM, the tile of In that the buffer holds is bright, and the rows to come are not.
        const GridPlace& inputs = layout.bufferBands.at(2).tilePlaces[0]->place;
        const QImage image = picture.grab().toImage();
        QCOMPARE(image.pixelColor(inputs.rectOf({2, 1}).center().toPoint()),
                 Theme::light().fill(0));
        QVERIFY(image.pixelColor(inputs.rectOf({12, 1}).center().toPoint()).hsvSaturationF() < 0.1);
        std::string hovered;
        connect(&picture, &Picture::arrayHovered, this,
                [&](const std::string& array) { hovered = array; });
        QTest::mouseMove(picture.windowHandle(), inputs.box.center().toPoint());
        QTRY_COMPARE(hovered, "In");
    }

    void writesADataflowInOneClick()
    {
        Shown<DataflowPanel> shown;
        QVERIFY(shown.child<QPushButton>("weight-stationary").isChecked());
        QVERIFY(shown.child<QWidget>("bandedNest")
                    .accessibleDescription()
                    .contains("Buffer\nfor (mi = 0; mi < 8; mi++)"));
        shown.click("output-stationary");
        QCOMPARE(dataflowOf(shown.run()->tiling), Dataflow::OutputStationary);
        QVERIFY(shown.says("dataflow").startsWith("Output-stationary"));
        shown.click("row-stationary");
        QVERIFY(shown.says("remark").contains("2-D convolutions"));
        QVERIFY(!shown.child<QPushButton>("row-stationary").isChecked());
        shown.document.history().undo();
        shown.settle();
        QVERIFY(shown.child<QPushButton>("weight-stationary").isChecked());

        const QTemporaryDir folder;
        shown.widget.exportTransfers(folder.filePath("moves.csv"));
        shown.settle();
        QVERIFY(QFileInfo(folder.filePath("moves.csv")).size() > 0);
    }

    void usesAndPinsDataflows()
    {
        Shown<DataflowsPage> shown("row-stationary");
        QCOMPARE(shown.child<Chart>().figure().x.categories.size(), 5);
        shown.click("pin", &shown.child<QWidget>("weight-stationary"));
        QCOMPARE(dataflowOf(runOf(*shown.document.pinned())->tiling), Dataflow::WeightStationary);
        shown.click("use", &shown.child<QWidget>("input-stationary"));
        QCOMPARE(dataflowOf(shown.run()->tiling), Dataflow::InputStationary);

        shown.document.edit("", [](Experiment& experiment) {
            experiment.program = "for (i = 0; i < 4; i++) { A[i] = 1; B[i] = 2; }";
            experiment.schedule.clear();
        });
        shown.settle();
        QVERIFY(shown.says("problem").contains("runs one statement"));
    }

    void usesAnyPointOfTheFront()
    {
        Shown<MapperPage> shown;
        auto& chart = shown.child<Chart>();
        const Series front = chart.figure().series[1];
        shown.clickOn(chart, front.x.back(), front.y.back());
        shown.click("use");
        QCOMPARE(shown.run()->counts.cycles, front.x.back());
        QCOMPARE(shown.run()->counts.energyPj, 1000 * front.y.back());
    }

    void importsANetworkAndOpensALayer()
    {
        const QTemporaryDir folder;
        const auto saved = [&](const char* text) {
            QFile file(folder.filePath("net.csv"));
            return file.open(QIODevice::WriteOnly) && file.write(text) > 0 ? file.fileName()
                                                                           : QString();
        };
        Document document;
        NetworksPage page(document);
        page.importNetwork(saved("Layer,M,N,K\nfirst,9,4,4\nsecond,six,5,7\n"));
        document.reset(exampleStudy("systolic").experiment);
        page.resize(1100, 700);
        page.show();
        QTRY_VERIFY(page.findChild<MessageLabel*>("problem")->text().startsWith("net.csv, line 3"));

        page.importNetwork(saved("Layer,M,N,K\nfirst,9,4,4\nsecond,6,5,7\n"));
        waitUntilSettled(page);
        auto* chart = page.findChild<Chart*>("layers");
        QTest::qWait(1);
        QTest::mouseClick(chart, Qt::LeftButton, {}, chart->pointAt(1, 1).toPoint());
        QTest::mouseClick(page.findChild<QPushButton*>("open"), Qt::LeftButton);
        waitUntilSettled(document);
        QCOMPARE(document.experiment().title, "net, second");
        QCOMPARE(runOf(*document.study())->counts.macs, 6 * 5 * 7);
        QCOMPARE(dataflowOf(runOf(*document.study())->tiling), Dataflow::OutputStationary);
    }
};

TILESCOPE_TEST(AcceleratorWidgetsTest)

} // namespace tilescope

#include "widgets_test.moc"
