// The main window's two sides.

#include "app/classroom/lesson_pane.h"
#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/widgets/language.h"
#include "app/window/course_actions.h"
#include "app/window/header.h"
#include "app/window/lesson_workspace.h"
#include "app/window/main_window.h"
#include "app/window/page_stack.h"

#include "app/widgets/parts.h"
#include "app/window/file_actions.h"
#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QScrollArea>
#include <QStackedWidget>
#include <QUndoGroup>

namespace tilescope::inline window {

/// Shows the notes on the teacher's own screen, while the class sees the other one.
void MainWindow::showNotesWindow()
{
    auto* window = new QDialog(this);
    auto* words = new Prose;
    auto* content = new QWidget;
    stackIn(content, 0, {words, nullptr})->setContentsMargins(22, 18, 22, 18);
    stackIn(window, 0, {scrollerOf(content)});
    const auto refresh = [this, words] {
        const Chapter chapter = m_session->lesson() ? m_session->content().chapter : Chapter();
        std::string markdown = chapter.id.empty() ? "" : "**" + chapter.opening.heading + "**";
        for (const char* part : {"notes", "explain", "solution"})
            markdown += "\n\n" + chapter.part(part).body;
        words->setMarkdown(markdown, {{kTitlePx}});
    };
    refresh();
    connect(m_session, &LessonSession::stepContentChanged, window, refresh);
    window->setWindowTitle(tr("Teacher's notes"));
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->setAttribute(Qt::WA_ShowWithoutActivating);
    window->resize(480, 420);
    window->show();
}

void MainWindow::makeLessonWorkspace()
{
    m_workspace = new LessonWorkspace(*m_session, m_course->featured());
    m_sides->addWidget(m_workspace);
    connect(m_workspace, &LessonWorkspace::viewShown, this, &MainWindow::followLesson);
    connect(m_workspace, &LessonWorkspace::viewShown, this, &MainWindow::resetBeside);
    connect(&m_workspace->pages(), &PageStack::turned, this, &MainWindow::showPresenterControls);
    connect(&m_session->document(), &Document::studyChanged, this,
            &MainWindow::showPresenterControls);
    connect(&m_workspace->pane(), &LessonPane::exploreWanted, this, [this] {
        if (!m_files->mayClose())
            return;
        Experiment experiment = m_session->document().experiment();
        experiment.title = inCurrentLanguage(m_session->lesson()->texts).opening.heading;
        m_files->file().startFrom(experiment);
        m_document->setScale(m_session->document().scale());
    });
    m_course->open({});
}

void MainWindow::showSide(bool isLessons)
{
    if (isLessons && m_workspace == nullptr)
        makeLessonWorkspace();
    Document& left = shownDocument();
    m_sides->setCurrentIndex(isLessons ? 1 : 0);
    if (&left != &shownDocument()) {
        left.player().setPlaying(false);
        shownDocument().runs().setOption(&RunOptions::via, left.runs().options().via);
    }
    m_histories->setActiveStack(&shownDocument().history());
    for (const bool side : {false, true}) {
        for (QAction* action : m_actionsOfSide[side ? 1 : 0])
            action->setVisible(side == isLessons);
    }
    followLesson();
    resetBeside();
}

void MainWindow::followLesson()
{
    const std::shared_ptr<const Lesson>& lesson = m_session->lesson();
    QString title = translatedTitle(m_document->experiment().title);
    if (isOnLessons()) {
        title = lesson ? inCurrentLanguage(lesson->texts).opening.heading.c_str() : "";
        QString heading = title;
        // The step's text may be out of sight.
        if (lesson && m_presenter != nullptr)
            heading = tr("%1: step %2 of %3")
                          .arg(title, QString::number(m_session->place() + 1),
                               QString::number(lesson->steps.size()));
        const LessonControls& controls = m_workspace->controls();
        m_header->showLesson(
            m_session->document(), heading, lesson && m_session->isAsking(),
            {controls.has("machine-menu"), controls.has("run"), controls.has("export")});
    } else {
        m_header->showExplore();
    }
    setWindowTitle(tr("%1 – Tilescope").arg(isOnLessons() && !lesson ? tr("Lessons") : title));
}

bool MainWindow::isOnLessons() const
{
    return m_sides->currentIndex() == 1;
}

Document& MainWindow::shownDocument() const
{
    return isOnLessons() ? m_session->document() : *m_document;
}

PageStack& MainWindow::shownPages() const
{
    return isOnLessons() ? m_workspace->pages() : *m_pages;
}

ChartColumn& MainWindow::shownCharts() const
{
    return isOnLessons() ? m_workspace->charts() : *m_charts;
}

} // namespace tilescope::inline window
