#include "core/base/text.h"
#include "core/ir/interpreter.h"
#include "core/ir/walk.h"
#include "core/parse/parser.h"
#include "core/schedule/dependence/witness.h"
#include "tests/schedule/storage_support.h"

using namespace tilescope;

namespace {

const char* const kGrid = "for (i = 0; i < 3; i++) for (j = 0; j < 3; j++) A[i][j] = 1;";
const char* const kSeidel = "int G[8][8]; for (i = 1; i < 7; i++) for (j = 1; j < 7; j++)"
                            " G[i][j] = G[i - 1][j] + G[i][j - 1];";
const char* const kSlanted = "int G[7][7]; for (i = 1; i < 6; i++) for (j = 0; j < 6; j++)"
                             " G[i][j] = G[i - 1][j + 1] + 1;";
const char* const kProduct = "float A[4][4], B[4][4], C[4][4]; for (i = 0; i < 4; i++)"
                             " for (j = 0; j < 4; j++) for (k = 0; k < 4; k++)"
                             " C[i][j] += A[i][k] * B[k][j];";
const char* const kWindow = "int a[8], t[8], o[6]; for (y = 0; y < 8; y++) t[y] = a[y];"
                            " for (y = 0; y < 6; y++) o[y] = t[y] + t[y + 2];";
const char* const kTemporary =
    "int A[6], B[6], t; for (i = 0; i < 6; i++) { t = A[i]; B[i] = t * t; }";

/// The iterations as they run: "00 01". With several statements each has its number: "2:01".
QString orderOf(const Nest& nest)
{
    const bool isAlone = statementsOf(nest.body).size() == 1;
    QStringList visits;
    Interpreter interpreter(nest);
    while (const Executed* executed = must(interpreter.next())) {
        if (!executed->statement)
            continue;
        QString visit =
            isAlone ? "" : QString::fromStdString(executed->statement->name).mid(1) + ":";
        for (const Index& coordinate : executed->statement->origin)
            visit += QString::number(coordinate.evaluate(interpreter.variables()));
        visits << visit;
    }
    return visits.join(' ');
}

StepOutcome lastStepOf(const std::string& program, const std::string& schedule)
{
    const Nest nest = must(parseProgram(program)).nest;
    return must(applySchedule(nest, schedule, {}, {"cpu", Cpu{}})).steps.back();
}

void addTextColumns(std::initializer_list<const char*> names)
{
    for (const char* name : names)
        QTest::addColumn<QString>(name);
}

} // namespace

class LoopStepsTest : public QObject {
    Q_OBJECT

private slots:
    void runsInThisOrder_data()
    {
        addTextColumns({"program", "schedule", "order"});
        const char* const triangle =
            "for (i = 0; i < 3; i++) for (j = 0; j <= i; j++) A[i][j] = 1;";
        const char* const imperfect =
            "for (i = 0; i < 2; i++) { s[i] = 0; for (j = 0; j < 2; j++) s[i] += A[i][j]; }";
        const char* const two =
            "for (i = 0; i < 3; i++) A[i] = 1; for (i = 1; i < 4; i++) B[i] = 1;";
        QTest::newRow("short last tiles")
            << kGrid << "tile i j by 2" << "00 01 10 11 02 12 20 21 22";
        QTest::newRow("tiles start at a constant bound")
            << "for (i = 1; i < 6; i++) A[i] = 1;" << "split i 2 io ii\nreorder ii io"
            << "1 3 5 2 4";
        QTest::newRow("skewed tiles start at multiples")
            << kGrid << "skew j by i 1\ntile i j by 3 2" << "00 01 10 02 11 12 20 21 22";
        QTest::newRow("strided tiles") << "for (i = 0; i < 9; i += 2) A[i] = 1;"
                                       << "split i 2 io ii\nreverse io" << "8 4 6 0 2";
        QTest::newRow("triangle") << triangle << "reorder j i" << "00 10 20 11 21 22";
        QTest::newRow("imperfect nest")
            << imperfect << "reorder j i" << "1:0 1:1 2:00 2:10 2:01 2:11";
        QTest::newRow("a skew alone") << kGrid << "skew j by i 1" << "00 01 02 10 11 12 20 21 22";
        QTest::newRow("wavefront")
            << kGrid << "skew j by i 1\nreorder j i" << "00 01 10 02 11 20 12 21 22";
        QTest::newRow("mirrored rows") << triangle << "reverse j" << "00 11 10 22 21 20";
        QTest::newRow("counting down")
            << "for (i = 7; i > 0; i -= 3) A[i] = 1;" << "reverse i" << "1 4 7";
        QTest::newRow("union of ranges") << two << "fuse S1.i S2.i" << "1:0 1:1 2:1 1:2 2:2 2:3";
        QTest::newRow("shifted fusion")
            << two << "shift S2.i -1\nfuse S1.i S2.i" << "1:0 2:1 1:1 2:2 1:2 2:3";
        QTest::newRow("fission") << imperfect << "fission i" << "1:0 1:1 2:00 2:01 2:10 2:11";
        QTest::newRow("collapsed triangle")
            << triangle << "collapse i j ij\nreverse ij" << "22 21 20 11 10 00";
        QTest::newRow("jam") << kGrid << "unroll-and-jam i 2" << "00 10 01 11 02 12 20 21 22";
        QTest::newRow("full-width characters") << kGrid << "reorder\u3000\uFF4A\uFF0Ci \uFF03 swap"
                                               << "00 10 20 01 11 21 02 12 22";
        QTest::newRow("as people type") << kGrid << "\uFEFF  REORDER j,\u00A0i;  # swap\r\n\r\n"
                                        << "00 10 20 01 11 21 02 12 22";
    }

