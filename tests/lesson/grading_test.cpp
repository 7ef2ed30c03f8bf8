#include "core/lesson/answers.h"
#include "core/lesson/judging.h"
#include "tests/cli/support.h"
#include "tests/lesson/support.h"

namespace tilescope {

class GradingTest : public QObject {
    Q_OBJECT

private slots:
    void readsNumbersAsTyped()
    {
        QCOMPARE(typedNumber(" 1,024 "), 1024);
        QCOMPARE(typedNumber("2.5×"), 2.5);
        QCOMPARE(typedNumber("50 %"), 50);
        for (const char* text : {"", "2,5", "nan", "inf", "four", "1e999"})
            QVERIFY2(!typedNumber(text), text);
    }

    void refusesShortCuts_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("violation");
        QTest::newRow("honest") << "Transpose" << "Mine" << "";
        QTest::newRow("a size of one's own") << "T: 2" << "T: 2, U: 3" << "";
        QTest::newRow("smaller problem") << "N: 8" << "N: 2" << "N must stay 8.";
        QTest::newRow("less work") << "j < N" << "j < 1" << "The program must stay as it was.";
        QTest::newRow("larger cache")
            << "size: 64" << "size: 1024" << "The machine must stay as it was.";
        QTest::newRow("result thrown away")
            << "tile i j by T" << "fold B 1" << "B must stay a result.";
        QTest::newRow("all in registers")
            << "tile i j by T" << "stage A B at root in register\n  stage A_reg at i in register"
            << "The registers hold only 512 B.";
        QTest::newRow("bad step") << "by T\n"
                                  << "by T\n  reverse q\n"
                                  << "The step reverse q is not proved.";
    }

    void refusesShortCuts()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, violation);
        const SampleLesson sample;
        const auto lesson = must(readCourse(sample.path())).lessons.at(0);
        LessonEvaluator evaluator(lesson);
        const Experiment attempt = must(
            parseExperiment(withChange(kTiledTranspose, from.toStdString(), to.toStdString())));
        const AttemptVerdict verdict = must(judgeAttempt(lesson->steps.back(), attempt, evaluator));
        VERIFY_CONTAINS(QString::fromStdString(verdict.violation.text()), violation);
        QCOMPARE(verdict.isSolved(), violation.isEmpty());
    }

    void keepsAnyText()
    {
        const Scratch scratch;
        const Answers answers{"김: \"O'Neil\" #1",
                              {{{"a, b", "null"}, {"- {x}", kTiledTranspose, 2, true, true}}}};
        must(saveAnswers(answers, scratch.path("a.yaml")));
        QVERIFY(must(readAnswers(scratch.path("a.yaml"))) == answers);
    }

    void judgesAfreshAndGoesOnPastBrokenFiles()
    {
        const SampleLesson sample;
        const Scratch handedIn;
        must(saveAnswers({"Ada",
                          {{{"flip", "guess"}, {"16"}},
                           {{"flip", "pick"}, {"fewer"}},
                           {{"flip", "beat"}, {.attempt = kTiledTranspose, .hints = 1}}}},
                         handedIn.path("a.yaml")));
        handedIn.write("b.yaml", "answers: 1\nsteps: [{lesson: flip\n");
        must(saveAnswers({"=1+1",
                          {{{"flip", "guess"}, {.answer = "@SUM(A1,A2)", .isDone = true}},
                           {{"flip", "beat"}, {.attempt = kSmallTranspose, .isDone = true}},
                           {{"other", "x"}, {"1"}}}},
                         handedIn.path("c.yaml")));
        const Session session =
            typed({"lesson", "grade", handedIn.path(), "--lessons", sample.path()});
        QCOMPARE(session.status, 0);
        QStringList rows = session.out.split('\n');
        VERIFY_CONTAINS(rows.takeAt(4), "b.yaml,,,,unreadable,0,,0,no,b.yaml:2:");
        QCOMPARE(rows.join('\n'),
                 "file,student,lesson,step,result,points,answer,hints,saw_solution,remark\n"
                 "a.yaml,Ada,flip,guess,right,1,16,0,no,\n"
                 "a.yaml,Ada,flip,pick,right,1,fewer,0,no,\n"
                 "a.yaml,Ada,flip,beat,solved,1,,1,no,\n"
                 "c.yaml,'=1+1,flip,guess,wrong,0,\"'@SUM(A1,A2)\",0,no,The answer is 16.\n"
                 "c.yaml,'=1+1,flip,pick,unanswered,0,,0,no,\n"
                 "c.yaml,'=1+1,flip,beat,unsolved,0,,0,no,Goals missed: few.\n"
                 "c.yaml,'=1+1,other,x,unknown,0,1,0,no,The lessons that were given have no such "
                 "step.\n");
    }
};

TILESCOPE_TEST(GradingTest)

} // namespace tilescope

#include "grading_test.moc"
