#include "core/analysis/input_ranges.h"
#include "core/analysis/work.h"
#include "core/ir/printer.h"
#include "core/ir/rewriting.h"
#include "core/model/cpu/counts.h"
#include "tests/control/support.h"

using namespace tilescope;

namespace {

const char* const kPrintedJumps = R"c(int A[8], n;
for (;;) {
  if (A[0] > 20)
    break;
  for (int i = 0; i < 8; i++) {
    if (A[i] == 6)
      goto done;
    A[0] += 2;
  }
}
done:;
void part(void) {
  if (A[1] > 9)
    return;
  A[1] += 3;
  for (int j = 0; j < 2; j++)
    part();
  n += 1;
}
part();
if (A[2] == 0)
  abort();
)c";

const char* const kWrittenKernel = R"c(
__global__ void add(const float4* x, float* sum, int* count, int n) {
  extern __shared__ float part[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float4 v = x[i];
  part[threadIdx.x] = v.x + v.w;
  __syncwarp();
  int place = atomicAdd(count, 1);
  sum[place] = part[threadIdx.x] + __shfl_down_sync(0xffffffff, threadIdx.x, 1);
}
float4 X[60]; float S[64]; int Count[1];
add<<<2, 32, 128>>>(X, S, Count, 60);
)c";

} // namespace

class JumpsTest : public QObject {
    Q_OBJECT
private slots:
    void givesEachCallItsOwnLocals()
    {
        const Nest nest = checkedNest(R"(
            int R[1];
            int paths(int n) {
              int own[2];
              own[0] = n;
              if (n < 2) return 1;
              int sum = 0;
              for (int step = 1; step <= 2; step++) sum += paths(own[0] - step);
              return sum;
            }
            void kernel(void) { R[0] = paths(R[0] + 9); })");
        QCOMPARE(resultIn(nest, "R"), std::vector<double>{89});
    }

    void leavesAllCallsInsideALoop()
    {
        // No C function can do this, so the `return` is made to leave the loop around the function.
        Nest nest = checkedNest(R"(
            int A[4];
            void down(int n) { A[0] += 1; if (n > 0) down(n - 1); else abort(); A[1] += 1; }
            void kernel(void) { for (int i = 0; i < 3; i++) down(A[2]); A[3] = 0; })");
        LoopId outer = 0;
        forEach<Loop>(nest.body,
                      [&](const Loop& loop) { outer = loop.name == "i" ? loop.id : outer; });
        forEach<Jump>(nest.body, [&](Jump& jump) {
            if (jump.kind == Jump::Kind::Abort)
                jump = {Jump::Kind::Leave, outer};
        });
        QCOMPARE(resultIn(nest, "A"), (std::vector<double>{5, 2, 3, 0}));
        QCOMPARE(must(countCaches(nest, tinyCpu(), {.inputs = kRamp})).accesses, 1 + 4 * 2 + 1);
    }

