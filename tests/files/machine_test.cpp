#include "core/machine/machine_file.h"
#include "core/machine/presets.h"
#include "tests/files/support.h"

using namespace tilescope;

class MachineFileTest : public QObject {
    Q_OBJECT
private slots:
    void readsACpu()
    {
        const Machine machine = must(parseMachine(R"(kind: cpu
cores: 4
clock_ghz: 2.5
levels:
  - {name: D1, size: 32 KiB, line: 64, ways: 8, replace: FIFO, write: through, private: yes,
     write_allocate: false, prefetch: next_line, latency_cycles: 5}
  - {size: 1MB, line: 128, ways: full}
)"));
        const Cpu& cpu = *machine.as<Cpu>();
        QCOMPARE(cpu.cores, 4);
        QCOMPARE(cpu.clockGhz, 2.5);
        const CacheLevel first{"D1",
                               32768,
                               64,
                               8,
                               CacheLevel::Replacement::Fifo,
                               false,
                               false,
                               CacheLevel::Prefetcher::NextLine,
                               true,
                               5,
                               64};
        QCOMPARE(cpu.levels[0], first);
        QCOMPARE(cpu.levels[1].name, "L2");
        QCOMPARE(cpu.levels[1].ways, 8192);
        QCOMPARE(must(parseMachine(machineText(machine))), machine);
    }

    void readsAnAccelerator()
    {
        const Machine machine = must(parseMachine(R"(kind: accelerator
levels:
  - {name: RF, words: 256, energy_pj: 1}
  - {name: Buffer, words: 55296, energy_pj: 6, fanout: {x: 14, y: 12}, network: {y: unicast}}
  - {name: DRAM, energy_pj: 200}
)"));
        const std::vector<BufferLevel>& levels = machine.as<Accelerator>()->levels;
        QCOMPARE(levels[0].words, 256);
        QCOMPARE(levels[1].fanoutX * levels[1].fanoutY, 168);
        QCOMPARE(levels[1].networkY.delivery, NetworkAxis::Delivery::Unicast);
        QVERIFY(!levels[2].words);
        QCOMPARE(levels[2].energyPj, 200);
        QCOMPARE(must(parseMachine(machineText(machine))), machine);
    }

    void writesOnlyWhatIsNotTheDefault()
    {
        const std::string text = "kind: gpu\nbanks: 16\nl2: 4 MiB\n";
        QCOMPARE(machineText(must(parseMachine(text + "sector: 32\n"))), text);
    }

    void everyPresetSurvivesWritingAndReading()
    {
        for (const std::string& name : presetNames()) {
            const Machine machine = presetMachine(name).value();
            QVERIFY2(must(parseMachine(machineText(machine))) == machine, name.c_str());
        }
        QCOMPARE(presetMachine("H100")->name, "h100");
        QVERIFY(!hostMachine().as<Cpu>()->levels.empty());
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* name, const QString& text, const QString& error) {
            QTest::newRow(name) << text << error;
        };
        const auto cache = [](const QString& keys) {
            return "kind: cpu\nlevels:\n  - {" + keys + "}";
        };
        row("no kind", "levels: []", "1:1: The machine does not say its kind.");
        row("empty kind", "kind:\nlevels: []", "The machine does not say its kind.");
        row("unknown kind", "kind: fpga", "1:7: kind cannot be fpga.");
        row("no levels", "kind: cpu", "levels is missing.");
        row("empty levels", "kind: cpu\nlevels: []",
            "2:9: levels must be a list of 1 to 16 levels.");
        row("no ways", cache("size: 1k, line: 64"), "3:5: ways is missing.");
        row("misspelt", cache("size: 1k, lines: 64, ways: 1"), "Did you mean line?");
        row("no size", cache("size: big, line: 64, ways: 1"),
            "3:12: size must be a size, not big.");
        row("huge", cache("size: 1 TiB, line: 64, ways: 1"), "size cannot be 1 TiB.");
        row("no ways at all", cache("size: 1k, line: 64, ways: 0"), "ways cannot be 0.");
        row("odd line", cache("size: 96, line: 48, ways: 1"),
            "The line of L1 is 48 bytes, which is not a power of two. Try 32 or 64.");
        row("broken set", cache("size: 1000, line: 64, ways: 2"),
            "3:12: The size of L1, 1000 bytes, is not a multiple of line x ways = 64 x 2 = 128. "
            "Try a size of 1024.");
        row("too many lines", cache("size: 1 GiB, line: 4, ways: 1"), "L1 has 268,435,456 lines");
        row("flag", cache("size: 1k, line: 64, ways: 1, private: maybe"),
            "private cannot be maybe.");
        row("unit", "kind: cpu\nclock_ghz: 3 GHz", "2:12: clock_ghz must be a number, not 3 GHz.");
        row("not a number", "kind: cpu\nclock_ghz: nan", "clock_ghz cannot be nan.");
        row("namesakes", "kind: accelerator\nlevels: [{name: RF}, {name: rf}]",
            "2:22: Two levels are named rf.");
        row("two words", "kind: accelerator\nlevels: [{name: Global buffer}]",
            "A schedule could not name the level Global buffer.");
    }

    void namesWhatIsWrong()
    {
        QFETCH(QString, text);
        QFETCH(QString, error);
        VERIFY_CONTAINS(placedErrorOf(parseMachine(text.toStdString())), error);
    }

    void holdsAnEditedMachineToTheSameRules()
    {
        Machine machine = presetMachine("desktop").value();
        QVERIFY(readMachine(writeMachine(machine)));
        std::get<Cpu>(machine.hardware).levels[1].ways = 3;
        VERIFY_CONTAINS(errorOf(readMachine(writeMachine(machine))), "The size of L2");
    }
};

TILESCOPE_TEST(MachineFileTest)
#include "machine_test.moc"
