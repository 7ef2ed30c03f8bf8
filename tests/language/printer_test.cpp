#include "core/ir/interpreter.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

using namespace tilescope;

namespace {

Nest parsed(std::string_view text)
{
    return must(parseProgram(text)).nest;
}

std::vector<double> firstArrayAfter(const Nest& nest)
{
    Interpreter interpreter(nest);
    must(interpreter.runToEnd());
    return interpreter.valuesOf(0);
}

const char* const kMarked = R"c(#pragma layout(1, 0) pad(2) place(0x1100)
float A[4][4];
#pragma temporary
struct { char tag; double x; } p[4];
#pragma stage_at_root(A, "Global buffer")
#pragma fixed_barriers
#pragma bind(block.y) forced stage(A, RF)
for (int b = 3; b >= 0; b -= 2) {
  #pragma copy_of(A)
  __shared__ float s[4];
  #pragma copy_of(s) thread_dimensions(1)
  register float r[4][2];
  #pragma vectorize unroll(2)
  for (int i = 0; i < min(4, b + 1); i++)
    #pragma copy_in made_by("stage A at b")
    s[i] = A[b][i];
  __syncthreads();
  #pragma parallel unroll
  for (int d = 0; d < 4; d++) {
    prefetch(A[b][d + 8]);
    if (d % 2 == 0 && b > 1) {
      #pragma atomic
      Sum: p[d].x += s[d];
    } else {
      #pragma copy_out
      A[b][d] = r[d][0];
    }
  }
}
#pragma local position(2)
float late;
)c";

} // namespace

class PrinterTest : public QObject {
    Q_OBJECT
private slots:
    void readsAndPrintsEveryMark()
    {
        const Nest nest = parsed(kMarked);
        QCOMPARE(QString::fromStdString(printNest(nest).text), kMarked);

        QCOMPARE(nest.arrays[0].storedOrder, (std::vector{1, 0}));
        QCOMPARE(nest.arrays[0].baseAddress, 0x1100);
        QVERIFY(!nest.arrays[1].isResult);
        QCOMPARE(nest.arrays[2].name, "late");
        QCOMPARE(nest.arrays[3].space, Space::Shared);
        QCOMPARE(nest.arrays[4].copyOf, 3);
        QCOMPARE(nest.rootStages.at(0).level, "Global buffer");
        QCOMPARE(findLoop(nest.body, 0)->binding, (Binding{"block", 1}));
        QCOMPARE(findLoop(nest.body, 2)->unroll, Loop::kUnrollFully);
    }

    void linksLinesToTheTree()
    {
        const PrintedNest printed =
            printNest(parsed("int a; for (i = 0; i < 2; i++) Add: a += i;"));
        QCOMPARE(printed.lines.size(), 3U);
        QCOMPARE(printed.lines[1].loop, 0);
        QCOMPARE(printed.lines[2].statement, "Add");
    }

    void keepsTheBracketsThatMatter_data()
    {
        QTest::addColumn<QString>("value");
        for (const char* value : {"a - (a - a)",
                                  "a - a - a",
                                  "a / (a * a)",
                                  "-(-a)",
                                  "-(a + a) * a",
                                  "(a ? a : a) ? a : a",
                                  "a ? a : a ? a : a",
                                  "(a & 3) == 1",
                                  "(a + 1) << 2",
                                  "(char)(a * a)",
                                  "!(a < a)",
                                  "a * (i + 1)",
                                  "a * (2*i)",
                                  "a - -0.1",
                                  "7 - i",
                                  "-(i / 2)",
                                  "3*(i % 2)",
                                  "(a || a) && a",
                                  "floordiv(i - 3, 2)",
                                  "1e+20f",
                                  "-INFINITY",
                                  "fmaxf(a, 2.0f)"})
            QTest::newRow(value) << value;
    }

    void keepsTheBracketsThatMatter()
    {
        QFETCH(QString, value);
        const Nest nest = parsed("int a; for (i = 0; i < 9; i++) a = " + value.toStdString() + ";");
        const Statement& statement = *statementsOf(nest.body).at(0).statement;
        QCOMPARE(QString::fromStdString(Printer(nest).text(statement.value)), value);
    }

    void renamesWhatWouldBeHidden()
    {
        Nest nest = parsed("int A[3][3][3]; for (i = 0; i < 3; i++) { int t = A[i][0][0];"
                           "for (j = 0; j < 3; j++) for (k = 0; k < 3; k++) { int u = t * j;"
                           "A[i][j][k] = u + t - k; } }");
        const std::vector<double> expected = firstArrayAfter(nest);
        findLoop(nest.body, 1)->name = "i";
        findLoop(nest.body, 2)->name = "if";
        nest.arrays[1].name = nest.arrays[2].name = "A";
        QCOMPARE(firstArrayAfter(parsed(printNest(nest).text)), expected);
    }

    void keepsAnArrayThatIsDeclaredTwiceAsOne()
    {
        Nest nest =
            parsed("int A[2]; for (i = 0; i < 2; i++) { int t[2]; t[i] = 1; A[i] += t[i]; }");
        nest.body.push_back(nest.body.front());
        QCOMPARE(parsed(printNest(nest).text).arrays.size(), 2U);
    }
};

TILESCOPE_TEST(PrinterTest)
#include "printer_test.moc"
