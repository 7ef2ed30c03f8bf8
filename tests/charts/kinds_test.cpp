// Where each kind of chart draws its marks and its labels. The positions are read from the pixels
// and from the painted text, and held against one another.

#include "app/widgets/charts/export_file.h"
#include "core/experiment/outcome/roofline.h"
#include "core/figures/catalogue.h"
#include "tests/charts/support.h"

using namespace tilescope;

namespace {

std::vector<Message> namesOf(std::initializer_list<const char*> names)
{
    std::vector<Message> messages;
    for (const char* name : names)
        messages.push_back(verbatim(name));
    return messages;
}

/// Two bars: 30 of A and 70 of B, and then 50 of A.
Figure twoBars(Figure::Kind kind)
{
    return {.kind = kind,
            .x = {.categories = namesOf({"first", "second"})},
            .series = {{verbatim("A"), "A", {0, 1}, {30, 50}}, {verbatim("B"), "B", {0}, {70}}}};
}

/// The whole width of the chart, at the height of this text.
QRect lineOf(const QRect& text)
{
    return {0, text.top() - 3, 2000, 1};
}

/// The height of the chart under its legend, at the middle of this text.
QRect columnOf(const QRect& text)
{
    return {text.center().x(), 70, 1, 2000};
}

/// A run of a billion operations.
Trial trialAt(double gflops, const std::string& text, Measurement::Verdict verdict)
{
    return {
        std::make_shared<Study>(studyOfText(text, Scale::Real)),
        {.verdict = verdict, .seconds = {1 / gflops, 1 / gflops, 1 / gflops}, .gflops = gflops}};
}

std::vector<Trial> aCorrectAndAnUnverifiedRun()
{
    return {trialAt(2, kSmallTranspose, Measurement::Verdict::Correct),
            trialAt(8, kTiledTranspose, Measurement::Verdict::Unverified)};
}

} // namespace

class ChartKindsTest : public QObject {
    Q_OBJECT
private slots:
    void rowsAreStackedBesideTheirNames()
    {
        Figure figure = twoBars(Figure::Kind::Rows);
        figure.markers = {{verbatim("limit"), 80}};
        ShownChart chart(figure);
        const QRect first = chart.boxOf("first");
        const QRect second = chart.boxOf("second");
        const QRect a = chart.boxOf(chart.colourOf("A"), lineOf(first));
        const QRect b = chart.boxOf(chart.colourOf("B"), lineOf(first));
        const double unit = (a | b).width() / 100.0;
        QVERIFY(unit > 3 && a.left() > second.right() && first.bottom() < second.top());
        VERIFY_NEAR(a.width(), 30 * unit);
        VERIFY_NEAR(b.left(), a.right() + 2);
        VERIFY_NEAR(chart.boxOf(chart.colourOf("A"), lineOf(second)).width(), 50 * unit);
        VERIFY_NEAR(chart.boxOf("B").center().x(), b.center().x());
        VERIFY_NEAR(chart.boxOf("100").left(), b.right() + 9);
        VERIFY_NEAR(chart.boxOf("100").center().y(), first.center().y());
        VERIFY_NEAR(chart.boxOf("limit").center().x(), a.left() + 80 * unit);
        VERIFY_CONTAINS(toolTipAt(chart, b.center()), "70");
    }

    void aLogarithmicRowGivesEachPartItsShare()
    {
        Figure figure = twoBars(Figure::Kind::Rows);
        figure.y.isLogarithmic = true; // from 10 to 100
        ShownChart chart(figure);
        const QRect a = chart.boxOf(chart.colourOf("A"), lineOf(chart.boxOf("first")));
        const QRect b = chart.boxOf(chart.colourOf("B"), lineOf(chart.boxOf("first")));
        VERIFY_NEAR(a.width(), 0.3 * (a | b).width());
        VERIFY_NEAR(chart.boxOf(chart.colourOf("A"), lineOf(chart.boxOf("second"))).width(),
                    std::log10(5) * (a | b).width());
    }

    void longNamesStandAboveTheirRows()
    {
        Figure figure = twoBars(Figure::Kind::Rows);
        const char* name = "a name that is too long to stand beside its bar";
        figure.x.categories[0] = verbatim(name);

        for (const int height : {340, ShownChart(figure, {330, 60}).legibleHeight()}) {
            ShownChart chart(figure, {330, height});
            const QRect label = chart.boxOf(name);
            const QRect bar = chart.boxOf(chart.colourOf("A"), {0, label.bottom(), 330, 14});
            QVERIFY(!label.isNull() && !bar.isNull() && !chart.boxOf("50").isNull());
            VERIFY_NEAR(bar.left(), label.left());
            QCOMPARE(misprintsIn(chart).size(), 0);
        }
    }

