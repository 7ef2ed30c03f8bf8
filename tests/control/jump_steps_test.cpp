#include "core/ir/walk.h"
#include "core/model/accelerator/perfect_nest.h"
#include "core/schedule/schedule.h"
#include "core/schedule/space/space.h"
#include "tests/control/support.h"

using namespace tilescope;

namespace {

const char* const kSparse = R"(
    int start[9], column[8]; float x[8], y[8];
    for (int r = 0; r < 8; r++)
      for (int e = start[r]; e < start[r + 1]; e++)
        y[r] += x[column[e]];)";

const char* const kSolver = R"(
    float y[6][6], T[6][6];
    while (y[0][0] < 50) {
      for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++)
          T[i][j] = y[j][i] + 1;
      for (int p = 0; p < 6; p++)
        for (int q = 0; q < 6; q++)
          y[p][q] = T[p][q] * 2;
    })";

const char* const kSearch = R"(
    int A[8], y[8];
    for (int i = 0; i < 8; i++) { if (A[i] == 5) break; y[i] = 0; })";

/// Only the test of the `while` loop reads what another iteration writes.
const char* const kRacingTest = R"(
    int y[9];
    for (int i = 0; i < 8; i++) { int n = 0; while (n < y[i + 1]) n++; y[i] = n; })";

const char* const kJumpBetween = R"(
    int A[8], y[8];
    for (int t = 0; t < 2; t++) {
      for (int i = 0; i < 8; i++) A[i] += 1;
      if (A[t] > 2) break;
      for (int j = 0; j < 8; j++) y[j] += A[j];
    })";

const char* const kRecursion = R"(
    int y[8];
    void twice(int n) { for (int i = 0; i < 2; i++) if (n > 0) twice(n - 1); y[n] += 1; }
    void kernel(void) { twice(y[2]); })";

const char* const kLaunch = R"(
    __global__ void fill(float* x) { for (int k = 0; k < 4; k++) x[4 * threadIdx.x + k] = 0; }
    float y[128];
    fill<<<1, 32>>>(y);)";

Scheduled scheduledOnCpu(const Nest& nest, const std::string& schedule)
{
    return must(applySchedule(nest, schedule, {}, {"cpu", tinyCpu()}));
}

} // namespace

class JumpStepsTest : public QObject {
    Q_OBJECT
private slots:
    void appliesStepsThatMoveNoJump_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("schedule");
        QTest::newRow("rows in parallel")
            << kSparse << "split r 3; parallel ro; unroll ri; pad x 4";
        QTest::newRow("tiles in a while loop")
            << kSolver << "tile i j by 4; reorder q p; layout T 1 0";
        QTest::newRow("buffer in a while loop") << kSolver << "stage y at i; vectorize q";
        QTest::newRow("split with a break") << kSearch << "split i 3";
    }

    void appliesStepsThatMoveNoJump()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        const Nest nest = checkedNest(program.toStdString());
        const Scheduled scheduled = scheduledOnCpu(nest, schedule.toStdString());
        for (const StepOutcome& step : scheduled.steps)
            QVERIFY2(!step.problem, step.problem ? step.problem->text().c_str() : "");
        QCOMPARE(resultIn(*scheduled.nest, "y"), resultIn(nest, "y"));
    }

    void refusesEvenWhenForced_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("reason");
        QTest::newRow("break") << kSearch << "reverse i" << "has a jump such as break";
        QTest::newRow("parallel with a break") << kSearch << "parallel i" << "may end the loop";
        QTest::newRow("lanes") << kSparse << "vectorize r" << "cannot run in lockstep";
        QTest::newRow("open loop inside") << kSparse << "stage x at r" << "only a run can tell";
        QTest::newRow("open loop itself") << kSparse << "split e 2" << "Only a run can tell";
        QTest::newRow("whole run") << kSolver << "stage y at root" << "cannot be proved safe";
        QTest::newRow("kernel in a while loop")
            << kSolver << "bind i thread.x" << "Write the kernel in CUDA";
        QTest::newRow("across a break") << kJumpBetween << "fuse i j" << "cannot be proved safe";
        QTest::newRow("array read by a test")
            << kJumpBetween << "fold A 2" << "cannot be proved safe";
        QTest::newRow("recursion") << kRecursion << "reverse i" << "a recursive call";
        QTest::newRow("assert")
            << "int y[4]; for (int i = 0; i < 4; i++) { assert(y[i]); y[i] = 0; }"
            << "fission i" << "another way to stop";
        QTest::newRow("written kernel") << kLaunch << "unroll k" << "runs as it is written";
    }

    void refusesEvenWhenForced()
    {
        QFETCH(QString, program);
        QFETCH(QString, step);
        QFETCH(QString, reason);
        const Nest nest = checkedNest(program.toStdString());
        for (const std::string prefix : {"", "force "}) {
            const StepOutcome outcome = scheduledOnCpu(nest, prefix + step.toStdString()).steps[0];
            QVERIFY(outcome.problem);
            const std::string problem = outcome.problem->text();
            QVERIFY2(problem.find(reason.toStdString()) != std::string::npos, problem.c_str());
            QCOMPARE(outcome.verdict, StepOutcome::Verdict::Refused);
        }
    }

    void findsARaceInTheTestOfALoop()
    {
        const StepOutcome outcome = scheduledOnCpu(checkedNest(kRacingTest), "parallel i").steps[0];
        QCOMPARE(outcome.verdict, StepOutcome::Verdict::Refused);
        QCOMPARE(outcome.witness.value().array, "y");
    }

    void enumeratesSubscriptsThatNoDataDecides()
    {
        const auto isProved = [](const std::string& column) {
            const Nest nest =
                checkedNest("int D[32]; float S[4][32];\n"
                            "for (int t = 0; t < 32; t++) for (int m = 0; m < 4; m++) S[m][" +
                            column + "] = 1;");
            return must(applySchedule(nest, "bind t thread.x", {}, {"cpu", tinyCpu()}))
                       .firstSkipped() == nullptr;
        };
        QVERIFY(isProved("t ^ m"));
        QVERIFY(!isProved("t | m"));
        QVERIFY(!isProved("t ^ (D[t] > 7)"));
    }

    void drawsOnlyCountedLoops()
    {
        const auto spaceOf = [](const char* program) {
            const Nest nest = checkedNest(program);
            return iterationSpaceOf(nest, scheduledOnCpu(nest, ""), {}, {"cpu", tinyCpu()}, {});
        };
        const IterationSpace solver = must(spaceOf(kSolver));
        QCOMPARE(solver.allLoops, (std::vector<std::string>{"i", "j", "p", "q"}));
        QCOMPARE(solver.sliceSize, 36);
        QCOMPARE(must(spaceOf(kSparse)).loops, std::vector<std::string>{"r"});
        QVERIFY(
            errorOf(spaceOf("int A[2]; while (A[0] < 9) A[0]++;")).contains("Only a run can tell"));
        QVERIFY(errorOf(spaceOf(kLaunch)).contains("no order of iterations"));
    }

    void isNoProgramForAnAccelerator()
    {
        const Nest nest = checkedNest(kSearch);
        QVERIFY(errorOf(PerfectNest::of(nest)).contains("needs plain counted loops"));
    }
};

TILESCOPE_TEST(JumpStepsTest)
#include "jump_steps_test.moc"
