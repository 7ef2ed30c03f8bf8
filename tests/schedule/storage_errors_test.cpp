#include "core/base/text.h"
#include "tests/schedule/storage_support.h"

using namespace tilescope;

namespace {

using Verdict = StepOutcome::Verdict;

constexpr const char* kMatmul = "int A[64][64], B[64][64], C[64][64], U[4], s;"
                                "for (i = 0; i < 64; i++) for (j = 0; j < 64; j++)"
                                "for (k = 0; k < 64; k++) C[i][j] += A[i][k] * B[k][j];";

void row(const char* says, const std::string& schedule, Verdict verdict,
         const std::string& program = kMatmul)
{
    QTest::newRow(says) << QString::fromStdString(program) << QString::fromStdString(schedule)
                        << static_cast<int>(verdict);
}

void invalid(const char* says, const std::string& schedule, const std::string& program = kMatmul)
{
    row(says, schedule, Verdict::Invalid, program);
}

void refused(const char* says, const std::string& schedule, const std::string& program = kMatmul)
{
    row(says, schedule, Verdict::Refused, program);
}

void addColumns()
{
    QTest::addColumn<QString>("program");
    QTest::addColumn<QString>("schedule");
    QTest::addColumn<int>("verdict");
}

/// A row is named after words of the message that it provokes.
void checkRow(const Machine& machine)
{
    QFETCH(QString, program);
    QFETCH(QString, schedule);
    const Staged staged(program.toStdString(), schedule.toStdString(), machine);
    QVERIFY2(staged.problem().contains(QTest::currentDataTag()), qPrintable(staged.problem()));
    QTEST(static_cast<int>(staged.scheduled.firstSkipped()->verdict), "verdict");
    QVERIFY(staged.scheduled.firstSkipped()->problem->span.line > 0);
}

} // namespace

class StorageErrorsTest : public QObject {
    Q_OBJECT

private slots:
    void onACpu_data()
    {
        addColumns();
        invalid("s lives in registers", "pad s 1");
        invalid("A has no dimension 2", "layout A 2 0");
        invalid("Dimension 0 is named twice", "layout A 0 0");
        invalid("A has 2 dimensions", "layout A 1");
        invalid("must be a multiple of 4", "place A 2");
        invalid("B overlaps A there", "place A 0\nplace B 64");
        invalid("B belongs to the program", "panel B 1 by 8");
        invalid("named twice", "stage A A at i");
        invalid("Nothing inside i uses U", "stage U at i");
        invalid("U is not used here", "stage U at root");
        invalid("A_tile is declared further in", "stage A at j\nstage A_tile at i");
        invalid("Did you mean register?", "stage A at i in registers");
        invalid("The levels are memory, shared, register", "stage A at i in L1");
        invalid("no loop here is bound to blocks", "stage A at i in shared");
        refused("A_reg would need 160,000 bytes of registers", "stage A at root in register",
                "int A[200][200]; for (i = 0; i < 200; i++) A[i][i] = 1;");
        invalid("s has no rows", "fold s 2");
        refused("may read a value that A starts with", "fold A 2");
        invalid("Z is neither a statement nor an array", "atomic Z");
        invalid("S1 is not a reduction", "atomic S1",
                "int a[4]; for (i = 0; i < 4; i++) a[i] /= 2;");
        refused("S1 needs the whole of A", "partial A over k");
        invalid("a loop that lies around j", "partial C over j at k");
        invalid("A has no buffer", "double_buffer A");
        invalid("does not exist one iteration earlier",
                "stage A at j\nstage A at j in register\ndouble_buffer A_reg");
        invalid("can be prefetched, and C_reg is none",
                "stage C at j in register\nprefetch C at k");

        const std::string histogram =
            "int d[8], h[4]; for (i = 0; i < 8; i++) h[abs(d[i]) % 4] += 1;";
        invalid("Data picks the elements of h_tile", "stage h at root\npanel h_tile 0 by 2",
                histogram);
        refused("Data picks the rows of h", "fold h 2", histogram);
        refused("would be loaded before store_a at io = 0, a0 = 4 writes a[4]",
                "split i 4 io ii\nstage a at io\ndouble_buffer a",
                "int a[13]; for (i = 1; i < 13; i++) a[i] += a[i - 1];");
    }
    void onACpu() { checkRow({"cpu", Cpu{}}); }

