// The main window's menus and keys.

#include "app/classroom/lesson_pane.h"
#include "app/document/player.h"
#include "app/export/export_menu.h"
#include "app/pages/chart_column.h"
#include "app/widgets/language.h"
#include "app/window/course_actions.h"
#include "app/window/file_actions.h"
#include "app/window/header.h"
#include "app/window/lesson_workspace.h"
#include "app/window/main_window.h"
#include "app/window/notice.h"
#include "app/window/page_stack.h"
#include "app/window/run_menu.h"

#include <QMenuBar>
#include <QShortcut>
#include <QUndoGroup>

namespace tilescope::inline window {

void MainWindow::addMenus()
{
    const auto addMenu = [this](const QString& title, bool isOfLessons) -> QMenu& {
        QMenu* menu = m_header->menus().addMenu(title);
        m_actionsOfSide[isOfLessons ? 1 : 0] << menu->menuAction();
        return *menu;
    };
    m_files->fillFileMenu(addMenu(tr("&File"), false));
    m_course = new CourseActions(*m_session, addMenu(tr("&Course"), true), *this);
    fillEditMenu(*m_header->menus().addMenu(tr("&Edit")));
    fillViewMenu(*m_header->menus().addMenu(tr("&View")));
    fillRunMenu(addMenu(tr("&Run"), true), m_session->document().runs());
    fillRunMenu(addMenu(tr("&Run"), false), m_document->runs());
    m_histories->addStack(&m_document->history());
    m_histories->addStack(&m_session->document().history());

    connect(m_header, &Header::sideWanted, this, &MainWindow::showSide);
    // Queued, since the button is inside the widget that the presenter takes or gives back.
    connect(m_header, &Header::presentingWanted, this, &MainWindow::setPresenting,
            Qt::QueuedConnection);
    connect(m_course, &CourseActions::noticed, m_notice, &Notice::tell);
    connect(m_session, &LessonSession::failed, m_notice, &Notice::tell, Qt::QueuedConnection);
    connect(&m_session->document(), &Document::editRefused, this, [this] {
        m_notice->tell({.kind = Diagnostic::Kind::Note,
                        .message = msg("Answer the question first."),
                        .hint = msg("Until then, the experiment cannot be changed.")});
    });
}

void MainWindow::fillEditMenu(QMenu& menu)
{
    QAction* undo = m_histories->createUndoAction(&menu, tr("&Undo"));
    QAction* redo = m_histories->createRedoAction(&menu, tr("&Redo"));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu.addActions({undo, redo});
}

void MainWindow::fillViewMenu(QMenu& menu)
{
    menu.addAction(tr("&Play or pause"), Qt::CTRL | Qt::Key_P, this, [this] {
        shownDocument().player().setPlaying(!shownDocument().player().isPlaying());
    });
    menu.addAction(tr("&Next view"), Qt::CTRL | Qt::Key_PageDown, this,
                   [this] { shownPages().turn(1); });
    menu.addAction(tr("Pre&vious view"), Qt::CTRL | Qt::Key_PageUp, this,
                   [this] { shownPages().turn(-1); });
    menu.addSeparator();
    const auto addSwitch = [&](const QString& label, const QKeySequence& key, bool isOn,
                               const std::function<void(bool)>& set) {
        QAction* action = menu.addAction(label, key, this, set);
        action->setCheckable(true);
        action->setChecked(isOn);
        return action;
    };
    m_paneSwitches << addSwitch(tr("&Editors"), Qt::Key_F9, true,
                                [this](bool) { showChartsIfRoom(); });
    m_paneSwitches << addSwitch(tr("&Charts"), Qt::Key_F10, true,
                                [this](bool isOn) { setWantsCharts(isOn); });
    menu.addAction(tr("&Wide or narrow editors"), Qt::SHIFT | Qt::Key_F9, this,
                   [this] { isOnLessons() ? m_workspace->toggleWideSide() : toggleWideEditors(); });
    m_paneSwitches[0]->setObjectName("editors");
    m_paneSwitches[1]->setObjectName("charts");
    m_actionsOfSide[0] << m_paneSwitches;
    addClassroomKeys(menu);
    addSwitch(tr("&Full screen"), Qt::Key_F11, false, [this](bool isOn) {
        setWindowState(windowState().setFlag(Qt::WindowFullScreen, isOn));
    });
    addSwitch(tr("&Dark theme"), Qt::CTRL | Qt::Key_D, currentTheme().isDark, [](bool isDark) {
        applyTheme(isDark ? Theme::dark() : Theme::light());
        rememberTheme(currentTheme());
    });
    // Each language names itself, so that it can be found from the other.
    const bool isKorean = currentLanguage() == Language::Korean;
    menu.addAction(isKorean ? "English" : "한국어", this, [this, isKorean] {
        setLanguage(isKorean ? Language::English : Language::Korean);
        rememberLanguage(currentLanguage());
        emit languageChanged();
    });
}

/// A clicker sends Page Up and Page Down, F5 and Escape, and B or a full stop.
void MainWindow::addClassroomKeys(QMenu& view)
{
    const auto onKey = [this](Qt::Key key, const std::function<void()>& act) {
        connect(new QShortcut(key, this), &QShortcut::activated, this, act);
    };
    onKey(Qt::Key_PageDown, [this] { turn(1); });
    onKey(Qt::Key_PageUp, [this] { turn(-1); });
    onKey(Qt::Key_F5, [this] { setPresenting(m_presenter == nullptr); });

    QAction* notes = view.addAction(tr("&Teacher's notes"), Qt::Key_F2, this,
                                    [this](bool isOn) { m_workspace->pane().setShowsNotes(isOn); });
    notes->setCheckable(true);
    m_actionsOfSide[1] << notes
                       << view.addAction(tr("Notes in a window of their &own"), this,
                                         &MainWindow::showNotesWindow);
}

void MainWindow::fillExportMenu(QMenu& menu)
{
    shownCharts().addExportMenus(menu);
    menu.addSeparator();
    addViewExports(menu, shownPages().page(), shownPages().kind().name, shownPages().kind().label,
                   shownDocument());
}

} // namespace tilescope::inline window
