#include "app/pages/space/space_canvas.h"
#include "app/pages/space/space_page.h"
#include "tests/support/test.h"

#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>

using namespace tilescope;

namespace {

/// A shown page on a stencil whose only dependence has the distance (0, 1, -1).
struct OpenSpacePage {
    explicit OpenSpacePage(const std::string& schedule) : page(document)
    {
        applyTheme(Theme::light());
        document.reset(must(parseExperiment(
            "{machine: toy-cache, schedule: '" + schedule +
            "', program: 'int G[2][7][7]; for (t = 0; t < 2; t++) for (i = 1; i < 7; i++)"
            " for (j = 0; j < 6; j++) G[t][i][j] = G[t][i - 1][j + 1] + 1;'}")));
        page.resize(620, 560);
        page.show();
        waitUntilSettled(document);
        waitUntilSettled(page);
    }

    [[nodiscard]] SpaceCanvas& canvas() const { return *page.findChild<SpaceCanvas*>(); }
    [[nodiscard]] std::string headline() const { return canvas().caption().headline.text(); }

    void click(const QString& text) const
    {
        const auto buttons = page.findChildren<QPushButton*>();
        const auto found = std::ranges::find_if(
            buttons, [&](const QPushButton* b) { return b->isVisible() && b->text() == text; });
        if (found == buttons.end())
            throw std::runtime_error("no button " + text.toStdString());
        QTest::mouseClick(*found, Qt::LeftButton);
    }

    [[nodiscard]] QPointF placeOf(std::int64_t i, std::int64_t j) const
    {
        const auto& points = canvas().space()->points;
        const auto found = std::ranges::find_if(points, [&](const IterationSpace::Point& point) {
            return point.instance.iteration[1] == i && point.instance.iteration[2] == j;
        });
        return canvas().placeOf(static_cast<int>(found - points.begin()));
    }

    [[nodiscard]] bool showsRefusalAt(const QPointF& place) const
    {
        return canvas().grab().toImage().pixelColor(place.toPoint()) == Theme::light().refusal;
    }

    Document document;
    SpacePage page;
};

} // namespace

class SpacePageTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheBackwardArrowAndRepairsIt()
    {
        const OpenSpacePage open("reorder j i");
        QCOMPARE(open.headline(), "S1 at t = 0, i = 2, j = 0 would read G[0][1][1] before S1 at "
                                  "t = 0, i = 1, j = 1 writes it.");
        QVERIFY(open.placeOf(2, 0).y() < open.placeOf(1, 1).y());
        QVERIFY(open.showsRefusalAt((open.placeOf(2, 0) + open.placeOf(1, 1)) / 2));

        open.click("Skew j first");
        QCOMPARE(open.document.experiment().schedule, "skew j by i 1\nreorder j i\n");
        QTRY_COMPARE(open.headline(), "All 25 dependences point forwards in time.");
        QTRY_VERIFY(!open.canvas().isMorphing());
        QCOMPARE(open.placeOf(2, 0).y(), open.placeOf(1, 1).y());
        QVERIFY(!open.showsRefusalAt((open.placeOf(2, 0) + open.placeOf(1, 1)) / 2));
    }

    void morphsBetweenStages()
    {
        const OpenSpacePage open("skew j by i 1");
        const auto slant = [&] { return open.placeOf(6, 0).x() - open.placeOf(1, 0).x(); };
        const qreal skewed = slant();
        QVERIFY(skewed > 100);
        open.click("‹");
        QTRY_VERIFY(open.canvas().isMorphing());
        QTRY_VERIFY(slant() > 1 && slant() < skewed - 1);
        QTRY_COMPARE(slant(), 0.0);
        QCOMPARE(open.page.findChild<QComboBox*>("stage")->currentText(), "As written");
    }

    void followsClicksAndKeysThroughTheOrder()
    {
        const OpenSpacePage open("tile i j by 1 3");
        open.click("Order");
        QTest::mouseClick(&open.canvas(), Qt::LeftButton, {}, open.placeOf(2, 2).toPoint());
        QCOMPARE(open.headline(), "S1 at t = 0, i = 2, j = 2 runs as number 9 of 36.");
        QTest::keyClick(&open.canvas(), Qt::Key_Left);
        QCOMPARE(open.headline(), "S1 at t = 0, i = 2, j = 1 runs as number 8 of 36.");
        open.click("Wavefronts");
        QCOMPARE(open.headline(), "Wavefront 2 of 6: these 9 iterations may run at once.");
        open.click("Play");
        QTRY_VERIFY(!open.headline().starts_with("Wavefront 2"));
        open.click("Pause");
    }

    void picksLoopsAndSlices()
    {
        const OpenSpacePage open("");
        QTest::keyClick(open.page.findChild<QSpinBox*>("t"), Qt::Key_Up);
        QTRY_COMPARE(open.canvas().space()->points.front().instance.iteration.front(), 1);
        QTest::keyClick(open.page.findChild<QComboBox*>("outerLoop"), Qt::Key_Up);
        QTRY_COMPARE(open.headline(), "No dependence joins these 12 iterations.");
        QVERIFY(open.page.findChild<QSpinBox*>("i"));
    }
};

TILESCOPE_TEST(SpacePageTest)

#include "space_page_test.moc"
