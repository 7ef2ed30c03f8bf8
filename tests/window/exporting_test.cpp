#include "app/classroom/lesson_session.h"
#include "app/document/player.h"
#include "app/export/animation.h"
#include "app/widgets/language.h"
#include "app/window/notice.h"
#include "tests/files/support.h"
#include "tests/window/support.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace tilescope {

class ExportingTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { setLanguage(Language::English); }

    void copiesTheViewToTheClipboard()
    {
        Workbench bench;
        QMenu& menu = *bench.find<QPushButton>("Export").menu();
        emit menu.aboutToShow();
        const QList<QMenu*> submenus = menu.findChildren<QMenu*>();
        const auto view = std::ranges::find(submenus, "The Movement view", &QMenu::title);
        QVERIFY(view != submenus.end());
        const QList<QAction*> items = (*view)->actions();
        QCOMPARE(std::ranges::count(items, "Export as GIF…", &QAction::text), 1);
        (*std::ranges::find(items, "Copy as picture", &QAction::text))->trigger();
        QCOMPARE(QApplication::clipboard()->image().size(), 2 * bench.find<Page>().size());
    }

    void savesAWorksheetThroughAnotherProcess()
    {
        Workbench bench;
        bench.window.showSide(true);
        LessonSession& session = bench.window.lessons();
        session.open(session.course().lessons.front(), 0);
        const Scratch scratch;
        QTimer::singleShot(0, [&] {
            auto* dialog = bench.window.findChild<QFileDialog*>();
            dialog->findChild<QLineEdit*>("fileNameEdit")
                ->setText(QString::fromStdString(scratch.path("sheet.pdf")));
            static_cast<QDialog*>(dialog)->accept();
        });
        const QList<QAction*> actions = bench.window.findChildren<QAction*>();
        (*std::ranges::find(actions, "Save a worksheet…", &QAction::text))->trigger();
        bench.settle();
        VERIFY_CONTAINS(bench.find<Notice>().text(), "Saved");
        QVERIFY(scratch.read("sheet.pdf").starts_with("%PDF"));
    }

    void aCancelledGifLeavesTheFileAndTheMoment()
    {
        const Workbench bench;
        bench.document().player().seek(100);
        bench.settle();
        const Scratch scratch;
        const QString path = QString::fromStdString(scratch.write("old.gif", "old"));
        const Result<void> done =
            exportClip(path, bench.find<Page>(), *bench.document().study(), {0, 50, 1},
                       {{640, 480}}, Progress([](double share) { return share < 0.5; }));
        QVERIFY(!done && done.error().kind == Diagnostic::Kind::Cancelled);
        QCOMPARE(scratch.read("old.gif"), "old");
        QCOMPARE(bench.document().player().frame()->position, 100);
    }

    void anotherLanguageKeepsTheEdits()
    {
        const Workbench english;
        english.retype("Schedule", "reorder k j");
        setLanguage(Language::Korean);
        Workbench korean("transpose");
        korean.window.continueFrom(english.window);
        korean.settle();
        QCOMPARE(korean.document().experiment(), english.document().experiment());
        QCOMPARE(korean.window.windowTitle(), "타일링한 행렬 곱셈 – Tilescope");
        QVERIFY(korean.find<QPushButton>("실제로 실행").isEnabled());
    }
};

TILESCOPE_TEST(ExportingTest)

} // namespace tilescope

#include "exporting_test.moc"
