#include "app/document/runs.h"
#include "app/document/versions.h"
#include "app/export/heading.h"
#include "app/export/page_export.h"
#include "app/pages/chart_column.h"
#include "app/pages/versions/version_table.h"
#include "app/widgets/message_label.h"
#include "app/window/opened_file.h"
#include "core/experiment/annotations.h"
#include "tests/files/support.h"
#include "tests/window/support.h"

#include <QLineEdit>

namespace tilescope {
namespace {

/// The window on a file with the small transpose, and on the Versions page.
struct VersionsBench {
    VersionsBench()
    {
        bench.window.showPage("versions");
        bench.settle();
    }

    [[nodiscard]] VersionTable& table() const { return bench.find<VersionTable>(); }
    [[nodiscard]] OpenedFile& file() const { return *bench.window.findChild<OpenedFile*>(); }
    [[nodiscard]] QStringList names() const
    {
        QStringList all;
        for (const VersionRow& row : table().rows())
            all << translated(row.name);
        return all;
    }

    void keepAs(const QString& name) const
    {
        QTest::keyClicks(&bench.find<QLineEdit>("Name of the version"), name);
        bench.click("Keep this version");
    }
    void clickRow(std::size_t row) const
    {
        QTest::mouseClick(&table(), Qt::LeftButton, {}, table().rectOf(row).center());
    }
    void type(const QString& text) const
    {
        QTest::keyClicks(bench.window.focusWidget(), text);
        bench.press(Qt::Key_Return);
    }
    void swapTheLoops() const
    {
        bench.document().edit("Swap", [](Experiment& experiment) {
            experiment.program =
                withChange(experiment.program, "B[j][i] = A[i][j]", "B[i][j] = A[j][i]");
        });
        bench.settle();
    }

    Scratch scratch;
    QString path = QString::fromStdString(scratch.write("a.tile", kSmallTranspose));
    mutable Workbench bench{path, {1366, 740}};
};

} // namespace

class VersionsPageTest : public QObject {
    Q_OBJECT
private slots:
    void keepsRenamesAndReopens()
    {
        const VersionsBench on;
        QCOMPARE(on.names(), QStringList{"Current version"});
        on.keepAs("Plain");
        QVERIFY(on.file().isModified());
        on.bench.retype("Schedule", "tile i j by T");
        QCOMPARE(on.names(), (QStringList{"Plain", "Current version"}));
        QVERIFY(on.bench.says("Current version cuts L1 misses by 30%"));

        // Opening another loses nothing.
        QTest::mouseDClick(&on.table(), Qt::LeftButton, {}, on.table().rectOf(0).center());
        on.bench.settle();
        QCOMPARE(on.bench.document().experiment().schedule, "");
        QCOMPARE(on.names(), (QStringList{"Plain", "Version 2"}));

        on.clickRow(1);
        on.bench.press(Qt::Key_F2);
        on.type("Plain");
        VERIFY_CONTAINS(on.bench.find<Page>().findChild<MessageLabel*>("notice")->text(),
                        "already called");
        on.bench.click("Rename");
        on.type("Tiled");
        on.bench.click("Move to top");
        QCOMPARE(on.names(), (QStringList{"Tiled", "Plain"}));
        on.bench.press(Qt::Key_Return);
        VERIFY_CONTAINS(QString::fromStdString(on.bench.document().experiment().schedule), "tile");
        on.bench.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(on.bench.document().experiment().schedule, "");
    }

    void aDeletionCanBeUndone()
    {
        const VersionsBench on;
        on.keepAs("Plain");
        on.swapTheLoops();
        on.clickRow(0);
        on.bench.press(Qt::Key_Delete);
        QCOMPARE(on.names(), QStringList{"Current version"});
        on.bench.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(on.names(), (QStringList{"Plain", "Current version"}));
    }

