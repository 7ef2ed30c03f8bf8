#include "app/classroom/lesson_session.h"
#include "app/window/file_actions.h"
#include "app/window/notice.h"
#include "app/window/recovery.h"
#include "tests/files/support.h"
#include "tests/window/support.h"

#include <QSettings>
#include <QSplitter>

namespace tilescope {
namespace {

QDir copiesFolder()
{
    return {qEnvironmentVariable("XDG_DATA_HOME") + "/tilescope/recovery", "*.tile"};
}

/// Edits in a window, and leaves its copy behind as a kill would.
void editAndDie(const QString& name)
{
    const Workbench bench(name);
    bench.document().replaceStep({}, {"reverse i"});
    QTRY_COMPARE_WITH_TIMEOUT(copiesFolder().count(), 1, 60'000);
    QVERIFY(QFile::copy(copiesFolder().entryInfoList()[0].filePath(),
                        copiesFolder().filePath("left.tile")));
}

FileActions& filesOf(const Workbench& bench)
{
    return *bench.window.findChild<FileActions*>();
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { copiesFolder().removeRecursively(); }

    void editsToAFileComeBackAndSaveWithItsComments()
    {
        const Scratch folder;
        const QString path = folder.write("50% 과제.tile", "# Week 3\n" + kSmallTranspose).c_str();
        editAndDie(path);
        const Workbench bench;
        filesOf(bench).recover("stencil");
        VERIFY_CONTAINS(bench.find<Notice>().text(), "Recover unsaved work");
        filesOf(bench).recover(path);
        QCOMPARE(filesOf(bench).file().path(), path);
        QVERIFY(Recovery::abandoned().isEmpty());

        must(filesOf(bench).file().saveAs(path));
        VERIFY_CONTAINS(folder.read("50% 과제.tile").c_str(), "# Week 3");
        VERIFY_CONTAINS(folder.read("50% 과제.tile").c_str(), "reverse i");
        QCOMPARE(copiesFolder().count(), 0);
    }

    void workWithoutAFileComesBackUnsaved()
    {
        editAndDie("matmul-naive");
        const Workbench bench;
        filesOf(bench).recover({});
        VERIFY_CONTAINS(bench.document().experiment().schedule.c_str(), "reverse i");
        QVERIFY(filesOf(bench).file().hasUnsavedWork());
        // Its own copy is locked, so a second window leaves it alone.
        const Workbench second("stencil");
        filesOf(second).recover({});
        QCOMPARE(second.document().experiment().title, "Five-point stencil");
        QCOMPARE(copiesFolder().count(), 1);
    }

    void aDamagedCopyIsSetAside()
    {
        copiesFolder().mkpath(".");
        QFile copy(copiesFolder().filePath("left.tile"));
        QVERIFY(copy.open(QFile::WriteOnly) && copy.write("program: [") > 0 && copy.flush());
        const Workbench bench;
        filesOf(bench).recover({});
        VERIFY_CONTAINS(bench.find<Notice>().text(), "set aside");
        QVERIFY(copiesFolder().exists("left.tile.unread"));
    }

    void twoWindowsAddToOneProgress()
    {
        Workbench first;
        Workbench second;
        first.window.showSide(true);
        second.window.showSide(true);
        first.window.lessons().setStudent("Kim");
        LessonSession& other = second.window.lessons();
        other.open(other.course().lessons.front(), 0);
        other.takeHint();
        const Answers kept =
            must(readAnswers(qgetenv("XDG_DATA_HOME").toStdString() + "/tilescope/progress.yaml"));
        QCOMPARE(kept.student, "Kim");
        QCOMPARE(kept.at(*other.lesson(), other.step()).hints, 1);
    }

    void theLayoutComesBack()
    {
        const auto columnsOf = [](const Workbench& bench) { return &bench.find<QSplitter>(); };
        Workbench before;
        before.press(Qt::Key_F10);
        QSplitterHandle* handle = columnsOf(before)->handle(1);
        QTest::mousePress(handle, Qt::LeftButton, {}, {0, 9});
        QTest::mouseMove(handle, {60, 9});
        QTest::mouseRelease(handle, Qt::LeftButton, {}, {0, 9});
        const int editorsWidth = columnsOf(before)->sizes()[0];
        QVERIFY(before.window.close());

        Workbench after;
        QVERIFY(columnsOf(after)->sizes()[0] != editorsWidth);
        after.window.restoreLayout();
        after.window.resize(before.window.size()); // the test's screen is smaller
        after.settle();
        QCOMPARE(columnsOf(after)->sizes()[0], editorsWidth);
        QVERIFY(columnsOf(after)->widget(2)->isHidden());
        QSettings("tilescope", "window").remove("layout");
    }
};

TILESCOPE_TEST(RecoveryTest)

} // namespace tilescope

#include "recovery_test.moc"
