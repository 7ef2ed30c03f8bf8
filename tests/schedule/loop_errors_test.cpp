// Qt makes a macro of a name that isl uses.
#undef foreach

#include "core/parse/parser.h"
#include "core/schedule/dependence/bounds.h"
#include "core/schedule/dependence/prover.h"
#include "core/schedule/driver.h"
#include "tests/schedule/storage_support.h"

#include <fmt/format.h>

using namespace tilescope;

namespace {

const char* const kSquare = "#define N 8\nfloat A[N][N];\n"
                            "for (i = 0; i < N; i++) for (j = 0; j < N; j++) A[i][j] = 1;";
const char* const kTwoNests = "for (i = 0; i < 4; i++) for (j = 0; j < 4; j++) A[i][j] = 1;"
                              "for (i = 0; i < 4; i++) for (j = 0; j < 4; j++) B[i][j] = 2;";
const char* const kMixed = "float s, A[4][4], B[4]; s = 0; for (i = 0; i < 4; i++) { B[i] = s;"
                           " for (j = 0; j < 4; j++) A[i][j] = 1; }"
                           " for (d = 3; d >= 0; d--) B[d] = 2; for (e = 0; e < 4; e++) B[e] = 3;";

void mistake(const char* program, const char* schedule, const char* words)
{
    QTest::newRow(qPrintable(QString(schedule).replace('\n', "; ").left(60)))
        << program << schedule << words;
}

void addMistakesOfWording()
{
    mistake(kSquare, "splt i 2",
            "There is no step splt. Did you mean split, as in split i 32 io ii?");
    mistake(kSquare, "abracadabra", "The steps are split, tile");
    mistake(kSquare, "force", "force needs a step to apply.");
    mistake(kSquare, "split", "The step ends where it needs a loop.");
    mistake(kSquare, "split i", "The step ends where it needs a number.");
    mistake(kSquare, "split i 2 a", "needs a name for the inner loop");
    mistake(kSquare, "tile i j 4", "The step needs the word by where it has 4.");
    mistake(kSquare, "reverse i j", "The step is complete before j.");
    mistake(kSquare, "split i 2.5", "2.5 is neither a whole number nor a parameter.");
    mistake(kSquare, "split i n", "Did you mean N?");
    mistake(kSquare, "split i N/0", "N/0 divides by zero.");
    mistake(kSquare, "split i N - 8", "N-8 = 0 is too small here. It must be at least 1.");
    mistake(kSquare, "shift i 99999999999999999999", "is too large here.");
    mistake(kSquare, "reverse x", "There is no loop x at this step.");
    mistake("x = 1;", "reverse i", "Write a loop in the program first.");
    mistake(kSquare, "reverse S7.i", "There is no statement S7.");
    mistake(kSquare, "reverse S1.k", "There is no loop k around S1.");
    mistake(kMixed, "reverse S1.i", "It stands outside all loops.");
    mistake(kTwoNests, "reverse j",
            "j is ambiguous: 2 loops have that name. Name one by a statement in it: S1.j, S2.j.");
    mistake(kTwoNests, "reorder j i", "is ambiguous");
    mistake(kTwoNests, "reorder S1.j S2.i", "These loops do not lie inside one another.");
    mistake(kSquare, "reorder i i", "The loop i is named twice.");
    mistake(kSquare, "privatize Q at i", "There is no array Q.");
    mistake(kSquare, "split i 2 for a", "for cannot be the name of a loop.");
    mistake(kSquare, "split i 2 j a", "The name j is taken.");
    mistake(kSquare, "split i 2 a a", "The two loops need different names.");
}

void addStepsThatCannotApply()
{
    mistake(kSquare, "tile i j by 2 2 2", "The numbers of loops (2) and of sizes (3) differ.");
    mistake(kSquare, "reorder i", "One loop has no order to change.");
    mistake(kSquare, "bind i block.x\nsplit i 2", "i is bound already.");
    mistake(kSquare, "fuse i i", "The loop i is named twice.");
    mistake(kSquare, "fuse i j", "i and j are nested, not neighbours. Did you mean collapse?");
    mistake(kTwoNests, "fuse S1.j S2.j", "Fuse from the outside in, starting with S1.i and S2.i.");
    mistake(kMixed, "fuse i d", "i and d count in opposite directions.");
    mistake(kMixed, "fuse i e", "The two loops are not adjacent: S4 stands between them.");
    mistake(kTwoNests, "parallel S1.i\nvectorize S2.i\nfuse S1.i S2.i",
            "are spread over different hardware.");
    mistake(kSquare, "collapse j i", "i does not lie directly inside j.");
    mistake(kMixed, "collapse i j", "i holds more than the loop j.");
    mistake(kSquare, "bind i block.x\ncollapse i j", "i or j is bound or staged already.");
    mistake(kSquare, "skew i by j", "A loop can only be skewed by one around it");
    mistake(kSquare, "parallel i\nvectorize i", "i is spread over other hardware already.");
    mistake(kSquare, "privatize A at i", "A is not a scalar.");
    mistake(kMixed, "privatize s at i", "s is no temporary of i.");
    mistake("int A[4], t; A[0] = t; for (i = 0; i < 4; i++) { t = i; A[i] = t; }",
            "privatize t at i", "t is no temporary of i.");
    mistake(kSquare, "stage A at i\nreorder j i",
            "The buffer A_tile belongs to one iteration of i");
    mistake("for (i = 0; i < 4; i++) if (A[i] > 0) for (j = 0; j < 4; j++) A[j] = 0;",
            "reorder j i ",
            "The if around j would have to be tested inside it, but its body changes A");
}

void addStepsPastLimits()
{
    const char* const huge = "float A[2]; for (i = 0; i < 100000; i++) for (j = 0; j < 100000; j++)"
                             " { float t = 1; for (k = 0; k < 2; k++) A[k] += t; }";
    mistake(kSquare, "skew j by i 2000000000\nsplit j 1 a b\nskew b by a 2000000000",
            "A loop would count past 2^48.");
    mistake(huge, "unroll j", "Unrolling would make 200,000 statements, and the limit is 65,536.");
    mistake(huge, "reorder k i j", "t would need over 2^31 copies.");
    std::string splits = "split j 1 a0 b0\n";
    for (int count = 1; count < 63; ++count)
        splits += fmt::format("split b{0} 1 a{1} b{1}\n", count - 1, count);
    mistake(kSquare, splits.c_str(), "The loops would lie more than 64 deep.");
}

} // namespace