    void inAPipeline_data()
    {
        addColumns();
        const auto pipeline = [](const std::string& produce, const std::string& consume) {
            return "int a[9], t[9], o[9], m[9][9], u; for (n = 0; n < 2; n++) {"
                   "for (y = 1; y < 9; y++) " +
                   produce + " for (v = 1; v < 8; v++) " + consume + " }";
        };
        const std::string copy = "t[y] = a[y];";
        const std::string blur = "o[v] = t[v] + t[v + 1];";
        invalid("Nothing inside v uses a", "compute_at a v", pipeline(copy, blur));
        invalid("Nothing computes a", "compute_at a y", pipeline(copy, blur));
        invalid("S2 uses it otherwise", "compute_at t v", pipeline(copy, "t[v] += 1;"));
        invalid("S1 also writes u", "compute_at t v", pipeline("{ u = a[y]; t[y] = u; }", blur));
        invalid("S1 does not compute each element of t by itself", "compute_at t v",
                pipeline("t[y] = t[y - 1];", blur));
        refused("S1 at n = 0, y = 1 leaves t[1] for", "compute_at t v",
                pipeline("t[y] += a[y];", blur));
        refused("would read a[2] only after S2 at n = 0, v = 1", "compute_at t v",
                pipeline(copy, "a[v + 1] = t[v] + t[v + 1];"));
        refused("A window holds only what is computed", "slide t along v",
                pipeline(copy, "o[v] = t[v - 1] + t[v];"));
        invalid("does not move steadily", "slide m along v",
                pipeline("m[y][y] = y;", "o[v] = m[v][v];"));
    }
    void inAPipeline() { checkRow({"cpu", Cpu{}}); }

    void onAGpu_data()
    {
        addColumns();
        invalid("no axis lane.x", "bind i lane.x");
        refused("4096 threads (64 x 64 x 1), and this GPU allows 1024",
                "bind i thread.y\nbind j thread.x");
        refused("need 64 lanes, and a warp has 32",
                "split i 2 io ii\nbind ii warp.x\nbind j thread.x");
        const std::string wide =
            "int a[70000], o[2]; for (b = 0; b < 2; b++) for (i = 0; i < 70000; i++) o[b] = a[i];";
        const std::string fill = "int a[70000]; for (i = 0; i < 70000; i++) a[i] = 1;";
        refused("70000 blocks on block.y, and a GPU allows 65535", "bind i block.y", fill);
        refused("128 threads along z", "split i 128 io ii\nbind ii thread.z", fill);
        refused("280000 bytes of shared memory, and this GPU allows 232448",
                "bind b block.x\nstage a at b in shared", wide);
        refused("The host cannot test this condition", "bind i block.x",
                "int a[4]; if (a[0] > 0) for (i = 1; i < 4; i++) a[i] = 1;");

        const std::string bound = "bind i block.x\nbind j thread.x\n";
        invalid("A kernel has no memory of its own", bound + "stage A at i in memory");
        invalid("last only as long as one block", bound + "stage A at root in shared");
        invalid("each runs this loop by itself", bound + "stage A at k in shared");
        invalid("There is no barrier 1: the nest has 0", bound + "drop_barrier 1");
        refused("are no longer those that use it", bound + "stage C at i in register\nreverse j");
        refused("Bind the loops first",
                "bind i block.x\nstage C at i in register\nbind j thread.x");

        const auto phases = [](const std::string& start, const std::string& second) {
            return "int a[4][8], o[4][8]; for (b = 0; b < 4; b++) { " + start +
                   " for (t = 0; t < 8; t++) s[b][t] = t; " + second + " }";
        };
        const std::string mirror = "for (u = 0; u < 8; u++) o[b][u] = s[b][7 - u];";
        const std::string threads = "bind b block.x\nbind t thread.x\nbind u thread.x\n";
        refused("Declare it __shared__", threads, phases("int s[4][8];", mirror));
        refused("must be declared inside all block loops", "bind t thread.x",
                phases("__shared__ int s[4][8];", mirror));
        refused("cannot see the first one's registers", threads + "stage s at b in register",
                "int s[4][8];" + phases("", mirror));
        invalid("under different thread loops",
                "bind b block.x\nbind t thread.x\nstage s at b in register",
                "int s[4][8];" + phases("", mirror));
        refused("blocks cannot wait for each other", "bind b block.y\nbind t block.x",
                "int s[4][8];" + phases("", mirror));
        refused(
            "Not every thread would reach one there",
            "split b 3 bo bi\nbind bo block.x\nbind bi thread.y\nbind t thread.x\nbind u thread.x",
            "int s[4][8];" + phases("", mirror));
        refused("would never reach a barrier", "bind t thread.x",
                "int a[8]; for (t = 0; t < 8; t++) if (t < 4) { a[t] = 1; __syncthreads(); }");
    }
    void onAGpu() { checkRow(anyGpu()); }