    void columnsAreStackedOverTheirNames()
    {
        ShownChart chart(twoBars(Figure::Kind::Columns));
        const QRect first = chart.boxOf("first");
        const QRect a = chart.boxOf(chart.colourOf("A"), columnOf(first));
        const QRect b = chart.boxOf(chart.colourOf("B"), columnOf(first));
        const QRect other = chart.boxOf(chart.colourOf("A"), columnOf(chart.boxOf("second")));
        const double unit = (a | b).height() / 100.0;
        QVERIFY(unit > 1.5 && a.bottom() < first.top());
        VERIFY_NEAR(a.height(), 30 * unit);
        VERIFY_NEAR(b.bottom(), a.top() - 1);
        VERIFY_NEAR(other.height(), 50 * unit);
        QCOMPARE(other.bottom(), a.bottom());
        VERIFY_NEAR(chart.boxOf("100").center().x(), first.center().x());
        VERIFY_NEAR(chart.boxOf("100").center().y(), b.top() - 12);
        // The legend has each array's colour just before its name.
        VERIFY_NEAR(chart.boxOf(chart.colourOf("B"), {0, 0, 460, 70}).right(),
                    chart.boxOf("B").left() - 8);
    }

    void aWhiskerSpansTheSpreadOfItsColumn()
    {
        ShownChart chart({.kind = Figure::Kind::Columns,
                          .x = {.categories = namesOf({"run"})},
                          .series = {{{}, "A", {0}, {80}, {60}, {100}}}});
        const int middle = chart.boxOf("run").center().x();
        const QRect bar = chart.boxOf(chart.colourOf("A"), {middle + 20, 0, 1, 340});
        const auto isWhisker = [&](double value) {
            return chart.colourAt({middle + 1., bar.bottom() - bar.height() * value / 80}) !=
                   chart.colourAt({middle + 20., bar.bottom() - bar.height() * value / 80});
        };
        QVERIFY(!isWhisker(57) && isWhisker(63) && isWhisker(97));
    }

    void aCurvePassesThroughItsPointsInTheOrderOfX()
    {
        ShownChart chart({.kind = Figure::Kind::Lines,
                          .series = {{{},
                                      "A",
                                      {16, 4, 8, 12},
                                      {100, 100, 300, std::nan("")},
                                      {},
                                      {},
                                      {},
                                      namesOf({"", "", "peak", "refused"})}},
                          .parameter = "T"});
        const auto heightAt = [&](int x) {
            return chart.boxOf(chart.colourOf("A"), {x, 0, 1, 340}).center().y();
        };
        const auto x = [&](const char* tick) { return chart.boxOf(tick).center().x(); };
        const auto y = [&](const char* tick) { return chart.boxOf(tick).center().y(); };
        VERIFY_NEAR(heightAt(x("4")), y("100"));
        VERIFY_NEAR(heightAt(x("8")), y("300"));
        VERIFY_NEAR(heightAt(x("12")), y("200"));
        QVERIFY(QLineF(chart.boxOf("peak").center(), QPointF(x("8"), y("300"))).length() < 35);
        const QPoint cross = chart.boxOf(Theme::light().refusal, chart.rect()).center();
        VERIFY_NEAR(cross.x(), x("12"));
        VERIFY_NEAR(cross.y(), y("0"));
    }

    void pointsLieOnLogarithmicAxes()
    {
        ShownChart chart({.kind = Figure::Kind::Points,
                          .x = {.isLogarithmic = true},
                          .y = {.isLogarithmic = true},
                          .series = {{{}, "A", {0.1}, {1000}}, {{}, "B", {std::sqrt(10)}, {1e5}}}});
        QCOMPARE(chart.ticksAcross(), (QStringList{"0.1", "1", "10"}));
        QCOMPARE(chart.ticksUp(), (QStringList{"1000", "10k", "100k"}));
        const QRect a = chart.boxOf(chart.colourOf("A"), chart.rect());
        const QRect b = chart.boxOf(chart.colourOf("B"), chart.rect());
        QVERIFY(a.width() < 10 && a.height() >= 5); // a whole dot, although it is on the axis
        VERIFY_NEAR(a.center().x(), chart.boxOf("0.1").center().x());
        VERIFY_NEAR(a.center().y(), chart.boxOf("1000").center().y());
        VERIFY_NEAR(b.center().x(),
                    (chart.boxOf("1").center().x() + chart.boxOf("10").center().x()) / 2);
        VERIFY_NEAR(b.center().y(), chart.boxOf("100k").center().y());
    }

