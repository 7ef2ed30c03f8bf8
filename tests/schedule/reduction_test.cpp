#include "core/ir/interpreter.h"
#include "kernels/runner/client/measure.h"
#include "tests/schedule/storage_support.h"

using namespace tilescope;

namespace {

/// Reduces into `x[0]`, which starts as `first`. The term `E` takes each value from 50 to 61 once,
/// in neither rising nor falling order; `F` is 2 three times, and else 1.
std::string reductionProgram(const QString& type, const QString& first, QString statement)
{
    statement.replace("E", "e[i][j]").replace("F", "f[i][j]").replace("X", "x[0]");
    return QString("%1 x[1], e[3][4], f[3][4];\n"
                   "for (int a = 0; a < 3; a++) for (int b = 0; b < 4; b++) {\n"
                   "  e[a][b] = 50 + (20 * a + 5 * b + 3) % 12;\n"
                   "  f[a][b] = 1 + (a == b);\n"
                   "}\n"
                   "x[0] = %2;\n"
                   "for (int i = 0; i < 3; i++) for (int j = 0; j < 4; j++) %3")
        .arg(type, first, statement)
        .toStdString();
}

double reducedBy(const Nest& nest)
{
    Interpreter interpreter(nest, {.shuffleSeed = 3});
    must(interpreter.runToEnd());
    return interpreter.valueAt(nest.findArray("x").value(), 0);
}

} // namespace

class ReductionTest : public QObject {
    Q_OBJECT
private slots:
    void everyStepTakesEverySpelling_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("statement");
        QTest::addColumn<double>("expected"); // E sums to 666, F to 15, and F's product is 8.
        const auto row = [](const char* type, const char* first, const char* statement,
                            double expected) {
            QTest::addRow("%s: %s", type, statement) << type << first << statement << expected;
        };
        row("float", "1", "X = E + X;", 667);
        row("int", "1", "X = E + X - F;", 652);
        row("long", "1", "X = F - (E - X);", -650);
        row("double", "1", "X = -(E - X);", -665);
        row("float", "1", "X = fmaf(F, 2, X);", 31);
        row("float", "1", "X = (float)(X + 0.5 * F);", 8.5);
        row("unsigned char", "1", "X = X + E;", 667 % 256);
        row("float", "3", "X *= F;", 24);
        row("int", "3", "X = F * X * F;", 192);
        row("float", "-99", "X = fmaxf(X, -E);", -50);
        row("double", "99", "X = fmin(E, X);", 50);
        row("half", "0", "X = fmaxf(X, E);", 61);
        row("int", "-99", "X = max(max(X, -E), F - 70);", -50);
        row("int", "0", "X = fmax(X, E);", 61);
        row("long", "-99", "X = X > -E ? X : -E;", -50);
        row("unsigned long", "99", "X = X > E ? E : X;", 50);
        row("short", "7", "X = min(X, E);", 7);
        row("float", "0", "if (E > X) X = E;", 61);
        row("unsigned", "99", "if (X >= E) X = E;", 50);
    }

    void everyStepTakesEverySpelling()
    {
        QFETCH(QString, type);
        QFETCH(QString, first);
        QFETCH(QString, statement);
        QFETCH(double, expected);
        const std::string program = reductionProgram(type, first, statement);
        for (const char* schedule :
             {"reorder j i", "partial x over i\nparallel i",
              "partial x over j at root\nvectorize j", "atomic x\nparallel i",
              "atomic x\nparallel i\nstage x at i in register"}) {
            const Staged staged(program, schedule);
            QCOMPARE(staged.problem(), "");
            QCOMPARE(reducedBy(staged.nest()), expected);
            QCOMPARE(staged.fault(), "");
        }
        QVERIFY(Staged(program, "parallel i").problem().contains("(a parallel reduction)"));
    }

    void theOrderOfOtherUpdatesIsKept_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("statement");
        const auto row = [](const char* name, const char* type, const char* statement) {
            QTest::newRow(name) << type << statement;
        };
        row("the target is subtracted", "float", "X = E - X;");
        row("Horner's rule", "float", "X = X * F + E;");
        row("a term reads the target", "float", "X += X * F - E;");
        row("a fused factor is the target", "float", "X = fmaf(X, F, E);");
        row("each product drops a fraction", "int", "X *= 1.5 * F;");
        row("a cast drops a fraction", "float", "X = (int)(X + 0.5 * E);");
        row("a minimum of a maximum", "float", "X = fminf(fmaxf(X, E), E + F);");
        row("the maximum wraps", "char", "X = max(X, 4 * E);");
        row("the comparison is unsigned", "int", "X = max(X, (unsigned)E);");
        row("float cannot hold every int", "int", "X = fmaxf(X, E);");
        row("another value is chosen", "float", "X = E > X ? F : X;");
        row("another value is stored", "float", "if (E > X) X = F;");
        row("the place is kept too", "float", "if (E > X) { X = E; f[0][0] = i; }");
        row("a sum tests itself", "float", "if (X < 200) X += E;");
        row("a sum and a product", "float", "{ X += E; X *= F; }");
        row("a minimum and a maximum", "float", "{ X = fminf(X, E + 2); X = fmaxf(X, E); }");
    }

    void theOrderOfOtherUpdatesIsKept()
    {
        QFETCH(QString, type);
        QFETCH(QString, statement);
        const std::string program = reductionProgram(type, "1", statement);
        for (const char* schedule : {"reorder j i", "partial x over i", "atomic x\nparallel i"})
            QVERIFY2(Staged(program, schedule).problem() != "", schedule);
    }

    void aRaceNamesTheReduction()
    {
        const Staged staged(reductionProgram("float", "0", "if (E > X) X = E;"), "parallel i");
        QVERIFY2(staged.problem().startsWith("Two threads could both update the maximum in"),
                 qPrintable(staged.problem()));
    }

    void generatedCodeReduces()
    {
        for (const char* statement : {"X = fmaxf(X, -E);", "if (X > E) X = E;", "X = F * X;"}) {
            for (const char* schedule :
                 {"partial x over j at root\nvectorize j", "atomic x\nparallel i"}) {
                const Staged staged(reductionProgram("float", "-99", statement), schedule);
                QCOMPARE(must(measure(staged.original, staged.nest(),
                                      {.threads = 2, .timesLibrary = false}))
                             .verdict,
                         Measurement::Verdict::Correct);
            }
        }
    }
};

TILESCOPE_TEST(ReductionTest)
#include "reduction_test.moc"
