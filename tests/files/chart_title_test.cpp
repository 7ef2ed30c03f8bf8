#include "core/base/csv.h"
#include "core/experiment/annotations.h"
#include "core/experiment/scores.h"
#include "core/machine/description.h"
#include "core/machine/machine_edit.h"
#include "core/machine/presets.h"
#include "core/search/machine_axes.h"
#include "tests/files/support.h"

using namespace tilescope;

namespace {

Figure barOfLength(double length)
{
    return {.name = "misses",
            .title = msg("Tiling helps"),
            .y = {msg("misses")},
            .series = {{.name = verbatim("A"), .x = {0}, .y = {length}}}};
}

} // namespace

/// What an exported chart says of itself: its title and its machine.
class ChartTitleTest : public QObject {
    Q_OBJECT
private slots:
    void aTitleHoldsOnlyForItsNumbers()
    {
        ChartTitles titles;
        setTitle(titles, barOfLength(56), " 56 misses ", false);
        QCOMPARE(retitled(barOfLength(56), titles).title.text(), "56 misses");
        QCOMPARE(retitled(barOfLength(80), titles).title.text(), "Tiling helps");
        setTitle(titles, barOfLength(80), "Figure 1", true);
        QCOMPARE(titles.size(), 1U);
        QCOMPARE(retitled(barOfLength(3), titles).title.text(), "Figure 1");

        Figure other = barOfLength(3);
        other.y.label = msg("bytes");
        QCOMPARE(retitled(other, titles).title.text(), "Tiling helps");
        setTitle(titles, barOfLength(3), "", false);
        QVERIFY(titles.empty());
    }

    void aTitleHidesNoWarning()
    {
        ChartTitles titles;
        setTitle(titles, barOfLength(1), "So fast", true);
        Figure wrong = barOfLength(1);
        wrong.title = withVerdict(msg("Misses"), Measurement::Verdict::Wrong);
        QCOMPARE(retitled(wrong, titles).title.text(), "So fast (wrong result)");
    }

    void titlesAreSaved()
    {
        Experiment experiment = must(parseExperiment(kSmallTranspose));
        Annotations annotations;
        setTitle(annotations.chartTitles, barOfLength(56), "#1: \"A\", {B} **%2**", false);
        experiment.annotations = SharedAnnotations(annotations);
        const Experiment read = must(parseExperiment(experimentText(experiment, kSmallTranspose)));
        QCOMPARE(retitled(barOfLength(56), read.annotations->chartTitles).title.text(),
                 "#1: \"A\", {B} **%2**");
    }

    void namesEveryMachine()
    {
        Machine machine = presetMachine("toy-cache").value();
        QCOMPARE(describeMachine(machine).text(),
                 "toy-cache (L1: 256 B, fully associative, 16 B lines)");
        machine = must(withKeys(machine, {{"L1.ways", "1"}, {"L1.replace", "fifo"}}));
        machine.name.clear();
        QCOMPARE(describeMachine(machine).text(), "toy-cache with L1.replace=fifo, L1.ways=1 "
                                                  "(L1: 256 B, direct-mapped, 16 B lines, FIFO)");
        machine = must(withKeys(machine, {{"L1.size", "2k"}, {"L1.line", "32"}, {"L1.ways", "2"}}));
        QCOMPARE(identifyMachine(machine).text(),
                 "a custom CPU (L1: 2 KiB, 2-way, 32 B lines, FIFO)");
    }

    void aTableNamesItsMachineInALastColumn()
    {
        QCOMPARE(withMachineColumn("a,b\n1,\"x\ny\"\n", "big, fast"),
                 "a,b,machine\n1,\"x\ny\",\"big, fast\"\n");
        QCOMPARE(withMachineColumn("a,machine\n1,2\n", "other"), "a,machine\n1,2\n");
        Figure figure = barOfLength(2);
        figure.machine = verbatim("toy");
        QCOMPARE(csvOf(figure), "series,x,misses,source,machine\nA,0,2,simulated,toy\n");
    }

    void offersOnlyValidMachinesToSweep()
    {
        for (const std::string& name : presetNames()) {
            const Machine machine = presetMachine(name).value();
            const std::vector<MachineAxis> axes = machineAxesOf(machine);
            QVERIFY(!axes.empty());
            for (const MachineAxis& own : axes)
                QVERIFY2(std::ranges::count(own.axis.values, valueOnAxis(machine, own.axis)) == 1,
                         (name + ": " + own.axis.parameter).c_str());
        }
        // Four lines can be one, two or four ways.
        QCOMPARE(must(parseSweepAxis("L1.ways", studyOfText(kSmallTranspose))).values,
                 (std::vector<std::int64_t>{1, 2, 4}));
    }
};

TILESCOPE_TEST(ChartTitleTest)
#include "chart_title_test.moc"
