#include "core/machine/machine_edit.h"
#include "core/machine/machine_file.h"
#include "core/machine/machine_form.h"
#include "core/machine/presets.h"
#include "core/search/sweep.h"
#include "tests/files/support.h"

using namespace tilescope;

namespace {

Result<Machine> presetWith(const std::string& preset, const std::vector<KeyAssignment>& keys)
{
    return withKeys(presetMachine(preset).value(), keys);
}

} // namespace

class MachineEditTest : public QObject {
    Q_OBJECT
private slots:
    void setsKeysOfEveryKindOfMachine()
    {
        const Machine cpu = must(presetWith("desktop", {{"l2.size", "2 MiB"},
                                                        {"L3.inclusion", "exclusive"},
                                                        {"machine.clock_ghz", "2.5"},
                                                        {"DRAM.latency_cycles", "100"}}));
        QCOMPARE(cpu.as<Cpu>()->levels[1].sizeBytes, 2 << 20);
        QVERIFY(cpu.as<Cpu>()->levels[2].isExclusive);
        QCOMPARE(cpu.as<Cpu>()->clockGhz, 2.5);
        QCOMPARE(cpu.as<Cpu>()->dramLatencyCycles, 100);
        const Machine gpu = must(presetWith("t4", {{"gpu.sms", "2"}}));
        QCOMPARE(gpu.as<Gpu>()->multiprocessors, 2);
        QCOMPARE(gpu.name, "t4 with machine.sms=2");
        const Machine accelerator = must(presetWith(
            "eyeriss", {{"Buffer.fanout.x", "3"}, {"RF.words", ""}, {"RF.fanout", "{y: 2}"}}));
        const std::vector<BufferLevel>& levels = accelerator.as<Accelerator>()->levels;
        QVERIFY(levels[1].fanoutX == 3 && levels[1].fanoutY == 12);
        QVERIFY(!levels[0].words && levels[0].fanoutY == 2);
    }

    void reachesEveryFieldOfTheMachinePage()
    {
        for (const char* preset : {"desktop", "h100", "tpu"}) {
            const Machine machine = presetMachine(preset).value();
            const MachineForm form(machine);
            for (int level = FormField::kOverall; level < form.levelCount(); ++level) {
                const std::string owner = level < 0 ? "machine" : form.text({level, 0});
                for (int at = 0; at < std::ssize(form.settingsOf(level)); ++at) {
                    const std::string name = owner + '.' + form.settingsOf(level)[at].key;
                    QCOMPARE(must(keyValueOf(machine, name)), form.text({level, at}));
                    QVERIFY(must(withKeys(machine, {{name, form.text({level, at})}})).hardware ==
                            machine.hardware);
                }
            }
        }
    }

    void checksTheKeysOnlyTogether()
    {
        QVERIFY(!presetWith("toy-cache", {{"L1.ways", "3"}}));
        QVERIFY(presetWith("toy-cache", {{"L1.ways", "3"}, {"L1.size", "96"}}));
    }

    void onlyFullWaysFollowTheSize()
    {
        const auto waysAfter = [](const Machine& machine) {
            return must(withKeys(machine, {{"L1.size", "1k"}})).as<Cpu>()->levels[0].ways;
        };
        QCOMPARE(waysAfter(must(presetWith("toy-cache", {}))), 64);
        QCOMPARE(waysAfter(must(presetWith("toy-cache", {{"L1.ways", "16"}}))), 16);
    }

    void explainsMistakes_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("words");
        QTest::newRow("key") << "L1.way=2" << "L1 has no key way. Did you mean ways?";
        QTest::newRow("level") << "LL3.ways=2" << "no level LL3. Did you mean L3?";
        QTest::newRow("not a level's") << "L1.cores=2" << "Did you mean machine.cores?";
        QTest::newRow("value") << "L1.replace=plur" << "Did you mean plru?";
        QTest::newRow("missing") << "L1.size=" << "size is missing";
        QTest::newRow("not YAML") << "L1.size=[" << "With L1.size=[:";
        QTest::newRow("tree") << "L1.size=48k L1.ways=12 L1.replace=plru" << "Try 8 or 16 ways.";
        QTest::newRow("first") << "L1.inclusion=exclusive" << "has no level inside it";
        QTest::newRow("lines") << "L2.inclusion=exclusive L2.line=128" << "lines of 64 bytes";
        QTest::newRow("prefetch") << "L2.inclusion=exclusive L2.prefetch=stride"
                                  << "cannot prefetch";
    }

    void explainsMistakes()
    {
        QFETCH(QString, keys);
        QFETCH(QString, words);
        std::vector<KeyAssignment> assignments;
        for (const QString& key : keys.split(' '))
            assignments.push_back(
                {key.section('=', 0, 0).toStdString(), key.section('=', 1).toStdString()});
        VERIFY_CONTAINS(errorOf(presetWith("desktop", assignments)), words);
    }

    void aGpuHasNoLevels()
    {
        VERIFY_CONTAINS(errorOf(presetWith("t4", {{"L1.ways", "2"}})), "as in machine.sms");
    }

    void removingALevelLeavesAValidMachine()
    {
        const Machine machine = must(presetWith("desktop", {{"L2.inclusion", "exclusive"}}));
        QVERIFY(parseMachine(machineText(withoutLevel(machine, 0))));
    }

    void sweepsOverSizesAndWords()
    {
        const Study study = studyOfText(kSmallTranspose);
        const auto axis = [&](const char* text) { return must(parseSweepAxis(text, study)); };
        QCOMPARE(axis("L1.size=1k..4kx2").values, (std::vector<std::int64_t>{1024, 2048, 4096}));
        QCOMPARE(axis("L1.line").values, (std::vector<std::int64_t>{2, 4, 8, 16, 32, 64, 128}));
        VERIFY_CONTAINS(errorOf(parseSweepAxis("L1.replace", study)), "no usual values");
        VERIFY_CONTAINS(errorOf(parseSweepAxis("L1.sise", study)), "Did you mean size?");
        VERIFY_CONTAINS(errorOf(parseSweepAxis("cores", study)), "Did you mean machine.cores?");

        const Sweep sweep =
            must(runSweep(study.experiment, {axis("L1.size=64,512"), axis("L1.ways=3,full")},
                          predictedCost(Effort::Exact)));
        QVERIFY(sweep.points[0].problem && sweep.points[2].problem);
        QCOMPARE(sweep.points[1].score("L1_misses")->value, 16 + 64);
        QCOMPARE(sweep.points[3].score("L1_misses")->value, 16 + 16);
        QCOMPARE(sweep.textOf(sweep.points[3].values), "L1.size = 512, L1.ways = full");
    }
};

TILESCOPE_TEST(MachineEditTest)
#include "machine_edit_test.moc"
