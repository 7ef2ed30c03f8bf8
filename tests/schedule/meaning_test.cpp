// Steps that must keep a program's meaning, or else be refused.

#include "core/ir/interpreter.h"
#include "core/ir/printer.h"
#include "core/machine/presets.h"
#include "core/parse/parser.h"
#include "core/schedule/dependence/bounds.h"
#include "core/schedule/schedule.h"
#include "tests/support/test.h"

#include <random>

using namespace tilescope;

namespace {

using Verdict = StepOutcome::Verdict;

Scheduled stepsOn(const std::string& program, const std::string& schedule)
{
    const Nest nest = must(checkBounds(must(parseProgram(program)).nest));
    return must(applySchedule(nest, schedule, {}, presetMachine("desktop").value()));
}

double firstOf(const Nest& nest, const char* array)
{
    Interpreter interpreter(nest, {.inputs = {.kind = Inputs::Kind::Ramp}});
    must(interpreter.runToEnd());
    return interpreter.valueAt(nest.findArray(array).value(), 0);
}

} // namespace

class MeaningTest : public QObject {
    Q_OBJECT
private slots:
    void atomicKeepsConversions_data()
    {
        QTest::addColumn<QString>("sum");
        QTest::addColumn<double>("expected"); // s starts at 1, and A is 1 to 7, whose sum is 28.
        QTest::newRow("ints into a long")
            << "s[0] + A[i] * 300000000 + A[i] * 300000000" << 16800000001.0;
        QTest::newRow("an unsigned taken away") << "s[0] - (unsigned)A[i]" << -27.0;
        QTest::newRow("the least int taken away") << "s[0] - (-2147483647 - A[0])" << 15032385537.0;
        QTest::newRow("loop variables") << "i * 300000000 + s[0] + i * 300000000" << 12600000001.0;
    }

    void atomicKeepsConversions()
    {
        QFETCH(QString, sum);
        QFETCH(double, expected);
        const Scheduled done = stepsOn(
            "int A[7]; long s[1]; for (int i = 0; i < 7; i++) s[0] = " + sum.toStdString() + ";",
            "atomic s");
        QVERIFY(!done.firstSkipped());
        QCOMPARE(firstOf(*done.nest, "s"), expected);
        QCOMPARE(firstOf(must(parseProgram(printNest(*done.nest).text)).nest, "s"), expected);
    }

