#include "core/machine/host_gpu.h"
#include "tests/gpu/support.h"

using namespace tilescope;

class OccupancyTest : public QObject {
    Q_OBJECT
private slots:
    void findsTheLimit_data()
    {
        QTest::addColumn<QString>("machine");
        QTest::addColumn<int>("threads");
        QTest::addColumn<int>("registers");
        QTest::addColumn<int>("shared");
        QTest::addColumn<int>("blocks");
        QTest::addColumn<QString>("headline");
        QTest::newRow("full") << "h100" << 256 << 32 << 0 << 8 << "Nothing caps occupancy";
        // 33 round up to 40, so each scheduler holds 16384 / 1280 = 12 warps.
        QTest::newRow("registers")
            << "h100" << 256 << 33 << 0 << 6 << "Registers cap occupancy at 75%";
        // 233472 / (49152 + 1024)
        QTest::newRow("shared") << "h100" << 128 << 16 << 49152 << 4
                                << "Shared memory caps occupancy at 25%";
        QTest::newRow("block slots")
            << "h100" << 32 << 16 << 0 << 32 << "Small blocks cap occupancy at 50%";
        QTest::newRow("a100") << "a100" << 128 << 16 << 49152 << 3
                              << "Shared memory caps occupancy at 19%";
        QTest::newRow("48 warp slots")
            << "rtx4090" << 1024 << 16 << 0 << 1 << "The block size caps occupancy at 67%";
        QTest::newRow("Turing's block slots")
            << "t4" << 32 << 16 << 0 << 16 << "Small blocks cap occupancy at 50%";
        // 13,000 round up to 13,056, and five of those fit in 65,536 as nothing is reserved.
        QTest::newRow("Turing's shared memory")
            << "t4" << 64 << 16 << 13000 << 5 << "Shared memory caps occupancy at 31%";
        QTest::newRow("laptop") << "rtx4060-laptop" << 32 << 16 << 0 << 24
                                << "Small blocks cap occupancy at 50%";
        QTest::newRow("none") << "h100" << 1024 << 65 << 0 << 0 << "Not even one block fits";
    }
    void findsTheLimit()
    {
        QFETCH(QString, machine);
        QFETCH(int, threads);
        QFETCH(int, registers);
        QFETCH(int, shared);
        const Occupancy occupancy = occupancyOf({threads, registers, shared},
                                                *presetMachine(machine.toStdString())->as<Gpu>());
        QTEST(static_cast<int>(occupancy.blocksPerSm()), "blocks");
        QTEST(QString::fromStdString(headlineOf(occupancy).text()), "headline");
    }

    void saysWhyABlockCannotStart()
    {
        const auto why = [](const BlockNeeds& needs) {
            return errorOf(checkLaunchable(needs, {}));
        };
        QCOMPARE(why({1024, 64, 232448}), "");
        QVERIFY(why({1025}).contains("1,025 threads"));
        QVERIFY(why({32, 256}).contains("256 registers"));
        QVERIFY(why({32, 16, 232449}).contains("232,449 bytes"));
        QVERIFY(why({1024, 65}).contains("for lack of registers"));
    }

    void describesALaunch()
    {
        const std::vector<Message> facts = launchFacts(sharedMatmul(32, 8).nest(), Gpu{});
        // 16 blocks of 2 warps, on 132 multiprocessors of 64 slots.
        QCOMPARE(facts.back().text(), "The grid fills 32 of the card's 8,448 warp slots");
        QCOMPARE(facts[0].text(), "4 × 4 blocks, each of 8 × 8 threads (2 warps)");
        QCOMPARE(facts[1].text(), "512 B of shared memory a block");
    }

    void readsACardFromItsAttributes()
    {
        // An A100's answers, by the numbers in cuda.h.
        const std::map<int, int> answers{{1, 1024},    {10, 32},  {16, 108},    {38, 40 << 20},
                                         {39, 2048},   {75, 8},   {81, 167936}, {82, 65536},
                                         {97, 166912}, {106, 32}, {111, 1024}};
        std::vector<int> attributes(112);
        for (const auto& [number, value] : answers)
            attributes[number] = value;
        QVERIFY(gpuFromAttributes(attributes) == *presetMachine("a100")->as<Gpu>());
    }

    void offersTheHostsCardOnlyIfThereIsOne()
    {
        const Result<MachineChoice> choice = chooseMachine("host-gpu");
        QCOMPARE(std::ranges::count(presetNames(), "host-gpu"), choice ? 1 : 0);
        if (!choice) {
            QCOMPARE(choice.error().kind, Diagnostic::Kind::Missing);
            QVERIFY(errorOf(choice).contains("NVIDIA"));
        }
    }
};

TILESCOPE_TEST(OccupancyTest)
#include "occupancy_test.moc"
