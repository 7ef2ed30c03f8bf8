#include "app/window/main_window.h"

#include "app/document/runs.h"
#include "app/editor/editor_pane.h"
#include "app/widgets/language.h"
#include "app/widgets/style_sheet.h"
#include "app/window/arrow_clicks.h"
#include "app/window/columns.h"
#include "app/window/course_actions.h"
#include "app/window/file_actions.h"
#include "app/window/header.h"
#include "app/window/notice.h"
#include "app/window/page_stack.h"
#include "app/window/source_bar.h"
#include "app/window/status_line.h"
#include "core/experiment/examples.h"

#include "app/widgets/parts.h"
#include <QCloseEvent>
#include <QStackedWidget>
#include <QUndoGroup>
#include <QVBoxLayout>

namespace tilescope::inline window {

MainWindow::MainWindow(QWidget* parent)
    : QWidget(parent),
      m_document(new Document(this)),
      m_session(new LessonSession(*new Document(this), this)),
      m_content(new QWidget(this)),
      m_files(new FileActions(*m_document, *this)),
      m_notice(new Notice),
      m_pages(new PageStack(*m_document)),
      m_charts(new ChartColumn(*m_document)),
      m_columns(new Columns),
      m_header(new Header(*m_document, *m_files)),
      m_sides(new QStackedWidget),
      m_histories(new QUndoGroup(this))
{
    new ArrowClicks(this);
    addMenus();
    m_columns->addWidget(new EditorPane(*m_document));
    m_columns->addWidget(m_pages);
    // Charts that need more height than a small screen has must not make the window taller.
    m_columns->addWidget(scrollerOf(m_charts));
    m_columns->widget(2)->setMinimumWidth(260);
    followColumns();
    addPresenterControls();

    auto* status = new StatusLine(*m_document, &m_files->file());
    connect(status, &StatusLine::resultWanted, this, [this] { showPage("result"); });
    stackIn(m_footer = new QWidget, 0, {styled("rule", new QFrame), status});
    auto* explore = new QWidget;
    stackIn(explore, 0, {new SourceBar(m_files->source()), m_columns, m_footer})->setStretch(1, 1);
    m_sides->addWidget(explore);
    stackIn(m_content, 0, {m_header, styled("rule", new QFrame), m_notice, m_sides})
        ->setStretch(3, 1);
    stackIn(this, 0, {m_content});

    connect(m_header, &Header::exportsWanted, this, [this](QMenu* menu) { fillExportMenu(*menu); });
    connect(m_header, &Header::pageWanted, this, [this](const QString& name) {
        if (!shownPages().isLocked())
            showPage(name);
    });
    connect(m_document, &Document::pinnedChanged, this, [this] {
        if (m_document->pinned())
            showPage("race");
    });
    connect(m_header, &Header::failed, m_notice, &Notice::tell);
    connect(m_files, &FileActions::noticed, m_notice, &Notice::tell);
    connect(&m_files->source(), &SourceFile::settled, m_notice, &Notice::hide);
    connect(m_document, &Document::wasReset, this, [this] { showSide(false); });
    connect(&m_files->file(), &OpenedFile::changed, this, [this] {
        setWindowTitle(tr("%1 – Tilescope").arg(translatedTitle(m_document->experiment().title)));
    });
    followRuns(*m_document);
    followRuns(m_session->document());
    showSide(false);
    resize(1600, 900);
    m_pages->page().setFocus();
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a valueless variant could throw.
MainWindow::~MainWindow()
{
    setPresenting(false);
    while (children().size() > 2)
        delete children().back();
}

void MainWindow::open(const QString& name)
{
    const QFileInfo file(name);
    if (file.isDir() || (!file.exists() && !exampleText(name.toStdString()) &&
                         builtInLessonFiles().contains(name.toStdString() + "/" + kLessonFile))) {
        showSide(true);
        m_course->open(name);
    } else {
        m_files->open(name);
    }
}

void MainWindow::continueFrom(const MainWindow& other)
{
    m_files->file().continueFrom(other.m_files->file());
    m_files->source().continueFrom(other.m_files->source());
    m_document->setScale(other.m_document->scale());
    m_document->runs().setOptions(other.m_document->runs().options());
    for (const Trial& trial : other.m_document->runs().trials())
        m_document->runs().add(trial);
    m_document->setPinned(other.m_document->pinned());
    showPage(other.m_pages->kind().name);
    other.rememberLayout();
    restoreLayout();
    setGeometry(other.geometry());
    setWindowState(other.windowState());
    if (other.m_workspace != nullptr) {
        showSide(true);
        m_session->setCourse(other.m_session->course());
        m_session->open(other.m_session->lesson(), other.m_session->place());
        showSide(other.isOnLessons());
    }
    continueStartFrom(other);
    setPresenting(other.m_presenter != nullptr);
}

Page* MainWindow::showPage(const QString& name)
{
    return shownPages().showPage(name);
}

void MainWindow::followRuns(Document& document)
{
    connect(&document, &Document::experimentChanged, m_notice, &QWidget::hide);
    Runs& runs = document.runs();
    connect(&runs, &Runs::changed, this, [this, &runs] {
        if (runs.failure())
            m_notice->tell(*runs.failure());
        else if (runs.isRunning())
            m_notice->hide();
    });
    // A wrong result is what a forced step is meant to teach, so show it on its own page.
    connect(&runs, &Runs::trialsChanged, this, [this, &runs] {
        if (runs.current() && runs.current()->measurement.verdict == Measurement::Verdict::Wrong)
            showPage("result");
    });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->mayClose());
    if (event->isAccepted())
        rememberLayout();
}

} // namespace tilescope::inline window
