#include "core/experiment/examples.h"
#include "tests/cli/support.h"

using namespace tilescope;

class GpuCommandsTest : public QObject {
    Q_OBJECT
private slots:
    void simulatesATranspose()
    {
        // 128 warps read 4 sectors each, and write 32.
        const Scratch scratch;
        const std::string file =
            scratch.write("t.tile", std::string(exampleText("transpose-cuda").value()));
        const QJsonDocument json = typed({"simulate", file, "--json"}).json();
        QCOMPARE(json["global"]["load_sectors"], 512);
        QCOMPARE(json["global"]["arrays"]["B"]["store_sectors"], 4096);
        VERIFY_CONTAINS(typed({"simulate", file}).out, "4,096 statements, 4,608 sectors");
    }

    void namesTheFaultOfAWrittenKernelByTheLinesOfItsFile()
    {
        const Scratch scratch;
        const std::string file = scratch.write("k.tile", R"(machine: h100
program: |
  __global__ void reverse(int* a) {
    int mine = a[threadIdx.x];
    a[31 - threadIdx.x] = mine;
  }
  int A[32];
  reverse<<<1, 32>>>(A);
)");
        const Session checked = typed({"check", file, "--json"});
        QCOMPARE(checked.status, 1);
        QCOMPARE(checked.json()["legal"], false);
        QCOMPARE(checked.json()["fault"]["kind"], "race");
        QCOMPARE(checked.json()["fault"]["element"], "A[31]");
        QCOMPARE(checked.json()["fault"]["lines"], QJsonArray({4, 5}));
        VERIFY_CONTAINS(checked.err, "In line 5, thread 0 of block 0 writes A[31].");

        const QJsonDocument counted = typed({"simulate", file, "--json"}).json();
        QCOMPARE(counted["fault"]["kind"], "race");
        QCOMPARE(counted["lines"][0]["line"], 4);
        QCOMPARE(counted["lines"][0]["sectors_per_request"], 4);
        VERIFY_CONTAINS(typed({"simulate", file}).out, "a kernel that has a fault");
    }

    void saysWhatLimitsOccupancy()
    {
        const QJsonDocument json =
            typed({"occupancy", "--threads", "256", "--registers", "40", "--json"}).json();
        QCOMPARE(json["blocks_per_sm"], 6);
        QCOMPARE(json["limit"], "registers");

        const Session tooMany = typed({"occupancy", "--threads", "2048", "--json"});
        QCOMPARE(tooMany.json()["blocks_per_sm"], 0);
        VERIFY_CONTAINS(tooMany.err, "this GPU allows 1,024");
    }

    void refusesABlockThatMakesNoSense()
    {
        const Session empty = typed({"occupancy", "--threads", "0"});
        QCOMPARE(empty.status, 2);
        VERIFY_CONTAINS(empty.err, "at least 1 thread");
        VERIFY_CONTAINS(typed({"occupancy", "--threads", "32", "--shared=-1"}).err, "negative");
        VERIFY_CONTAINS(typed({"occupancy", "--threads", "32", "-m", "desktop"}).err, "not a GPU");
    }
};

TILESCOPE_TEST(GpuCommandsTest)
#include "gpu_commands_test.moc"