    void anEditKeepsTheEarlierMeasurementAndASaveKeepsBoth()
    {
        const VersionsBench on;
        on.bench.click("Run for real");
        QVERIFY(!on.file().isModified());
        const double ms = 1000 * on.bench.document().runs().current()->measurement.seconds.median;
        on.swapTheLoops();
        QCOMPARE(on.names(), (QStringList{"Version 1", "Current version"}));
        QVERIFY(std::abs(on.table().rows()[0].version.runs.at(0).medianMs / ms - 1) < 1e-5);

        on.bench.click("Run all");
        on.bench.window.showPage("movement");
        on.bench.settle();
        const Figure& speed = on.bench.find<ChartColumn>().chartAt(2).figure();
        QCOMPARE(speed.name, "speed-by-version");
        QCOMPARE(speed.series.at(0).y.size(), 2U);

        on.bench.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!on.file().isModified());
        const Workbench again(on.path);
        QCOMPARE(again.document().versions().kept(), on.bench.document().versions().kept());
        QCOMPARE(again.document().versions().current()->runs.size(), 1U);
    }

    void recoveredWorkHasItsVersions()
    {
        const VersionsBench on;
        on.keepAs("Plain");
        QVERIFY(on.file().hasUnsavedWork());
        Document document;
        OpenedFile file(document);
        must(file.resume(on.path, on.file().currentText()));
        QCOMPARE(document.versions().kept().at(0).name, "Plain");
        QVERIFY(file.isModified());
    }

    void pinsAVersionForTheRace()
    {
        const VersionsBench on;
        on.keepAs("Plain");
        on.swapTheLoops();
        on.clickRow(0);
        on.bench.click("Pin to compare");
        QCOMPARE(on.bench.document().pinned()->experiment.program,
                 must(parseExperiment(kSmallTranspose)).program);
    }

    void exportsItsTable()
    {
        const VersionsBench on;
        on.keepAs("=Plain");
        must(exportPage(QString::fromStdString(on.scratch.path("v.csv")), on.bench.find<Page>(),
                        *on.bench.document().study(), {}));
        VERIFY_CONTAINS(QString::fromStdString(on.scratch.read("v.csv")),
                        "\n'=Plain,,L1_misses,80,,,simulated,N = 8,");
    }

    void aChartKeepsItsTitleOnlyForItsNumbers()
    {
        const VersionsBench on;
        on.bench.window.showPage("movement");
        on.bench.settle();
        Chart& chart = on.bench.find<ChartColumn>().chartAt(0);
        QTest::mouseDClick(&chart, Qt::LeftButton, {}, {30, 10});
        on.type("80 misses");
        QCOMPARE(chart.accessibleName(), "80 misses");
        QVERIFY(on.file().isModified());
        VERIFY_CONTAINS(translated(chart.figure().machine), "L1: 64 B, fully associative");

        on.bench.document().setParameter("N", 12, Scale::Watched);
        on.bench.settle();
        QVERIFY(chart.accessibleName() != "80 misses");
        on.bench.click("Choose or export chart 1");
        on.bench.choose("Keep my title when the numbers change");
        QCOMPARE(chart.accessibleName(), "80 misses");

        chart.setFocus();
        on.bench.press(Qt::Key_F2);
        QTest::keyClicks(on.bench.window.focusWidget(), "Dropped");
        on.bench.press(Qt::Key_Escape);
        QCOMPARE(on.bench.document().annotations().chartTitles.at(0).text, "80 misses");
    }

    void anUntitledExperimentIsHeadedByItsMachine()
    {
        const Study study =
            studyOfText("title: Untitled\nmachine: {kind: cpu, levels: [{name: L1, "
                        "size: 256, line: 16, ways: 2}]}\nprogram: float A[1]; A[0] = 1;");
        QVERIFY(translated(headingOf(study)).startsWith("On toy-cache with "));
    }
};

TILESCOPE_TEST(VersionsPageTest)

} // namespace tilescope

#include "versions_page_test.moc"