    void runsInThisOrder()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        const Staged staged(program.toStdString(), schedule.toStdString());
        QCOMPARE(staged.problem(), "");
        QTEST(orderOf(staged.nest()), "order");
        QCOMPARE(staged.fault(), "");
    }

    void refusesWithRepairs_data()
    {
        addTextColumns({"program", "schedule", "message", "repairs"});
        QTest::newRow("flow")
            << kSlanted << "reorder j i"
            << "S1 at i = 2, j = 0 would read G[1][1] before S1 at i = 1, j = 1 writes it."
            << "skew j by i 1; reorder j i";
        QTest::newRow("anti") << "int A[5]; for (i = 0; i < 4; i++) A[i] = A[i + 1];" << "reverse i"
                              << "S1 at i = 1 would overwrite A[1] before S1 at i = 0 reads it."
                              << "";
        QTest::newRow("output") << "int A[5], B[5]; for (i = 0; i < 2; i++) A[0] = B[i];"
                                << "reverse i"
                                << "S1 at i = 1 would write A[0] before S1 at i = 0 does, so the "
                                   "older value would stay."
                                << "";
        QTest::newRow("fusion") << kWindow << "fuse S1.y S2.y"
                                << "S2 at y = 0 would read t[2] before S1 at y = 2 writes it."
                                << "shift S2.y 2; fuse S1.y S2.y";
        QTest::newRow("wavefront") << kSeidel << "parallel i"
                                   << "Two threads would race for G[1][1]: one writes it at i = 1, "
                                      "the other reads it at i = 2."
                                   << "skew j by i 1; reorder j i; parallel i";
        QTest::newRow("reduction")
            << kProduct << "parallel k"
            << "Two threads would both add to C[0][0]: one at k = 0, the other at k = 1."
            << "parallel i | partial C over k; parallel k | atomic S1; parallel k";
        const char* const total = "int A[99], s; for (i = 0; i < 99; i++) s += A[i];";
        QTest::newRow("long sum on threads")
            << total << "parallel i"
            << "Two threads would both add to s: one at i = 0, the other at i = 1."
            << "split i 7 io ii; partial s over io; parallel io | atomic S1; parallel i";
        QTest::newRow("long sum in lanes")
            << total << "vectorize i"
            << "Two vector lanes would both add to s: one at i = 0, the other at i = 1."
            << "split i 16 io ii; partial s over ii at root; vectorize ii";
        QTest::newRow("temporary outside") << kTemporary << "parallel i"
                                           << "Two threads would race for t: one writes it at i = "
                                              "0 in S1, the other reads it at i = 1 in S2."
                                           << "privatize t at i; parallel i";
        QTest::newRow("one of two statements")
            << "int A[6], B[6]; for (i = 1; i < 6; i++) { A[i] = A[i - 1]; B[i] = A[i]; }"
            << "vectorize i"
            << "Two vector lanes would race for A[1]: one writes it at i = 1, the other reads it "
               "at i = 2."
            << "fission i; vectorize S2.i";
        QTest::newRow("a later step makes the race")
            << kSlanted << "skew j by i 1\nparallel j\nskew j by i 1\nreorder j i"
            << "Two threads would race for G[1][1]: one writes it at i = 1, j = 1, the other reads "
               "it at i = 2, j = 0."
            << "skew j by i -1; reorder j i";
        QTest::newRow("data decides")
            << "int H[4], D[4]; for (i = 0; i < 4; i++) H[D[i]] = i;" << "reverse i"
            << "This cannot be proved safe: S1 at i = 0 and S1 at i = 1 may touch the same element "
               "of H, "
               "since a subscript or a condition depends on data or is not affine."
            << "";
    }

    void refusesWithRepairs()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        const StepOutcome outcome = lastStepOf(program.toStdString(), schedule.toStdString());
        QCOMPARE(outcome.verdict, StepOutcome::Verdict::Refused);
        QTEST(QString::fromStdString(outcome.problem->message.text()), "message");
        std::vector<std::string> repairs;
        repairs.reserve(outcome.repairs.size());
        for (const Repair& repair : outcome.repairs)
            repairs.push_back(joined(repair.steps, "; "));
        QTEST(QString::fromStdString(joined(repairs, " | ")), "repairs");
    }

    void saysWhatElseItDid_data()
    {
        addTextColumns({"program", "schedule", "note"});
        const char* const dot = "float A[3][3], s[3]; for (i = 0; i < 3; i++) { float t = 0;"
                                " for (j = 0; j < 3; j++) t += A[i][j]; s[i] = t; }";
        QTest::newRow("rounding") << kProduct << "reverse k" << "so their rounding changes";
        QTest::newRow("skew") << kGrid << "skew j by i" << "A skew alone changes no order";
        QTest::newRow("distribution") << dot << "reorder j i" << "i is first distributed";
        QTest::newRow("expansion")
            << dot << "reorder j i" << "t is expanded to one copy for each iteration of i";
        QTest::newRow("private") << kTemporary << "privatize t at i"
                                 << "its own t, which stops being a result";
        QTest::newRow("idle fission") << kGrid << "fission i" << "so nothing changes";
    }

    void saysWhatElseItDid()
    {
        QFETCH(QString, program);
        QFETCH(QString, schedule);
        QFETCH(QString, note);
        QString notes;
        for (const Message& one : lastStepOf(program.toStdString(), schedule.toStdString()).notes)
            notes += QString::fromStdString(one.text());
        QVERIFY2(notes.contains(note), qPrintable(notes));
    }

    void keepsTheOrderOfEachSumSilently()
    {
        QVERIFY(lastStepOf(kProduct, "reorder k i j").notes.empty());
    }

    void forcedStepRunsAndGoesWrong()
    {
        const Staged staged(kSlanted, "force reorder j i");
        const StepOutcome& step = staged.scheduled.steps.front();
        QCOMPARE(step.verdict, StepOutcome::Verdict::Forced);
        QCOMPARE(iterationText(step.witness->sink), "i = 2, j = 0");
        QVERIFY(step.problem->text().ends_with("It is forced, so the result may be wrong."));
        QVERIFY(staged.fault().startsWith("G differs"));
    }

    void forcedRaceDoesNotBlockLaterSteps()
    {
        QCOMPARE(Staged(kProduct, "force parallel k\nunroll i 2").problem(), "");
    }

    void goesOnAfterASkippedStep()
    {
        const Staged staged(kGrid, "split x 2\nreorder j i");
        QCOMPARE(staged.scheduled.firstSkipped()->span.line, 1);
        QCOMPARE(orderOf(staged.nest()), "00 10 20 01 11 21 02 12 22");
    }

    void offersOnlyLegalSteps()
    {
        const Nest nest = must(parseProgram(kSlanted)).nest;
        const auto offers = [&](std::size_t depth, const char* step) {
            const LoopId loop = statementsOf(nest.body).front().loops[depth]->id;
            return std::ranges::count(legalStepsAt(nest, loop, {}, {"cpu", Cpu{}}), step) == 1;
        };
        QVERIFY(offers(1, "parallel j") && offers(1, "skew j by i 1") && offers(1, "reverse j"));
        QVERIFY(!offers(0, "parallel i") && !offers(0, "reorder j i") && !offers(0, "reverse i"));
    }

    void stopsWhenCancelled()
    {
        const Nest nest = must(parseProgram(kProduct)).nest;
        int calls = 0;
        const auto scheduled = applySchedule(nest, "tile i j k by 2", {}, {"cpu", Cpu{}}, {},
                                             Progress([&](double) { return ++calls < 4; }));
        QCOMPARE(scheduled.error().kind, Diagnostic::Kind::Cancelled);
    }
};

TILESCOPE_TEST(LoopStepsTest)

#include "loop_steps_test.moc"
