#include "core/experiment/annotations.h"
#include "core/experiment/experiment_file.h"
#include "core/figures/versions.h"
#include "tests/files/support.h"

using namespace tilescope;

namespace {

Version namedVersion(const std::string& name, const std::string& text, double ms = 0,
                     const std::string& device = "Some CPU")
{
    Version version = versionOf(must(parseExperiment(text)));
    version.name = name;
    if (ms > 0)
        version.addRun({.device = device,
                        .sizes = {{"N", 64}},
                        .leastMs = ms - 1,
                        .medianMs = ms,
                        .mostMs = ms + 1});
    return version;
}

Experiment withVersions(const std::string& text, std::vector<Version> versions)
{
    Experiment experiment = must(parseExperiment(text));
    experiment.annotations = SharedAnnotations({.versions = std::move(versions)});
    return experiment;
}

VersionRows rowsOfVersions(const std::vector<Version>& versions, const VersionCounting& how = {})
{
    return must(countVersions(listVersions(versions, versions.front().experiment), how));
}

/// The same results, with the loops swapped: now A is read by columns.
const std::string kSwappedTranspose =
    withChange(kSmallTranspose, "B[j][i] = A[i][j]", "B[i][j] = A[j][i]");

} // namespace

class VersionsTest : public QObject {
    Q_OBJECT
private slots:
    void aFileWithoutVersionsGainsNoKey()
    {
        const Experiment experiment = must(parseExperiment(kTiledTranspose));
        QCOMPARE(experimentText(experiment, kTiledTranspose), kTiledTranspose);
        QVERIFY(experimentText(experiment).find("versions") == std::string::npos);
    }

    void everyChangeKeepsTheFilesComments()
    {
        const std::string opened = kSmallTranspose + "# the last word\n";
        std::vector<Version> versions{namedVersion("Plain: #1", kSmallTranspose, 12.5),
                                      namedVersion("2", kTiledTranspose)};
        std::string text = opened;
        const auto save = [&] {
            const Experiment wanted = withVersions(opened, versions);
            text = experimentText(wanted, text);
            return must(parseExperiment(text)) == wanted && text.starts_with(kSmallTranspose) &&
                   text.find("# the last word") != std::string::npos;
        };
        QVERIFY2(save(), text.c_str());
        VERIFY_CONTAINS(QString::fromStdString(text), "    schedule: |\n      tile i j by T\n");
        versions[0].name = "Naive";
        versions[1].addRun({.device = "Other", .leastMs = 1, .medianMs = 1, .mostMs = 1});
        QVERIFY2(save(), text.c_str());
        versions[0].addRun({.threads = 2, .leastMs = 2, .medianMs = 2, .mostMs = 2});
        QVERIFY2(save(), text.c_str());
        std::swap(versions[0], versions[1]);
        QVERIFY2(save(), text.c_str());
        versions.pop_back();
        QVERIFY2(save(), text.c_str());
        versions.clear();
        QVERIFY2(save(), text.c_str());
        QCOMPARE(text, opened);
    }

    void aVersionOutlivesItsMachineFile()
    {
        const Scratch scratch;
        scratch.write("m.yaml", "kind: cpu\nlevels: [{size: 128, line: 16, ways: 2}]\n");
        Version version = versionOf(must(parseExperiment("machine: m.yaml", scratch.path())));
        version.name = "Mine";
        const std::string text = experimentText(withVersions(kSmallTranspose, {version}));
        QCOMPARE(must(parseExperiment(text)).annotations->versions.front(), version);
    }

    void refusesBadVersions()
    {
        const auto errorWith = [](const std::string& tail) {
            return errorOf(parseExperiment(kSmallTranspose + "versions:" + tail));
        };
        VERIFY_CONTAINS(errorWith(" {name: a}"), "must be a list");
        VERIFY_CONTAINS(errorWith(" [{program: x}]"), "name is missing");
        VERIFY_CONTAINS(errorWith(" [{name: a}, {name: a}]"), "Two versions are called a");
        VERIFY_CONTAINS(errorWith(" [{name: a, versions: []}]"), "There is no key versions");
        VERIFY_CONTAINS(errorWith(" [{name: a, runs: [{ms: -1}]}]"), "ms cannot be -1");
    }

