// Presenting: the page fills the screen, and the code or a chart stands beside it on request.

#include "app/window/main_window.h"

#include "app/window/columns.h"
#include "app/window/header.h"
#include "app/window/lesson_workspace.h"
#include "app/window/page_stack.h"
#include "app/window/presenter_controls.h"

#include <QLayout>
#include <QMenuBar>

namespace tilescope::inline window {

void MainWindow::addPresenterControls()
{
    m_presenterControls = new PresenterControls(*this);
    m_header->addControls(m_presenterControls);
    connect(m_presenterControls, &PresenterControls::toggled, this, &MainWindow::toggleBeside);
    connect(m_presenterControls, &PresenterControls::turned, this, &MainWindow::turn);
    connect(m_presenterControls, &PresenterControls::pagesWanted, this,
            [this](QMenu* menu) { shownPages().fillMenu(*menu); });
    connect(m_pages, &PageStack::turned, this, &MainWindow::showPresenterControls);
    connect(m_document, &Document::studyChanged, this, &MainWindow::showPresenterControls);
}

void MainWindow::turn(int by)
{
    if (!isOnLessons())
        m_pages->turn(by);
    else if (m_session->lesson() && by > 0 && m_presenter != nullptr && m_session->isAsking())
        m_session->answer(LessonSession::kNoAnswer);
    else if (m_session->lesson())
        m_session->goTo(m_session->place() + by);
}

void MainWindow::setPresenting(bool isPresenting)
{
    if (isPresenting == (m_presenter != nullptr))
        return;
    if (isPresenting) {
        m_presentedChart = m_charts->chartAt(0).figure().name;
        m_columns->addWidget(m_besidePicture = new SideColumn(*m_document));
        m_besidePicture->setControls({.hasAll = true});
        m_content->setParent(nullptr);
        m_presenter = new Presenter(*m_content);
        layout()->addWidget(m_presenter);
        m_presenter->setFocus();
        connect(
            m_presenter, &Presenter::dismissed, this, [this] { setPresenting(false); },
            Qt::QueuedConnection);
    } else {
        delete std::exchange(m_presenter, nullptr);
        delete std::exchange(m_besidePicture, nullptr);
        layout()->addWidget(m_content);
        m_content->show();
    }
    // The menus are hidden, but their keys go on working.
    for (QAction* menu : m_header->menus().actions())
        isPresenting ? addAction(menu) : removeAction(menu);
    for (QAction* pane : m_paneSwitches)
        pane->setEnabled(!isPresenting);
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, isPresenting));
    m_header->setPresenting(isPresenting);
    m_presenterControls->setShown(isPresenting);
    m_footer->setVisible(!isPresenting);
    m_pages->setTabsShown(!isPresenting);
    m_session->setKeepsProgress(!isPresenting);
    followLesson();
    resetBeside();
    shownPages().page().setFocus();
}

void MainWindow::resetBeside()
{
    m_beside = m_chosenBeside;
    if (!isOnLessons())
        m_beside.words = false;
    else if (m_session->lesson())
        m_beside = besideAt(m_session->step(), m_session->isAsking(), m_chosenBeside);
    showBeside();
}

void MainWindow::toggleBeside(Beside::Part part)
{
    if (part == &Beside::words && !isOnLessons())
        return;
    m_beside.toggle(part);
    if (m_chosenBeside.*part != m_beside.*part)
        m_chosenBeside.toggle(part);
    showBeside();
    shownPages().page().setFocus();
}

void MainWindow::showBeside()
{
    const bool isPresenting = m_presenter != nullptr;
    if (m_workspace != nullptr)
        m_workspace->setBeside(isPresenting ? std::optional(m_beside) : std::nullopt);
    if (isPresenting && !isOnLessons()) {
        if (const Figure& last = m_besidePicture->charts().chartAt(0).figure(); !last.name.empty())
            m_presentedChart = last.name;
        m_besidePicture->setView(narrowedTo(m_beside, {.charts = {{m_presentedChart}}}, false),
                                 false);
    }
    showChartsIfRoom();
    showPresenterControls();
}

void MainWindow::showPresenterControls()
{
    if (m_presenter == nullptr)
        return;
    const PageStack& pages = shownPages();
    PresenterControls::State state{.shown = m_beside};
    bool showsPage = true;
    if (!isOnLessons()) {
        const bool hasProgram = !m_document->experiment().trace;
        state.allowed = {.code = hasProgram, .chart = true, .sizes = hasProgram};
    } else if (m_session->lesson()) {
        state.hasSteps = true;
        state.allowed = besideAllowed(m_session->view(), m_session->isAsking());
        showsPage = m_session->view().picture.empty();
    } else {
        showsPage = false;
    }
    if (showsPage && pages.offersOtherPages())
        state.page = pages.kind().label;
    m_presenterControls->setState(state);
    m_presenter->setLeastWidth(m_beside.wordsWidth() + pages.comfortableWidth() +
                               m_beside.sideWidth());
}

} // namespace tilescope::inline window