    void refusesWhatTypesMakeRace_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("schedule");
        const QString arrays = "int A[16], O[16]; bool b[1];";
        QTest::newRow("static")
            << arrays + "for (int i = 0; i < 16; i++) { static int s; s += A[i]; O[i] = s; }"
            << "parallel i";
        QTest::newRow("unsigned test")
            << arrays + "for (unsigned i = 0; i < 16; i++) if (i - 2 > 20) O[0] = i;"
            << "parallel i";
        QTest::newRow("size_t test")
            << arrays + "for (size_t i = 0; i < 16; i++) if (i - 2 > 20) O[0] = i;" << "parallel i";
        QTest::newRow("a subscript that wraps")
            << arrays + "for (unsigned i = 0; i < 16; i++) O[(i << 30) >> 30] = i;" << "parallel i";
        QTest::newRow("a bool is no sum")
            << arrays + "for (int i = 0; i < 16; i++) b[0] += A[i] - 2;" << "reverse i";
    }

    void refusesWhatTypesMakeRace()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        QCOMPARE(stepsOn(program.toStdString(), schedule.toStdString()).steps.at(0).verdict,
                 Verdict::Refused);
    }

    void provesLoopsOverUnsignedVariables()
    {
        const Scheduled done = stepsOn(
            "float A[9][9], B[9][9]; const size_t N = 9; for (size_t i = 1; i < N - 1; i++)"
            "for (unsigned j = 0; j < N; j++) B[i][j] = A[i - 1][j] + (j > 0 ? A[i][j - 1] : 0);",
            "tile i j by 4\nparallel io");
        QVERIFY(!done.firstSkipped());
    }

    void refusesArraysThatOverlap_data()
    {
        QTest::addColumn<QString>("schedule");
        QTest::addColumn<int>("blamed");
        QTest::newRow("both placed") << "place A 0\nplace B 64\npad A 4\nunroll j" << 2;
        QTest::newRow("one placed") << "place B 64\npad A 4" << 1;
        QTest::newRow("forced") << "place B 64\nforce pad A 4" << 1;
        QTest::newRow("placed onto another") << "place B 16" << 0;
        QTest::newRow("moved away later") << "place B 16\nplace A 256" << -1;
        QTest::newRow("a buffer keeps clear") << "place A 64\nplace B 0\nstage A at i" << -1;
    }

    void refusesArraysThatOverlap()
    {
        QFETCH(QString, schedule);
        QFETCH(int, blamed);
        const Scheduled done = stepsOn("int A[4][4], B[4][4]; for (i = 0; i < 4; i++) for (j = 0; "
                                       "j < 4; j++) B[i][j] += A[i][j];",
                                       schedule.toStdString());
        QCOMPARE(done.firstSkipped(), blamed < 0 ? nullptr : &done.steps.at(blamed));
        if (blamed >= 0) {
            QCOMPARE(done.firstSkipped()->verdict, Verdict::Invalid);
            QCOMPARE(done.firstSkipped()->problem->message.text(), "A would overlap B in memory.");
        }
    }

    /// Whichever of the skews are taken, all 1 * 1 * 2 * 3 iterations are left.
    void largeSkewsLoseNoIteration()
    {
        const std::string program = "int s[1]; for (i = 0; i < 1; i++) for (j = 0; j < 1; j++)"
                                    "for (k = 0; k < 2; k++) for (l = 0; l < 3; l++) s[0]++;";
        const std::array skews{"j by i", "k by j", "l by k", "k by i", "l by j"};
        std::mt19937 random(1);
        int refused = 0;
        for (int round = 0; round < 40; ++round) {
            std::string schedule;
            for (int count = 0; count < 6; ++count) {
                schedule += std::string("skew ") + skews[random() % skews.size()];
                schedule += random() % 2 == 0 ? " 1000000000\n" : " -999999999\n";
            }
            const Scheduled done = stepsOn(program, schedule);
            refused += done.firstSkipped() ? 1 : 0;
            QVERIFY2(firstOf(*done.nest, "s") == 7, schedule.c_str());
            QVERIFY2(firstOf(must(parseProgram(printNest(*done.nest).text)).nest, "s") == 7,
                     schedule.c_str());
        }
        QVERIFY(refused > 0);
    }

    void takesARepairOnOneLine()
    {
        const Scheduled done = stepsOn("int G[20][20]; for (i = 1; i < 19; i++) for (j = 1; j < "
                                       "19; j++) G[i][j] = G[i - 1][j + 1] + G[i][j - 1];",
                                       "skew j by i 1;  tile i j by 8; # a; b");
        QCOMPARE(done.steps.size(), 2U);
        QVERIFY(!done.firstSkipped());
        QCOMPARE(done.steps[1].span, (Span{Span::Text::Schedule, 1, 17, 13}));
    }

    void replacesOneOfTheStepsOnALine()
    {
        const char* schedule = "unroll k\nskew j by i; tile i j by 8\n";
        QCOMPARE(withStepReplaced(schedule, {.line = 2, .column = 14}, {"a", "b"}),
                 "unroll k\nskew j by i\na\nb\n");
        QCOMPARE(withStepReplaced(schedule, {.line = 2}, {}), "unroll k\n");
        QCOMPARE(withStepReplaced("unroll k", {}, {"a"}), "unroll k\na\n");
    }

    void namesNoLoopByAWordOfC()
    {
        const std::string program = "int A[8]; for (d = 0; d < 8; d++) A[d] = 1;";
        for (const char* schedule : {"split d 4\nparallel do_", "split d 4\nparallel do",
                                     "split d 4 do di\nparallel S1.do"}) {
            const Scheduled done = stepsOn(program, schedule);
            QVERIFY(!done.firstSkipped());
            QCOMPARE(done.nest->body.at(0).as<Loop>()->name, "do_");
        }
    }
};

TILESCOPE_TEST(MeaningTest)
#include "meaning_test.moc"
