#include "tests/control/random_control.h"
#include "tests/kernels/variant.h"

using namespace tilescope;

namespace {

constexpr const char* kFibonacci =
    "int fib(int n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }\n"
    "int F[11];\nfor (int i = 0; i < 11; i++) F[i] = fib(i);";

/// The matrix is 1 everywhere, plus 4 on the diagonal, so each row sums to 10.
constexpr const char* kSetUpRows = R"(
float A[6][6], S[6];
for (int i = 0; i < 6; i++) for (int j = 0; j < 6; j++) A[i][j] = i == j ? 5 : 1;
#pragma kernel
for (int i = 0; i < 6; i++) for (int j = 0; j < 6; j++) S[i] += A[i][j] / 4;)";

} // namespace

/// Real runs, on the CPU, of programs with jumps, recursion and set-up code.
class JumpsTest : public QObject {
    Q_OBJECT
private slots:
    void givesTheValuesThatCDoes_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<double>("checksum"); // Of R: the sum of (n + 1) * R[n].
        // 27 takes 111 steps to reach 1, and 6 takes 8.
        QTest::newRow("while")
            << "int R[2]; for (int i = 0; i < 2; i++) { int n = i ? 6 : 27, steps = 0;"
               "while (n != 1) { n = n % 2 ? 3 * n + 1 : n / 2; steps++; } R[i] = steps; }"
            << 111.0 + 2 * 8;
        QTest::newRow("a counter whose bounds are data")
            << "int R[3]; R[0] = 3; R[1] = 6; R[2] = 0; for (int e = R[0]; e < R[1]; e++) R[2] += "
               "e;"
            << 3.0 + 2 * 6 + 3 * (3 + 4 + 5);
        // The first pair with a product of 12 is 2 and 6.
        QTest::newRow("a jump out of two loops")
            << "int R[2]; for (int i = 1; i < 9; i++) for (int j = 1; j < 9; j++)"
               "if (i * j == 12) { R[0] = i; R[1] = j; goto done; } done:;"
            << 2.0 + 2 * 6;
        QTest::newRow("a jump past a large local array")
            << "int R[1]; R[0] = 0; for (int i = 0; i < 9; i++) { int big[100000];"
               "big[i] = R[0] + 2; if (big[i] > 7) break; R[0] = big[i]; }"
            << 6.0;
        QTest::newRow("recursion with a result")
            << "int fib(int n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }"
               "int R[1]; R[0] = fib(20);"
            << 6765.0;
        QTest::newRow("two functions that call each other")
            << "int R[2]; int isOdd(int n); int isEven(int n) { R[1]++; return n == 0 || "
               "isOdd(n - 1); } int isOdd(int n) { return n != 0 && isEven(n - 1); }"
               "R[1] = 0; R[0] = isEven(100 + 2 * R[1]);"
            << 1.0 + 2 * 51;
        QTest::newRow("each call has its own array")
            << "int R[1]; void walk(int n) { int own[2]; own[1] = n; if (n > 0) walk(n - 1);"
               "R[0] = 2 * R[0] + own[1]; } R[0] = 0; walk(3 + R[0]);"
            << 11.0;
        QTest::newRow("9,000 nested calls")
            << "int R[1]; int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }"
               "R[0] = 9000; R[0] = depth(R[0]);"
            << 9000.0;
        QTest::newRow("an aligned field")
            << "struct P { char c; alignas(16) int x; }; struct P R[2];"
               "for (int i = 0; i < 2; i++) { R[i].c = 1; R[i].x = 10; }"
            << 1.0 + 2 * 10 + 3 + 4 * 10;
    }

    void givesTheValuesThatCDoes()
    {
        QFETCH(QString, program);
        QFETCH(double, checksum);
        QCOMPARE(must(Variant(program.toStdString()).run()).checksums.at("R"), checksum);
    }

    void randomProgramsAgreeWithTheInterpreter()
    {
        for (const int seed : seeds(12)) {
            const std::string program = RandomControl(seed).program() + "\nkernel();";
            const Variant variant(program);
            const Result<Measurement> run = variant.run();
            // A program may happen to write nothing.
            if (run && run->verdict == Measurement::Verdict::Unverified)
                continue;
            const QString fault = variant.faultIn(run);
            QVERIFY2(fault.isEmpty(), qPrintable(program.c_str() + fault));
        }
    }

    void aLoopWithJumpsInsideRunsOnThreads()
    {
        // The number of bits of i + 1.
        const Variant variant("int R[7]; for (int i = 0; i < 7; i++) { int n = i + 1, bits = 0;"
                              "while (n > 0) { n /= 2; bits++; } R[i] = bits; }",
                              "force parallel i");
        QCOMPARE(variant.skipped(), "");
        const Measurement run = must(variant.run());
        QVERIFY(run.mismatches.empty());
        QCOMPARE(run.checksums.at("R"), 1 + (2 + 3) * 2 + (4 + 5 + 6 + 7) * 3);
    }

    void aStopNamesItsLine_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("words");
        QTest::newRow("assert") << "int a[4];\nfor (int i = 0; i < 4; i++) assert(a[i] > 7);"
                                << "The program stops here";
        QTest::newRow("endless loop") << "int a[1];\nwhile (a[0] != 0) a[0] = a[0] % 7 + 1;"
                                      << "endless loop";
        QTest::newRow("a search that leaves its array")
            << "int a[4], r[1]; int i = 0;\nwhile (a[i] != 0) i++;\nr[0] = i;"
            << "became 4";
        QTest::newRow("endless recursion")
            << "int a[1];\nint f(int n) { return n == 0 ? 0 : 1 + f(n + 1); }\na[0] = f(a[0]);"
            << "10,000 nested calls";
        QTest::newRow("large frames")
            << "int a[1];\nvoid f(int n) { int b[9000]; b[n % 9000] = n; if (n > 0) f(n + 1); "
               "a[0] += b[a[0] % 9]; }\nf(a[0]);"
            << "before it overflowed the stack";
        QTest::newRow("in set-up code")
            << "int a[4], b[4];\nfor (int i = 0; i < 4; i++) a[i * i * i % 7] = i;\n"
               "#pragma kernel\nfor (int i = 0; i < 4; i++) b[i] = a[i];"
            << "became 6";
    }

    void aStopNamesItsLine()
    {
        QFETCH(QString, program);
        QFETCH(QString, words);
        const Result<Measurement> run = Variant(program.toStdString()).run();
        VERIFY_CONTAINS(errorOf(run), words);
        QCOMPARE(run.error().span.line, 2);
    }

    void workThatDataDecidesHasNoSpeed()
    {
        const Measurement run = must(Variant(kFibonacci).run());
        QVERIFY(!run.isWorkKnown);
        QCOMPARE(run.gflops, 0);
    }

    void anAssertionKeepsTheCountOfOperations()
    {
        const Measurement run = must(
            Variant("float a[50]; for (int i = 0; i < 50; i++) { assert(a[i] > 0); a[i] *= 2; }")
                .run());
        QCOMPARE(std::llround(run.gflops * 1e9 * run.seconds.median), 50);
    }

    void setUpValuesReachTheKernelAndTheReference()
    {
        const Variant variant(kSetUpRows, "layout A 1 0\nreorder j i");
        QCOMPARE(variant.skipped(), "");
        const Measurement run = must(variant.run());
        QCOMPARE(run.verdict, Measurement::Verdict::Correct);
        QCOMPARE(run.checksums.at("S"), 2.5 * 21);
    }

    void otherSetUpCodeIsNotAnsweredFromTheCache()
    {
        for (const int diagonal : {5, 9}) {
            const QString program =
                QString(kSetUpRows).replace("? 5", QString("? %1").arg(diagonal));
            const Measurement run = must(Variant(program.toStdString(), "reorder j i").run());
            QCOMPARE(run.verdict, Measurement::Verdict::Correct);
            QCOMPARE(run.checksums.at("S"), (diagonal + 5) / 4.0 * 21);
        }
    }

    void roundingIsBoundedAcrossJumpsAndCalls()
    {
        const auto sumOf = [](const std::string& body) {
            return Variant("float X[64], S[1]; float total(int low, int high) {" + body +
                           "} S[0] = total(0, 64 + (X[0] > 9));");
        };
        const Variant byHalves =
            sumOf("if (high - low == 1) return X[low] / 3; int middle = (low + "
                  "high) / 2; return total(low, middle) + total(middle, high);");
        const auto verdictOf = [&](const std::string& first) {
            const Variant inOrder =
                sumOf("float s = " + first + "; while (low < high) s += X[low++] / 3; return s;");
            return must(measure(*byHalves.study().original, inOrder.study().nest(),
                                {.referenceKind = ReferenceKind::Stated}))
                .verdict;
        };
        QCOMPARE(verdictOf("0"), Measurement::Verdict::Correct);
        QCOMPARE(verdictOf("0.01f"), Measurement::Verdict::Wrong);
    }

    void anEmittedProgramHasTheSetUpAndTheRecursion()
    {
        // With the usual inputs, the assertion would fail.
        const QString rows = Variant("int A[3], B[3]; for (int i = 0; i < 3; i++) A[i] = 100 + i;\n"
                                     "#pragma kernel\nfor (int i = 0; i < 3; i++) {"
                                     "assert(A[i] == 100 + i); B[i] = A[i]; }")
                                 .runAlone(SourceKind::C);
        QVERIFY2(rows.startsWith("0 Ran"), qPrintable(rows));
        const QString calls = Variant(kFibonacci).runAlone(SourceKind::C);
        QVERIFY2(calls.startsWith("0 Ran") && !calls.contains("GFLOP"), qPrintable(calls));
    }
};

TILESCOPE_TEST(JumpsTest)
#include "jumps_test.moc"