class LoopErrorsTest : public QObject {
    Q_OBJECT

private slots:
    void explains_data()
    {
        for (const char* name : {"program", "schedule", "words"})
            QTest::addColumn<QString>(name);
        addMistakesOfWording();
        addStepsThatCannotApply();
        addStepsPastLimits();
    }

    void explains()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        QFETCH(QString, words);
        const Staged staged(program.toStdString(), schedule.toStdString());
        QVERIFY2(staged.problem().contains(words), qPrintable(staged.problem()));
        QCOMPARE(staged.scheduled.firstSkipped(), &staged.scheduled.steps.back());
        QCOMPARE(staged.scheduled.steps.back().problem->span.line,
                 schedule.trimmed().count('\n') + 1);
    }

    void pointsAtTheWord()
    {
        const Staged staged(kSquare, "# swap\n\n  reorder j, wrong");
        QCOMPARE(staged.scheduled.firstSkipped()->problem->span,
                 (Span{Span::Text::Schedule, 3, 14, 5}));
    }

    void namesTheIterationThatLeavesAnArray()
    {
        const auto parsed = must(parseProgram(
            "int A[4][4]; for (i = 0; i < 4; i++) for (j = 0; j <= i; j++) A[i][i + j] = 0;"));
        QVERIFY(errorOf(checkBounds(parsed.nest))
                    .startsWith("A[2][4] is outside the array A[4][4], in S1 at i = 2, j = 2."));
    }

    void refusesWhatItHasNoTimeToProve()
    {
        const auto nest = std::make_shared<const Nest>(must(parseProgram(kSquare)).nest);
        const Parameters parameters;
        const Machine machine{"cpu", Cpu{}};
        Prover prover({}, -1);
        const Driver driver(parameters, machine, &prover);
        const StepOutcome outcome = driver.apply(stepLinesOf("reverse i").front(), nest);
        QCOMPARE(outcome.verdict, StepOutcome::Verdict::Refused);
        QVERIFY(
            outcome.problem->message.text().ends_with("the question is too hard for the prover."));
        QVERIFY(driver.apply(stepLinesOf("force reverse i").front(), nest).after != nest);
    }

    void refusesARacingPragma()
    {
        const auto parsed = must(
            parseProgram("int A[4];\n#pragma parallel\nfor (i = 1; i < 4; i++) A[i] = A[i - 1];"));
        const auto scheduled = applySchedule(parsed.nest, "", {}, {"cpu", Cpu{}});
        QVERIFY2(errorOf(scheduled).endsWith("Remove the loop's #pragma."),
                 qPrintable(errorOf(scheduled)));
        QCOMPARE(scheduled.error().span.line, 3);
    }
};

TILESCOPE_TEST(LoopErrorsTest)

#include "loop_errors_test.moc"