    void onAnAccelerator_data()
    {
        addColumns();
        refused("i has 64 iterations, and Buffer.x fans out to only 14", "bind i pe.x");
        refused("ii x ji has 16 iterations", "tile i j by 4 4\nbind ii pe.x\nbind ji Buffer.x");
        invalid("Its axes are Buffer.x, Buffer.y, pe.x, pe.y", "bind i thread.x");
        invalid("several levels to stage in", "stage A at i");
        invalid("A is already staged in RF", "stage A at i in RF\nstage A at k in RF");
        invalid("This step is for a CPU or a GPU", "double_buffer A");
    }
    void onAnAccelerator()
    {
        checkRow({"array", Accelerator{.levels = {{.name = "RF"},
                                                  {.name = "Buffer", .fanoutX = 14},
                                                  {.name = "DRAM"}}}});
    }

    void refusalsComeWithCheckedRepairs_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("schedule");
        QTest::addColumn<QString>("repair");
        const char* sum = "int a[2000], s; for (i = 0; i < 2000; i++) s += a[i];";
        QTest::newRow("atomic") << sum << "bind i block.x" << "atomic S1; bind i block.x";
        QTest::newRow("too many threads")
            << "int a[2000]; for (i = 0; i < 2000; i++) a[i] = i;" << "bind i thread.x"
            << "split i 256 io ii; bind ii thread.x; bind io block.x";
        QTest::newRow("too few rows") << "int t[20], o[20]; for (y = 0; y < 20; y++) { t[y] = y; "
                                         "if (y > 3) o[y] = t[y - 4]; }"
                                      << "fold t 2" << "fold t 5";
    }

    void refusalsComeWithCheckedRepairs()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        QFETCH(QString, repair);
        const Nest nest = Staged(program.toStdString(), "").original;
        const Scheduled scheduled = must(applySchedule(nest, schedule.toStdString(), {}, {}));
        QStringList offered;
        for (const Repair& each : scheduled.steps.back().repairs)
            offered << QString::fromStdString(joined(each.steps, "; "));
        QVERIFY2(offered.contains(repair), qPrintable(offered.join('\n')));
    }

    void warnsOfSpills()
    {
        const Staged staged(kMatmul, "stage B at root in register");
        QVERIFY(staged.scheduled.steps[0].notes.back().text().starts_with("That is 16,384 bytes"));
    }

    void oneMultiplierHasNoAxes()
    {
        const Staged staged(kMatmul, "bind i pe.x",
                            {"one", Accelerator{.levels = {{.name = "DRAM"}}}});
        QVERIFY(staged.problem().contains("nothing to bind to"));
    }
};

TILESCOPE_TEST(StorageErrorsTest)
#include "storage_errors_test.moc"