    void neverWritesAFileThatCannotBeOpened()
    {
        std::vector<Version> versions;
        Version added = namedVersion(
            "", withChange(kSmallTranspose, "real:\n", "real:\n  machine: {kind: gpu}\n"));
        for (int threads = 1; threads <= 20; ++threads)
            added.addRun({"CPU", {{"N", 1}, {"M", 2}}, threads, true, true, {}, 1, 2, 3, 4});
        while (checkRoomFor(added, versions)) {
            added.name = std::to_string(versions.size());
            versions.push_back(added);
        }
        QVERIFY(parseExperiment(experimentText(withVersions(kSmallTranspose, versions))));
        added.experiment.program.assign(kLargestFileBytes, 'x');
        QVERIFY(!checkRoomFor(added, {}));
        const Scratch scratch;
        VERIFY_CONTAINS(
            errorOf(saveExperiment(withVersions(kSmallTranspose, {added}), scratch.path("a.tile"))),
            "could not be opened again");
    }

    void comparesScheduledAndHandWrittenVersions()
    {
        const VersionRows rows = rowsOfVersions({namedVersion("Plain", kSmallTranspose, 40),
                                                 namedVersion("Swapped", kSwappedTranspose, 80),
                                                 namedVersion("Tiled", kTiledTranspose, 10)});
        const Figure counts = versionCountsFigure(rows, "L1_misses");
        QCOMPARE(counts.series.size(), 1U);
        QCOMPARE(counts.series[0].y, (std::vector<double>{80, 80, 56}));
        QCOMPARE(counts.title.text(), "Tiled cuts L1 misses by 30%");
        QVERIFY(counts.subtitle.text().ends_with("compared with Plain"));
        const Figure times = versionTimesFigure(rows);
        QCOMPARE(times.title.text(), "Tiled runs 4× as fast as Plain");
        QCOMPARE(times.device, "Some CPU");
        VERIFY_CONTAINS(
            QString::fromStdString(csvOf(rows)),
            "Tiled,tile i j by T,measured_ms,10,9,11,measured,\"N = 64, T = 8\",Some CPU,\n");
    }

    void neverComparesUnlikeThings_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("label");
        QTest::newRow("size") << "N: 8" << "N: 4" << "B (not compared: N = 4)";
        QTest::newRow("machine") << "size: 64" << "size: 512" << "B (not compared: on ";
        QTest::newRow("results") << "B[j][i] =" << "B[i][j] ="
                                 << "B (not compared: results may differ)";
    }

    void neverComparesUnlikeThings()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, label);
        const std::string other = withChange(kSmallTranspose, from.toStdString(), to.toStdString());
        const Figure figure = versionCountsFigure(
            rowsOfVersions({namedVersion("A", kSmallTranspose), namedVersion("B", other)}),
            "L1_misses");
        QCOMPARE(figure.title.text(), "These versions cannot be compared");
        VERIFY_CONTAINS(QString::fromStdString(figure.x.categories[1].text()), label);
    }

    void aWrongOrForeignRunIsNeverTheFastest()
    {
        std::vector<Version> versions{namedVersion("Plain", kSmallTranspose, 40),
                                      namedVersion("Swapped", kSwappedTranspose, 2, "Faster CPU"),
                                      namedVersion("Tiled", kTiledTranspose, 41),
                                      namedVersion("Forced", kTiledTranspose + "  unroll ji\n", 2)};
        versions[3].runs[0].verdict = Measurement::Verdict::Wrong;
        const Figure figure = versionTimesFigure(rowsOfVersions(versions));
        QCOMPARE(figure.title.text(), "Tiled runs about as fast as Plain");
        QCOMPARE(figure.x.categories[1].text(), "Swapped (not compared: on Faster CPU)");
        QCOMPARE(figure.x.categories[3].text(), "Forced (not compared: wrong result)");
    }

    void countsAllAtOneSizeOnRequest()
    {
        const VersionRows rows = rowsOfVersions(
            {namedVersion("A", kSmallTranspose),
             namedVersion("B", withChange(withChange(kTiledTranspose, "N: 8", "N: 4"), "size: 64",
                                          "size: 512"))},
            {.common = std::make_shared<const Study>(studyOfText(kSmallTranspose))});
        QCOMPARE(versionCountsFigure(rows, "L1_misses").series[0].y, (std::vector<double>{80, 56}));
    }

    void aVersionWithAnErrorKeepsItsRow()
    {
        const VersionRows rows =
            rowsOfVersions({namedVersion("Broken", withChange(kSmallTranspose, "j++)", "j++")),
                            namedVersion("Plain", kSmallTranspose)});
        QVERIFY(rows[0].isFaulty && !rows[0].remark.empty());
        QVERIFY(rows[1].remark.empty());
        QCOMPARE(versionCountsFigure(rows, "L1_misses").series[0].y, std::vector<double>{80});
    }
};

TILESCOPE_TEST(VersionsTest)
#include "versions_test.moc"
