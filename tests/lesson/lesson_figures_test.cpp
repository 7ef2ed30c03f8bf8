#include "app/classroom/lesson_session.h"
#include "tests/cli/support.h"
#include "tests/window/support.h"

namespace tilescope {

class LessonFiguresTest : public QObject {
    Q_OBJECT

private slots:
    /// The window stops a count whenever the experiment changes, and asks again.
    void aCountThatWasStoppedIsNotKept()
    {
        const std::shared_ptr<const Lesson> lesson = must(builtInCourse().find("tiling"));
        bool wasStopped = true;
        for (int stopAt = 0; wasStopped; ++stopAt) {
            LessonEvaluator evaluator(lesson);
            must(evaluator.study("tiled"));
            int calls = 0;
            evaluator.setProgress(Progress([&](double) { return calls++ < stopAt; }));
            wasStopped = !evaluator.figure({"tiled.tile_lines"});
            evaluator.setProgress({});
            // Three tiles of 4 by 4 floats, at four floats to a line.
            QCOMPARE(must(evaluator.figure({"tiled.tile_lines"})), "12");
        }
    }

    void theWordsAndTheGaugeAgree()
    {
        Workbench bench("tiling");
        bench.window.lessons().goTo(1);
        bench.settle();
        QVERIFY(bench.says("the three tiles take 12 of the cache's 16"));
        QVERIFY(bench.says("Do the tiles fit? Yes, in L1"));
        QVERIFY(bench.says("One tile touches 12 cache lines, and L1 holds 16."));
    }

    void theWindowHasTheFiguresOfLessonText_data()
    {
        QTest::addColumn<QString>("name");
        for (const std::shared_ptr<const Lesson>& lesson : builtInCourse().lessons)
            QTest::newRow(lesson->name.c_str()) << QString::fromStdString(lesson->name);
    }

    /// The lesson's pane shows the session's sheet, so no widget is needed.
    void theWindowHasTheFiguresOfLessonText()
    {
        QFETCH(QString, name);
        const QString printed = typed({"lesson", "text", name.toStdString()}).out;
        Document document;
        LessonSession session(document);
        session.setKeepsProgress(false);
        session.open(must(m_course.find(name.toStdString())), 0);
        for (int place = 0; place < std::ssize(session.lesson()->steps); ++place) {
            session.goTo(place);
            if (session.isAsking())
                session.answer(LessonSession::kNoAnswer);
            waitUntilSettled(session);
            QVERIFY(!session.content().problem);
            const Chapter& chapter = session.content().chapter;
            QCOMPARE(chapter.id, session.step().id);
            std::vector passages{chapter.opening};
            for (const auto& [part, passage] : chapter.parts)
                passages.push_back(passage);
            for (const Passage& passage : passages)
                VERIFY_CONTAINS(printed, (passage.heading + '\n' + passage.body).c_str());
        }
    }

private:
    Course m_course = builtInCourse();
};

TILESCOPE_TEST(LessonFiguresTest)

} // namespace tilescope

#include "lesson_figures_test.moc"