    void stopsAtItsLimits_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("message");
        QTest::addColumn<int>("line");
        QTest::newRow("forgotten increment")
            << "int A[4], s;\nint i = A[0];\nwhile (i < A[3])\n s += A[i];" << "is an endless loop"
            << 3;
        QTest::newRow("no base case") << "int A[4];\nvoid f(int n) {\n A[0] = n;\n if (A[1] > 0) "
                                         "f(n + 1);\n A[2] = n;\n}\nvoid g(void) { f(A[0]); }"
                                      << "limit of 10,000 nested calls" << 4;
        QTest::newRow("failed assert")
            << "int A[4];\nfor (int i = 0; i < 4; i++)\n assert(A[i] < 4);"
            << "The program stops here" << 3;
        QTest::newRow("past the end") << "int A[4];\nint i = 0;\nwhile (A[i] > 0)\n i++;"
                                      << "Subscript 1 of A is 4, outside 0 to 3." << 3;
        QTest::newRow("division") << "int A[4];\nint i = 3;\nwhile (A[0] / i >= 0)\n i--;"
                                  << "This divides an integer by zero." << 3;
    }

    void stopsAtItsLimits()
    {
        QFETCH(QString, program);
        QFETCH(QString, message);
        QFETCH(int, line);
        const Nest nest = checkedNest(program.toStdString());
        const Result<void> interpreted = Interpreter(nest, {.inputs = kRamp}).runToEnd();
        QVERIFY2(errorOf(interpreted).contains(message), qPrintable(errorOf(interpreted)));
        QCOMPARE(interpreted.error().span.line, line);
        QCOMPARE(errorOf(countCaches(nest, tinyCpu(), {.inputs = kRamp})), errorOf(interpreted));
    }

    void refusesToRunALaunchThreadByThread()
    {
        const Nest nest = checkedNest(kWrittenKernel);
        QVERIFY(errorOf(Interpreter(nest).runToEnd()).contains("one thread at a time"));
    }

    void printsWhatItReadsBack_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QStringList>("parts");
        QTest::newRow("jumps") << kPrintedJumps
                               << QStringList{"for (;;) {", "break;", "goto ", "(void) {",
                                              "abort();"};
        QTest::newRow("launch") << kWrittenKernel
                                << QStringList{"launch(\"add\", 128)", "return;",
                                               "request(4)",           "request(0)",
                                               "atomic old_value",     "__syncwarp();",
                                               "alignas(16)"};
    }

    void printsWhatItReadsBack()
    {
        QFETCH(QString, program);
        QFETCH(QStringList, parts);
        const std::string printed = printNest(checkedNest(program.toStdString())).text;
        for (const QString& part : parts)
            QVERIFY2(QString::fromStdString(printed).contains(part),
                     qPrintable(part + "\n" + printed.c_str()));
        QCOMPARE(QString::fromStdString(printNest(checkedNest(printed)).text),
                 QString::fromStdString(printed));
    }

    void namesAnOpenLoopApartFromItsCounter()
    {
        const Nest nest = checkedNest("int A[8];\nfor (int e = A[0]; e < A[3]; e++) A[e] = 0;");
        const Printer printer(nest);
        forEach<Loop>(nest.body, [&](const Loop& loop) {
            QVERIFY(printer.loopName(loop.id) != printer.arrayName(nest.findArray("e").value()));
        });
    }

    void callsNoSubscriptOutOfBoundsThatAJumpMaySkip()
    {
        const Nest nest =
            checkedNest("int A[6], B[10];\n"
                        "for (int i = 0; i < 10; i++) { B[i] = A[i]; if (B[i] == 5) break; }");
        forEachExpr(nest.body, [&](const Expr& expr) {
            if (expr.kind == Expr::Kind::Reference)
                QCOMPARE(expr.provedInBounds, nest.arrays[expr.array].name == "B");
        });
        QCOMPARE(resultIn(nest, "B"), (std::vector<double>{1, 2, 3, 4, 5, 6, 7, 1, 2, 3}));
    }

    void findsASubscriptOutOfBoundsAfterALoopWithJumps()
    {
        const Result<Nest> nest = checkBounds(
            must(parseProgram(
                     "int A[6];\nwhile (A[0] < 9) A[0]++;\nfor (int i = 0; i < 7; i++) A[i] = 0;"))
                .nest);
        QVERIFY(errorOf(nest).contains("A[6] is outside"));
    }

    void countsWorkOnlyByRunning()
    {
        const Nest nest = checkedNest("float A[2];\nwhile (A[0] < 100) A[0] = A[0] * 2 + 1;");
        QVERIFY(!countWork(nest).isKnown);
        QVERIFY(countWork(nest).accesses < 10);
        // 1, 3, 7, 15, 31, 63, 127: six iterations and seven tests.
        const Work work = must(countWorkByRunning(nest, kRamp));
        QVERIFY(work.isKnown && work.isExact);
        QCOMPARE(work.statements, 6);
        QCOMPARE(work.operations, 12);
        QCOMPARE(work.accesses, 19);
    }

    void widensNoInputThatAJumpMakesUnsafe()
    {
        // Without the `break`, k would be 0 at the last line, and D could reach 999.
        const Nest nest = withInputRanges(checkedNest(R"(
            int D[8], E[8], X[1000], Y[8];
            int k = 0;
            for (int i = 0; i < 8; i++) { k = 900; if (E[i] > 3) break; k = 0; }
            for (int i = 0; i < 8; i++) Y[i] = X[k + D[i]];)"));
        QCOMPARE(nest.arrays[0].inputRanges.at(0).high, 99);
        const std::vector<InputRanges> varied = variedInputRanges(nest, {});
        QVERIFY2(varied[1].empty(), "E decides a jump, so it keeps its values");
        QVERIFY(!varied[2].empty());
    }
};

TILESCOPE_TEST(JumpsTest)
#include "jumps_test.moc"