    void aHeatMapHasACellWhereTwoCategoriesMeet()
    {
        const double none = std::nan("");
        ShownChart chart({.kind = Figure::Kind::Heat,
                          .x = {.categories = namesOf({"left", "right"})},
                          .y = {.categories = namesOf({"low", "high"})},
                          .series = {{.name = verbatim("misses"),
                                      .x = {0, 1, 0, 1},
                                      .y = {0, 0, 1, 1},
                                      .z = {10, 40, 160, none},
                                      .labels = namesOf({"", "", "", "refused"})}}});
        const auto cell = [&](const char* column, const char* row) {
            return QPoint(chart.boxOf(column).center().x(), chart.boxOf(row).center().y());
        };
        QVERIFY(cell("left", "low").x() < cell("right", "high").x());
        QVERIFY(cell("left", "low").y() > cell("right", "high").y());
        QVERIFY((chart.boxOf("40").center() - cell("right", "low")).manhattanLength() <= 4);
        const auto shade = [&](const char* column, const char* row) {
            return chart.colourAt(cell(column, row) + QPoint(30, 20)).lightness();
        };
        // 40 is half way from 10 to 160 on the logarithmic scale of shades.
        QCOMPARE(shade("left", "low"), Theme::light().untouched.lightness());
        VERIFY_NEAR(shade("right", "low"), (shade("left", "low") + shade("left", "high")) / 2);
        QVERIFY(shade("left", "high") < 100);
        const QPoint cross = chart.boxOf(Theme::light().refusal, chart.rect()).center();
        QVERIFY((cross - cell("right", "high")).manhattanLength() <= 4);
        VERIFY_CONTAINS(toolTipAt(chart, cell("left", "high")), "misses: 160");
        VERIFY_CONTAINS(toolTipAt(chart, cell("right", "high")), "refused");
    }

    void aTimelineHasBarsInLanesAndArrowsBetweenThem()
    {
        ShownChart chart({.kind = Figure::Kind::Timeline,
                          .x = {.categories = namesOf({"sender", "receiver"})},
                          .y = {verbatim("ms")},
                          .series = {{verbatim("work"), "A", {0}, {20}, {0}, {20}},
                                     {verbatim("wait"), "B", {1}, {20}, {40}, {60}},
                                     {verbatim("message"), "", {0}, {20}, {20}, {40}, {1}}}});
        const auto x = [&](const char* tick) { return chart.boxOf(tick).center().x(); };
        const QRect belowLegend(0, 70, 460, 300);
        const QRect work = chart.boxOf(chart.colourOf("A"), belowLegend);
        const QRect wait = chart.boxOf(chart.colourOf("B"), belowLegend);
        VERIFY_NEAR(work.left(), x("0"));
        VERIFY_NEAR(work.right(), x("20"));
        VERIFY_NEAR(wait.left(), x("40"));
        VERIFY_NEAR(wait.right(), x("60"));
        VERIFY_NEAR(work.center().y(), chart.boxOf("sender").center().y());
        VERIFY_NEAR(wait.center().y(), chart.boxOf("receiver").center().y());
        const QRect between(work.bottomRight(), wait.topLeft());
        const QRect head =
            chart.boxOf(Theme::light().ink, between - QMargins(0, between.height() - 12, 0, 0));
        QVERIFY(!head.isNull() && wait.left() - head.right() < 8);
        VERIFY_CONTAINS(toolTipAt(chart, between.center()), "message");
        VERIFY_CONTAINS(toolTipAt(chart, wait.center()), "ms: from 40 to 60");
    }

    void aTreeIndentsEachPartUnderItsParent()
    {
        ShownChart chart({.kind = Figure::Kind::Tree,
                          .x = {.categories = namesOf({"machine", "cache", "core", "memory"})},
                          .series = {{.x = {0, 1, 2, 3},
                                      .y = {-1, 0, 1, 0},
                                      .labels = namesOf({"", "1 MiB", "", ""})}}});
        const QRect machine = chart.boxOf("machine");
        const QRect cache = chart.boxOf("cache");
        const QRect core = chart.boxOf("core");
        const QRect memory = chart.boxOf("memory");
        const QPoint step = cache.topLeft() - machine.topLeft();
        QVERIFY(step.x() > 20 && step.y() > 20);
        QVERIFY((core.topLeft() - machine.topLeft() - 2 * step).manhattanLength() <= 2);
        VERIFY_NEAR(memory.left(), cache.left());
        VERIFY_NEAR(memory.top(), machine.top() + 3 * step.y());
        QCOMPARE(chart.boxOf("1 MiB").top(), cache.top());
        QVERIFY(chart.boxOf("1 MiB").left() > cache.right());
        // Leaves are dark, and a line from the root passes the core on its way to the memory.
        QCOMPARE(chart.colourAt(core.topLeft() - QPoint(5, 0)), Theme::light().ink);
        QCOMPARE(chart.colourAt(cache.topLeft() - QPoint(5, 0)), Theme::light().untouched);
        QVERIFY(chart.colourAt(QPointF(step.x() / 2.0, core.center().y())) != Theme::light().stage);
        QCOMPARE(chart.colourAt(QPointF(step.x() / 2.0, memory.bottom() + 6)),
                 Theme::light().stage);
    }

