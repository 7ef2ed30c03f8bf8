// The main window's start page and its Help menu.

#include "app/document/player.h"
#include "app/help/about_dialog.h"
#include "app/help/manual_window.h"
#include "app/help/start_page.h"
#include "app/widgets/language.h"
#include "app/window/course_actions.h"
#include "app/window/file_actions.h"
#include "app/window/header.h"
#include "app/window/main_window.h"
#include "app/window/page_stack.h"

#include <QMenu>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTextEdit>
#include <QUndoGroup>

namespace tilescope::inline window {

void MainWindow::fillHelpMenu(QMenu& menu)
{
    const auto showManual = [this] { manual().showAt(); };
    // On the Lessons side, F1 opens the glossary.
    m_actionsOfSide[0] << menu.addAction(tr("&Manual"), Qt::Key_F1, this, showManual);
    m_actionsOfSide[1] << menu.addAction(tr("&Manual"), this, showManual);
    menu.addAction(tr("Schedule &steps, before and after"), this,
                   [this] { manual().showAt(Manual::kStepsFile); });
    menu.addAction(tr("&Keys"), this, [this] {
        manual().showAt(isOnLessons() ? "classroom.md#on-your-own" : "window.md#keys");
    });
    menu.addSeparator();
    menu.addAction(tr("Start &page"), Qt::ALT | Qt::Key_Home, this, [this] { showStart(); });
    menu.addAction(tr("&About Tilescope"), this, [this] { (new AboutDialog(this))->show(); });
    connect(m_files, &FileActions::startWanted, this, [this] { showStart(); });
    connect(m_header, &Header::startWanted, this, [this] { showStart(); });
}

ManualWindow& MainWindow::manual()
{
    auto* made = findChild<ManualWindow*>(QString(), Qt::FindDirectChildrenOnly);
    return made != nullptr ? *made : *new ManualWindow(this);
}

void MainWindow::makeStartPage()
{
    m_start = new StartPage;
    m_start->hide();
    qobject_cast<QBoxLayout*>(m_sides->parentWidget()->layout())->addWidget(m_start, 1);
    connect(m_start, &StartPage::firstLessonWanted, this, [this] {
        showSide(true);
        if (!m_session->course().folder.empty())
            m_course->open({});
        m_session->open(m_session->course().lessons.front());
    });
    connect(m_start, &StartPage::courseWanted, this, [this] {
        showSide(true);
        m_session->open(nullptr);
    });
    connect(m_start, &StartPage::manualWanted, this, [this] { manual().showAt(); });
    connect(m_start, &StartPage::openWorkWanted, this, [this] { showSide(false); });
    const auto playOpened = [this] {
        showPage("movement");
        m_document->player().setPlaying(true);
    };
    connect(&m_start->gallery(), &Gallery::examplePicked, this,
            [this, playOpened](const QString& name) {
                m_files->open(name);
                if (!isOnStart())
                    playOpened();
            });
    PasteCard& paste = m_start->pasteCard();
    connect(&paste, &PasteCard::fileWanted, m_files, &FileActions::askToOpen);
    connect(&paste, &PasteCard::experimentMade, this,
            [this, &paste, playOpened](const Experiment& experiment) {
                m_files->startUnsaved(experiment);
                if (isOnStart())
                    return;
                playOpened();
                paste.field().clear();
            });
}

void MainWindow::showStart(bool offersWayBack)
{
    if (isOnStart())
        return;
    if (m_start == nullptr)
        makeStartPage();
    setPresenting(false);
    showSide(false);
    m_playsAfterStart = m_document->player().isPlaying();
    m_document->player().setPlaying(false);
    // Nothing may edit or run the experiment while it is out of sight.
    m_histories->setActiveStack(nullptr);
    m_runMenu->setVisible(false);
    m_header->setOnStart(true);
    const std::string& title = m_document->experiment().title;
    m_start->setOpenWork(!offersWayBack  ? QString()
                         : title.empty() ? tr("Untitled")
                                         : translatedTitle(title));
    m_sides->hide();
    m_start->verticalScrollBar()->setValue(0);
    m_start->show();
    m_start->setFocus();
    setWindowTitle("Tilescope");
}

void MainWindow::leaveStart()
{
    if (!isOnStart())
        return;
    m_header->setOnStart(false);
    m_sides->show();
    m_start->hide();
    m_document->player().setPlaying(m_playsAfterStart);
    shownPages().page().setFocus();
}

bool MainWindow::isOnStart() const
{
    return m_start != nullptr && !m_start->isHidden();
}

void MainWindow::continueStartFrom(const MainWindow& other)
{
    if (!other.isOnStart())
        return;
    showStart();
    m_start->pasteCard().field().setPlainText(other.m_start->pasteCard().field().toPlainText());
}

} // namespace tilescope::inline window
