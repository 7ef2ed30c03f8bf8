#include "app/classroom/lesson_session.h"
#include "app/document/player.h"
#include "app/widgets/charts/chart.h"
#include "tests/lesson/support.h"
#include "tests/window/support.h"

#include <QDir>
#include <QGraphicsView>
#include <QLineEdit>
#include <QStandardPaths>

namespace tilescope {
namespace {

QString progressFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/tilescope";
}

/// The window on the sample lesson's first step, with an example on its Explore side.
class Classroom : public Workbench {
public:
    explicit Classroom(const SampleLesson& sample) : Workbench("matmul-tiled", {1366, 768})
    {
        window.open(sample.path().c_str());
        settle();
        click("Flipping");
    }

    [[nodiscard]] LessonSession& session() const { return window.lessons(); }
    [[nodiscard]] bool showsAChart() const
    {
        return std::ranges::any_of(window.findChildren<Chart*>(), &QWidget::isVisible);
    }
    void goTo(int place) const
    {
        session().goTo(place);
        settle();
    }
};

} // namespace

class PlayingLessonsTest : public QObject {
    Q_OBJECT

private slots:
    void setsTheMomentAndKeepsTextAsText()
    {
        const SampleLesson sample;
        const Classroom room(sample);
        QVERIFY(room.says("While i<N & <b>"));
        QVERIFY(room.says("It misses 80 times"));
        QCOMPARE(room.session().document().player().position(), 5);
    }

    void asksBeforeItReveals()
    {
        const SampleLesson sample;
        const Classroom room(sample);
        room.click("Next ›");
        QVERIFY(!room.showsAChart());
        QVERIFY(room.says("Hidden until"));
        room.click("Show all controls");
        QVERIFY(!room.find<QAbstractButton>("Analyse").isEnabled());
        QVERIFY(!room.says("Once a line."));
        QTest::keyClicks(&room.find<QLineEdit>("Your prediction"), "64");
        room.click("Try it and see");
        QVERIFY(room.says("Not on every read."));
        QVERIFY(room.says("Once a line."));
        QVERIFY(room.showsAChart());
        QVERIFY(!room.says("Hidden until"));

        room.press(Qt::Key_PageDown);
        room.click("Fewer");
        room.click("Try it and see");
        QVERIFY(room.says("Right."));
        QVERIFY(room.find<QAbstractButton>("Spatial").isChecked());
    }

    void checksTheChallengeLiveAndRemembersIt()
    {
        const SampleLesson sample;
        {
            const Classroom room(sample);
            room.goTo(3);
            QVERIFY(room.says("Now 80"));
            room.session().document().setParameter("N", 2, Scale::Watched);
            room.settle();
            QVERIFY(room.says("N must stay 8."));
            room.click("Reset this step");
            room.retype("Schedule", "tile i j by T");
            QVERIFY(room.says("Now 56"));
            QVERIFY(room.says("Tiles of two."));
        }
        const Classroom again(sample);
        QCOMPARE(again.session().place(), 1);
        again.goTo(3);
        QVERIFY(again.says("Solved."));
        QVERIFY(!again.session().record().sawSolution);
    }

    void leavesTheStudentsOwnExperimentAlone()
    {
        const SampleLesson sample;
        const Classroom room(sample);
        room.click("Explore");
        room.retype("Schedule", "reverse i");
        room.click("Lessons");
        room.goTo(3);
        room.click("Hint");
        room.click("Show a solution");
        QVERIFY(room.session().record().sawSolution);
        room.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(room.says("Now 80"));
        room.click("Explore");
        QCOMPARE(room.document().experiment().schedule, "reverse i\n");
        QVERIFY(room.document().history().canUndo());
    }

    void takesAnExperimentAwayAndComesBack()
    {
        const SampleLesson sample;
        const Classroom room(sample);
        room.click("Explore on my own");
        QVERIFY(room.find<QAbstractButton>("Explore").isChecked());
        QCOMPARE(valueOf(room.document().experiment().parameters, "N"), 8);
        room.click("Lessons");
        QVERIFY(room.says("It misses 80 times"));
    }

    void setsADamagedProgressFileAside()
    {
        QDir(progressFolder()).removeRecursively();
        QDir().mkpath(progressFolder());
        QFile file(progressFolder() + "/progress.yaml");
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("answers: 7\n") > 0 && file.flush());
        const Workbench bench("memory");
        QVERIFY(bench.says("It is set aside"));
        QCOMPARE(QDir(progressFolder()).entryList({"progress.yaml*"}).size(), 2);
    }

    void presentsWithAClickerAndSavesNothing()
    {
        const SampleLesson sample;
        Classroom room(sample);
        room.press(Qt::Key_F5);
        room.window.showNormal();
        room.window.resize(1920, 1080);
        QTRY_COMPARE(room.find<QGraphicsView>().transform().m11(), 1.5);
        room.press(Qt::Key_PageDown);
        QVERIFY(room.session().isAsking());
        room.press(Qt::Key_PageDown);
        QCOMPARE(room.session().place(), 1);
        QVERIFY(!room.session().isAsking());
        room.press(Qt::Key_Escape);
        QTRY_VERIFY(room.session().isAsking());
        room.press(Qt::Key_F2);
        QVERIFY(room.says("Ask twice."));
    }

    void searchesTheGlossaryInEitherLanguage()
    {
        const Workbench bench("memory");
        bench.press(Qt::Key_F1);
        bench.find<QLineEdit>("Search in either language").setText("공유 메모리");
        QVERIFY(bench.says("Shared memory (on a GPU)"));
        QVERIFY(bench.says("Shared memory (between processors)"));
        QVERIFY(!bench.says("Amdahl"));
    }
};

TILESCOPE_TEST(PlayingLessonsTest)

} // namespace tilescope

#include "playing_lessons_test.moc"