    void aLegendWrapsAndCrowdedTicksGiveWay()
    {
        Figure figure{.kind = Figure::Kind::Columns, .currentX = 13};
        for (int at = 0; at < 30; ++at)
            figure.x.categories.push_back(verbatim(std::to_string(1000 + at)));
        for (const char* name : {"a first long name", "a second long name", "a third long name"})
            figure.series.push_back({verbatim(name), "", {0, 29}, {1, 1}});
        ShownChart chart(figure, {330, 260});
        QVERIFY(chart.boxOf("a third long name").top() > chart.boxOf("a first long name").bottom());
        QVERIFY(chart.ticksAcross().contains("1013") && chart.ticksAcross().size() > 4);
        QCOMPARE(misprintsIn(chart).size(), 0);
    }

    void anExportHasWhatTheScreenHas()
    {
        ShownChart chart(twoBars(Figure::Kind::Columns));
        const Drawing drawing = [&](QPainter& painter, const QRectF& area, const Theme& theme) {
            drawFigure(painter, area, chart.figure(), chart.hues(), theme);
        };
        const QImage image = imageOf(drawing, {chart.size(), &Theme::light(), 1});
        const QRect bar = chart.boxOf(chart.colourOf("B"), {0, 70, 460, 300});
        QCOMPARE(image.pixelColor(bar.topLeft() + QPoint(1, 1)), chart.colourOf("B"));
        QCOMPARE(image.pixelColor(bar.topLeft() - QPoint(2, 2)), Theme::light().stage);
        const Scratch scratch;
        must(exportFigure(QString::fromStdString(scratch.path("a.svg")), chart.figure(),
                          chart.hues()));
        for (const char* text : {">second<", ">B<", ">100<"}) // a tick, the legend and a value
            VERIFY_CONTAINS(QString::fromStdString(scratch.read("a.svg")), text);
    }

    void theSpeedChartMarksTheRowOfAnUnverifiedRun()
    {
        const std::vector<Trial> trials = aCorrectAndAnUnverifiedRun();
        ShownChart chart(
            must(makeFigure(*findFigure("speed"), {*trials[1].study, trials, Effort::Exact, {}})),
            {700, 300});
        VERIFY_CONTAINS(chart.accessibleName(), "(unverified)");
        VERIFY_NEAR(chart.boxOf("No schedule").center().y(), chart.boxOf("2").center().y());
        const QList<Lettering> all = letteringsIn(chart);
        const auto isMark = [](const Lettering& own) {
            return own.text.startsWith("Unverified: ");
        };
        QCOMPARE(std::ranges::count_if(all, isMark), 1);
        VERIFY_NEAR(std::ranges::find_if(all, isMark)->box.center().y(),
                    chart.boxOf("8").center().y());
    }

    void theRooflineMarksThePointOfAnUnverifiedRun()
    {
        // They do 1 and 4 operations for each byte from DRAM.
        const std::vector<Trial> trials = aCorrectAndAnUnverifiedRun();
        const std::vector<RooflineRun> runs{
            {trials[0], {.operations = 1e9, .flows = {{"DRAM", 1e9}}}},
            {trials[1], {.operations = 1e9, .flows = {{"DRAM", 2.5e8}}}}};
        const Ceilings ceilings{.floatGflops = 100, .levels = {{"DRAM", 0, 10, 80}}};
        ShownChart chart(rooflineFigure(ceilings, runs, &runs[1], "DRAM"), {700, 460});
        VERIFY_CONTAINS(chart.accessibleName(), "(unverified)");
        const auto isBeside = [&](const QString& label, const QPointF& point) {
            return (chart.boxOf(label) + (QMargins() + 20)).contains(point.toPoint());
        };
        QCOMPARE(chart.colourAt(chart.pointAt(4, 8)), Theme::light().ink);
        QVERIFY(isBeside("+ tile i j by T (unverified)", chart.pointAt(4, 8)));
        QVERIFY(isBeside("no schedule", chart.pointAt(1, 2)));
        VERIFY_CONTAINS(toolTipAt(chart, chart.pointAt(4, 8)), "(unverified)");
        QVERIFY(!toolTipAt(chart, chart.pointAt(1, 2)).contains("unverified"));
    }
};

TILESCOPE_TEST(ChartKindsTest)
#include "kinds_test.moc"
