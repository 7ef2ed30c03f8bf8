#include "app/pages/movement/timeline_strip.h"
#include "core/lesson/controls.h"
#include "core/lesson/verify.h"
#include "tests/lesson/support.h"
#include "tests/window/support.h"

namespace tilescope {
namespace {

/// A lesson on the tiled matrix multiply with the steps `a` and `b`.
std::shared_ptr<const Lesson> twoStepLesson(const std::string& steps, const std::string& words,
                                            const std::string& language = "en")
{
    const Scratch folder;
    folder.write("lesson.yaml",
                 "lesson: 1\nexperiments:\n  one: {from: matmul-tiled}\nsteps:\n" + steps);
    folder.write(language + ".md", "# Two\nSteps.\n## a: A\nLook.\n## b: B\n" + words + "\n");
    return must(readCourse(folder.path())).lessons.at(0);
}

const PageLabels kSomeLabels{{"space", "Iterations"}, {"locality", "Locality"}};
const char* const kPlainSteps = "  a: {at: 0}\n  b: {at: 1}\n";

} // namespace

class LessonControlsTest : public QObject {
    Q_OBJECT
private slots:
    void aControlArrivesWithItsStep_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("control");
        QTest::newRow("a page that is shown") << "page: locality" << "Look." << "locality";
        QTest::newRow("a page in bold") << "at: 1" << "Open **Iterations**." << "space";
        QTest::newRow("a page called so") << "at: 1" << "See the locality page." << "locality";
        QTest::newRow("a named button") << "at: 1" << "Press Run for\nreal." << "run";
        QTest::newRow("a chart of runs") << "charts: [speed]" << "Look." << "run";
        QTest::newRow("playing") << "play: 2" << "Look." << "playback-speed";
        QTest::newRow("a unit") << "by: miss" << "Look." << "step-by";
        QTest::newRow("a tab") << "show: [source]" << "Look." << "source";
        QTest::newRow("the schedule") << "show: [schedule]" << "Look." << "gestures";
        QTest::newRow("the author's list") << "controls: [export]" << "Look." << "export";
        QTest::newRow("everything") << "controls: all" << "Look." << "machine-menu";
    }
    void aControlArrivesWithItsStep()
    {
        QFETCH(QString, keys);
        QFETCH(QString, words);
        QFETCH(QString, control);
        const auto lesson =
            twoStepLesson("  a: {at: 0}\n  b: {" + keys.toStdString() + "}\n", words.toStdString());
        QVERIFY(!controlsAt(*lesson, 0, true, kSomeLabels).has(control.toStdString()));
        QVERIFY(controlsAt(*lesson, 1, true, kSomeLabels).has(control.toStdString()));
    }

    void aCommonWordNamesNoPage()
    {
        const auto lesson = twoStepLesson(kPlainSteps, "Good. Iterations have locality.");
        const LessonControls controls = controlsAt(*lesson, 1, true, kSomeLabels);
        QVERIFY(!controls.has("space") && !controls.has("locality"));
    }

    void onlyTheSizesThatAreSpokenOfHaveSliders()
    {
        const std::string steps = "  a: {at: 0}\n  b: {show: [sizes]}\n";
        QCOMPARE(controlsAt(*twoStepLesson(steps, "Drag `T`."), 1, true, {}).withheldSizes,
                 std::set<std::string>{"N"});
        QVERIFY(controlsAt(*twoStepLesson(steps, "Try them."), 1, true, {}).withheldSizes.empty());
    }

    void aLessonInAnotherLanguageHasEveryControl()
    {
        QVERIFY(controlsAt(*twoStepLesson(kPlainSteps, "Schau.", "de"), 0, true, {}).hasAll);
    }

    void verifyNamesAnUnknownControl()
    {
        const auto lesson = twoStepLesson("  a: {controls: [T, runn]}\n  b: {at: 1}\n", "Look.");
        const auto onlyMovement = [](const StepView& view, const Study&) {
            return checkAmong(view.page, {"movement"}, verbatim("No such page."));
        };
        const LessonErrors errors = verifyLesson(lesson, {}, onlyMovement);
        QCOMPARE(errors.size(), 1U);
        QVERIFY(errors[0].problem.text().starts_with("There is no control, page or size runn."));
    }

    void everyChallengeOfTheCourseHasItsControls()
    {
        for (const std::shared_ptr<const Lesson>& lesson : builtInCourse().lessons) {
            for (int place = 0; place < std::ssize(lesson->steps); ++place) {
                const std::optional<Challenge>& challenge = lesson->steps[place].challenge;
                const LessonControls controls = controlsAt(*lesson, place, true, {});
                for (const LocatedText& name : challenge.value_or(Challenge()).mayChange)
                    QVERIFY2(!controls.withheldSizes.contains(name.text), lesson->name.c_str());
            }
        }
    }

    void theWindowShowsThemOneAtATime()
    {
        const SampleLesson sample;
        Workbench room("matmul-tiled", {1366, 700});
        room.window.open(sample.path().c_str());
        room.settle();
        room.click("Flipping");
        LessonSession& session = room.window.lessons();
        for (const char* name : {"Movement", "Analyse", "Run for real", "Export", "Machine in use"})
            QVERIFY2(!room.shows(name), name);
        QVERIFY(room.shows("Step forward"));
        QVERIFY(std::ranges::none_of(room.all<TimelineStrip>(), &QWidget::isVisible));
        QCOMPARE(session.document().editing(), Document::Editing::WithoutGestures);

        session.goTo(3);
        room.settle();
        QVERIFY(room.shows("Movement") && room.shows("Locality") && !room.shows("Iterations"));
        QVERIFY(room.shows("Running") && !room.shows("Assembly") && !room.shows("real run"));
        room.retype("Schedule", "tile i j by T");
        QVERIFY(room.says("T as watched") && !room.says("N as watched"));
        QCOMPARE(session.document().editing(), Document::Editing::Free);

        room.click("Show all controls");
        for (const char* name : {"Analyse", "Run for real", "Export", "Assembly", "real run"})
            QVERIFY2(room.shows(name), name);
        QVERIFY(room.says("N in the real run"));
        room.click("Explore");
        QVERIFY(room.shows("Run for real") && room.shows("Iterations"));
    }

    void anOpenQuestionRefusesEveryEdit()
    {
        const SampleLesson sample;
        Workbench room;
        room.window.open(sample.path().c_str());
        LessonSession& session = room.window.lessons();
        session.open(session.course().lessons.front(), 1);
        room.settle();
        Document& document = session.document();
        document.replaceStep({}, {"reverse i"});
        QCOMPARE(document.experiment().schedule, "");
        QVERIFY(room.says("Answer the question first."));
        session.answer("16");
        document.replaceStep({}, {"reverse i"});
        QCOMPARE(document.experiment().schedule, "reverse i\n");
        QVERIFY(!room.says("Answer the question first."));
    }
};

TILESCOPE_TEST(LessonControlsTest)

} // namespace tilescope

#include "lesson_controls_test.moc"
