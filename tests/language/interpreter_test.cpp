#include "core/ir/interpreter.h"
#include "core/ir/walk.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

#include <cmath>

using namespace tilescope;

namespace {

const InterpreterOptions kRamp{.inputs = {.kind = Inputs::Kind::Ramp}};

Nest nestFromText(const std::string& text)
{
    return must(parseProgram(text)).nest;
}

std::vector<double> firstArrayAfter(const std::string& text,
                                    const InterpreterOptions& options = kRamp)
{
    const Nest nest = nestFromText(text);
    Interpreter interpreter(nest, options);
    must(interpreter.runToEnd());
    return interpreter.valuesOf(0);
}

} // namespace

class InterpreterTest : public QObject {
    Q_OBJECT
private slots:
    void computesAsCDoes_data()
    {
        QTest::addColumn<QString>("statements");
        QTest::addColumn<double>("expected");
        const auto row = [](const char* text, double value) {
            QTest::newRow(text) << text << value;
        };
        row("int a = -7; a /= 2; r = a;", -3);
        row("int a = -7; r = a % 4;", -3);
        row("char a = 127; a++; r = a;", -128);
        row("unsigned char a = 200; r = a + a;", 400);
        row("unsigned a = 0; r = a - 1;", 4294967295.0);
        row("unsigned a = 1; int b = -1; r = b < a;", 0);
        row("uint64_t a = 0; a--; r = a >> 60;", 15);
        row("int a = 65536; r = (long)a * a;", 4294967296.0);
        row("int a = INT_MIN, b = -1; r = a / b;", -2147483648.0);
        row("int a = 3; a *= 1.5; r = a;", 4);
        row("float a = 16777216; r = a + 1;", 16777216);
        row("r = 0.1f;", 0.1F);
        row("half a = 2049; r = a;", 2048);
        row("half a = 2051; r = a;", 2052);
        row("half a = 70000; r = a > FLT_MAX;", 1);
        row("int a; r = a = 2.75;", 2);
        row("float a = 2; r = sqrtf(a);", std::sqrt(2.0F));
        row("int a = -3; r = abs(a) + min(a, 2) * max(a, 0.5);", 1.5);
        row("int a = 0; r = a != 0 && 1 / a;", 0);
        row("float alpha; r = alpha;", 1);
        row("for (i = 0; i < 3; i++) { int t[1]; t[0] += 2; r += t[0]; }", 6);
        row("struct { char c; float x; } p[2]; r = 10 * p[1].c + p[1].x;", 34);
    }

    void computesAsCDoes()
    {
        QFETCH(QString, statements);
        QFETCH(double, expected);
        QVERIFY(firstArrayAfter("double r;" + statements.toStdString()).at(0) == expected);
    }

    void dividesNegativeLoopVariablesTowardsZero()
    {
        for (const int divisor : {-4, 1, 3}) {
            const std::string text = QString("int A[19]; for (i = -9; i < 10; i++)"
                                             "A[i + 9] = 100 * (i / %1) + i % %1;")
                                         .arg(divisor)
                                         .toStdString();
            QCOMPARE(statementsOf(nestFromText(text).body).size(), 1U);
            std::vector<double> expected;
            for (int i = -9; i < 10; ++i) {
                const int value = 100 * (i / divisor) + i % divisor;
                expected.push_back(value);
            }
            QCOMPARE(firstArrayAfter(text), expected);
        }
    }

    void followsData()
    {
        // D is 1 2 3 4 5 6 7 1 2, and H starts as 1 2 3.
        QCOMPARE(firstArrayAfter("int H[3], D[9]; for (i = 8; i >= 0; i--)"
                                 "if (D[i] < 7) H[D[i] % 3] += 1; else H[0] = -H[0];"),
                 (std::vector<double>{1, 5, 6}));
    }

    void listsTouchesInOrder()
    {
        const Nest nest = nestFromText("int A[9], B[9]; A[B[1]] += B[0] > 5 ? B[7] : B[3];");
        Interpreter interpreter(nest, kRamp);
        QStringList touches;
        for (const Touch& touch : must(interpreter.next())->touches)
            touches << QString("%1%2%3%4")
                           .arg(nest.arrays[touch.reference->array].name.c_str())
                           .arg(touch.element)
                           .arg(touch.isWrite ? '<' : '>')
                           .arg(touch.value);
        QCOMPARE(touches.join(' '), "B1>2 A2>3 B0>1 B3>4 A2<7");
        QCOMPARE(must(interpreter.next()), nullptr);
    }

    void aCopyGoesOnByItself()
    {
        const Nest nest = nestFromText("int s; for (i = 1; i <= 4; i++) s += i;");
        Interpreter first(nest);
        must(first.next());
        Interpreter second = first;
        must(first.runToEnd());
        QCOMPARE(second.valueAt(0, 0), 1);
        must(second.runToEnd());
        QCOMPARE(second.valueAt(0, 0), 10);
    }

    void shufflesParallelLoopsOnly()
    {
        const std::string loop = "for (i = 0; i < 12; i++) A[i] = n += 1;";
        const auto inOrder = firstArrayAfter("int A[12], n;" + loop, {.shuffleSeed = 5});
        const auto shuffled =
            firstArrayAfter("int A[12], n;\n#pragma parallel\n" + loop, {.shuffleSeed = 5});
        QVERIFY(std::ranges::is_sorted(inOrder));
        QVERIFY(shuffled != inOrder);
        QVERIFY(std::ranges::is_permutation(shuffled, inOrder));
    }

    void namesTheIterationThatFails()
    {
        const auto failureOfRun = [](const std::string& text) {
            const Nest nest = nestFromText(text);
            return errorOf(Interpreter(nest, kRamp).runToEnd());
        };
        const std::string loop = "int H[4], D[9]; for (i = 0; i < 9; i++)";
        QVERIFY(failureOfRun(loop + "H[D[i]] = 0;")
                    .contains("(i = 3), subscript 1 of H is 4, outside 0 to 3"));
        QVERIFY(failureOfRun(loop + "H[0] /= D[i] - 6;").contains("(i = 5), this divides"));
        QCOMPARE(failureOfRun(loop + "prefetch(H[i]);"), "");
        QCOMPARE(failureOfRun("int A[1 << 20][1 << 20]; A[1][2] = 3;"), "");
        QVERIFY(
            failureOfRun("int A[1 << 20][1 << 20]; A[999999][2] = 3;").contains("A is too large"));
    }
};

TILESCOPE_TEST(InterpreterTest)
#include "interpreter_test.moc"
