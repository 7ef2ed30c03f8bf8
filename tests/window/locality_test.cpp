#include "app/pages/locality/locality_view.h"
#include "app/widgets/charts/chart.h"
#include "tests/window/support.h"

using namespace tilescope;

namespace {

/// Each row of the Locality page, as "B[k][j]: 25% used".
QStringList localityRows(const Workbench& bench)
{
    QStringList rows;
    for (const LocalityRow& row : bench.find<LocalityView>().table().rows)
        rows << QString::fromStdString(row.label.text() + ": " + row.figure.text());
    return rows;
}

} // namespace

class LocalityPageTest : public QObject {
    Q_OBJECT
private slots:
    /// 16 x 16 floats, in a cache of 16 lines of four. A column of B alone takes 16 lines.
    void eachTopicShowsTheNaiveMultiply()
    {
        const Workbench bench("matmul-naive");
        bench.click("Locality");
        QVERIFY(localityRows(bench).contains("B[k][j]: 0% in L1"));
        bench.click("Spatial");
        QVERIFY(localityRows(bench).contains("B[k][j]: 25% used"));
        bench.click("Equidistant");
        QCOMPARE(localityRows(bench),
                 (QStringList{"C[i][j]: stays put", "A[i][k]: +4 B", "B[k][j]: +64 B"}));
        bench.click("Branch");
        // Only the last of each 17 tests is a surprise.
        QVERIFY(localityRows(bench).contains("for k: 94% predicted"));
        bench.click("Working sets");
        QCOMPARE(localityRows(bench), (QStringList{"whole run: 3 KiB", "one i: 1.1 KiB",
                                                   "one j: 336 B", "one k: 48 B"}));
    }

    void aClickOrAKeyChartsOneReference()
    {
        const Workbench bench("matmul-naive");
        bench.click("Locality");
        auto& view = bench.find<LocalityView>();
        const auto charted = [&] {
            QStringList arrays;
            for (const Series& series : bench.find<Page>().findChild<Chart*>()->figure().series)
                arrays << QString::fromStdString(series.array);
            return arrays.join("");
        };
        QCOMPARE(charted(), "ABC");
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.rowBox(2).center().toPoint());
        QTRY_COMPARE(charted(), "B");
        QTest::keyClick(&view, Qt::Key_Up);
        QTRY_COMPARE(charted(), "A");
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.rowBox(1).center().toPoint());
        QTRY_COMPARE(charted(), "ABC");
    }

    void followsEditsAndSaysWhenItSamples()
    {
        const Workbench bench("matmul-naive");
        bench.click("Locality");
        bench.click("Spatial");
        const LocalityTable& table = bench.find<LocalityView>().table();
        bench.retype("Schedule", "reorder k j");
        QVERIFY(localityRows(bench).contains("B[k][j]: 100% used"));
        QCOMPARE(table.heading.source, Source::Simulated);
        bench.document().setParameter("N", 1024, Scale::Watched);
        bench.settle();
        QCOMPARE(table.heading.source, Source::Estimated);
        QVERIFY(table.heading.subtitle.text().find("in samples of the run") != std::string::npos);
    }
};

TILESCOPE_TEST(LocalityPageTest)
#include "locality_test.moc"
