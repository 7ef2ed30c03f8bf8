#include "core/model/cpu/timing.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

using namespace tilescope;

namespace {

PredictedTime timeOf(const std::string& program, std::int64_t n, const Cpu& cpu = smallDesktop())
{
    const Nest nest = nestOf(program, n);
    return predictTime(nest, cpu, must(estimateCaches(nest, cpu)));
}

constexpr const char* kCopy = "float A[N], B[N];\n#pragma vectorize\n"
                              "for (int i = 0; i < N; i++) B[i] = A[i];";

} // namespace

class TimingTest : public QObject {
    Q_OBJECT
private slots:
    void aSumWaitsForItself()
    {
        // 4 cycles an addition, at 3 GHz.
        const PredictedTime time = timeOf("float A[1000], s;\nfor (int t = 0; t < N; t++)\n"
                                          "  for (int i = 0; i < 1000; i++) s += A[i];",
                                          750'000);
        QVERIFY(std::abs(time.seconds - 1) < 0.01);
        QCOMPARE(time.limit.text(), "arithmetic");
    }

    void aCopyGoesAtTheSpeedOfMemory()
    {
        // A is read; B is read and written back: 12 bytes an element, at 1 byte a cycle.
        Cpu cpu = smallDesktop();
        cpu.dramBytesPerCycle = 1;
        const PredictedTime time = timeOf(kCopy, 250'000'000, cpu);
        QVERIFY(std::abs(time.transferSeconds.back() - 1) < 0.05);
        QCOMPARE(time.limit.text(), "DRAM");
    }

    void nothingWaitsForAPrefetch()
    {
        const std::string program =
            "float A[N][16];\nfor (int i = 0; i < N; i++) prefetch(&A[i][0]);";
        Cpu cpu = smallDesktop();
        cpu.dramBytesPerCycle = 64;
        cpu.dramLatencyCycles = 10'000;
        // A line a cycle, at 3 GHz.
        QVERIFY(std::abs(timeOf(program, 3'000'000, cpu).transferSeconds.back() - 1e-3) < 5e-5);
    }

    void schedulesRankAsTheyDoOnRealMachines()
    {
        const double byColumns = timeOf(matmulText("jki"), 512).seconds;
        const double plain = timeOf(matmulText("ijk"), 512).seconds;
        const double byRows = timeOf(matmulText("ikj"), 512).seconds;
        const double vector = timeOf(matmulText("ikj", 'j', "vectorize"), 512).seconds;
        QVERIFY(byColumns > plain && plain > 2 * byRows && byRows > 1.5 * vector);
    }

    void loopsOverRegistersAreUnrolled()
    {
        const auto tile = [](const std::string& mark) {
            return timeOf("float A[N][8]; register float s[8]; for (int k = 0; k < N; k++)\n" +
                              mark + "\nfor (int j = 0; j < 8; j++) s[j] += A[k][j];",
                          64)
                .coreSeconds;
        };
        QCOMPARE(tile(""), tile("#pragma unroll"));
    }

    void coresShareAParallelLoop()
    {
        Cpu cpu = smallDesktop();
        const std::string program = matmulText("ikj", 'i', "parallel");
        const double alone = timeOf(program, 400, cpu).seconds;
        cpu.cores = 4;
        const double speedup = alone / timeOf(program, 400, cpu).seconds;
        // A little over 4, since each row of B that one core fetches into L2 serves all.
        QVERIFY(3.5 < speedup && speedup < 4.5);
    }

    void everySettingMatters()
    {
        const std::vector<std::function<void(Cpu&)>> slowdowns{
            [](Cpu& cpu) { cpu.clockGhz /= 2; },
            [](Cpu& cpu) { cpu.vectorBytes /= 2; },
            [](Cpu& cpu) { cpu.dramLatencyCycles *= 2; },
            [](Cpu& cpu) { cpu.dramBytesPerCycle /= 2; },
            [](Cpu& cpu) { cpu.levels[0].latencyCycles *= 2; },
            [](Cpu& cpu) { cpu.levels[0].bytesPerCycle /= 4; },
            [](Cpu& cpu) { cpu.levels[0].writesBack = false; },
            [](Cpu& cpu) { cpu.levels[1].latencyCycles *= 2; },
            [](Cpu& cpu) { cpu.levels[1].bytesPerCycle /= 2; },
            [](Cpu& cpu) { cpu.levels[1].sizeBytes /= 8; },
        };
        const std::string program = matmulText("ikj", 'j', "vectorize");
        const double usual = timeOf(program, 128).seconds;
        for (const auto& slowDown : slowdowns) {
            Cpu cpu = smallDesktop();
            slowDown(cpu);
            QVERIFY2(timeOf(program, 128, cpu).seconds > usual,
                     qPrintable(QString::number(&slowDown - slowdowns.data())));
        }
    }
};

TILESCOPE_TEST(TimingTest)
#include "timing_test.moc"
