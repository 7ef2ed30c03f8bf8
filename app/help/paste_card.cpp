#include "app/help/paste_card.h"

#include "app/document/c_import.h"
#include "app/document/document.h"
#include "app/widgets/highlighter.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/ir/walk.h"
#include "core/parse/parser.h"

#include <QPushButton>
#include <QShortcut>
#include <QTextBlock>
#include <QTextEdit>

namespace tilescope::inline help {
namespace {

/// The field grows with its text, between these heights.
constexpr int kLeastFieldPx = 92;
constexpr int kMostFieldPx = 260;

Result<Experiment> pastedExperiment(const std::string& title, const std::string& program)
{
    const Result<ParsedProgram> parsed =
        parseProgram(program, {}, {.assumedSize = Document::kAssumedSize});
    if (!parsed)
        return failureOf(parsed);
    const bool isKernel = isForGpu(parsed->nest);
    Experiment experiment =
        withWatchedScale({.title = title,
                          .machine = chooseMachine(isKernel ? "h100" : "host").value(),
                          .program = program});
    // Sizes that the text leaves open start small, so they need the small cache as well.
    if (!isKernel && !experiment.realMachine && !parseProgram(program))
        experiment.realMachine =
            std::exchange(experiment.machine, chooseMachine("toy-cache").value());
    return experiment;
}

} // namespace

PasteCard::PasteCard()
    : m_field(styled("code", new QTextEdit)),
      m_problem(new MessageLabel({.pixels = kSmallPx, .colour = &Theme::refusal})),
      m_watch(styled("primary", new QPushButton(tr("Watch this code")))),
      m_worker(new Worker(this))
{
    styled("card", this);
    m_field->setAccessibleName(tr("Your code"));
    m_field->setPlaceholderText(tr("Paste loops in C, a function or a CUDA kernel here."));
    m_field->setFont(codeFont(kSmallPx));
    m_field->setAcceptRichText(false);
    m_field->setTabChangesFocus(true);
    m_field->setTabStopDistance(4 * QFontMetricsF(codeFont(kSmallPx)).horizontalAdvance(' '));
    m_field->document()->setDocumentMargin(8);
    m_field->setFixedHeight(kLeastFieldPx);
    new Highlighter(CodeLanguage::C, m_field->document());
    auto* open = new QPushButton(tr("Open a file…"));
    stackIn(this, 8, {20, 16, 20, 18},
            {newLabel(msg("Paste your own code"), {kTitlePx, QFont::DemiBold}),
             {m_field, 1},
             m_problem,
             rowIn(nullptr, 8, {0, 2, 0, 0}, {m_watch, open, nullptr})});
    m_watch->setToolTip(tr("Opens this code, and plays its accesses to memory (Ctrl+Enter)"));
    m_problem->hide();

    connect(m_field, &QTextEdit::textChanged, this, [this] {
        m_worker->cancel();
        showProblem({});
        const int wanted = qCeil(m_field->document()->size().height()) + 4;
        m_field->setFixedHeight(std::clamp(wanted, kLeastFieldPx, kMostFieldPx));
    });
    connect(m_worker, &Worker::busyChanged, this, [this](bool isBusy) {
        m_watch->setText(isBusy ? tr("Reading the code…") : tr("Watch this code"));
    });
    connect(m_watch, &QPushButton::clicked, this, &PasteCard::read);
    connect(new QShortcut(Qt::CTRL | Qt::Key_Return, this), &QShortcut::activated, this,
            &PasteCard::read);
    connect(open, &QPushButton::clicked, this, &PasteCard::fileWanted);
}

void PasteCard::read()
{
    std::string program = m_field->toPlainText().toStdString();
    program.erase(program.find_last_not_of(" \t\n") + 1);
    if (program.empty()) {
        showProblem(Diagnostic{.message = msg("Paste or type some code into the box first.")});
        return;
    }
    const auto work = [title = tr("My code").toStdString(), program](const Progress&) {
        return pastedExperiment(title, program + '\n');
    };
    m_worker->run(work, [this](const Result<Experiment>& experiment) {
        if (experiment)
            emit experimentMade(*experiment);
        else
            showProblem(experiment.error());
    });
}

void PasteCard::showProblem(const std::optional<Diagnostic>& problem)
{
    const int line = problem ? problem->span.line : 0;
    m_problem->setMessage(line > 0 ? msg("Line %1: %2", line, wordsOf(problem)) : wordsOf(problem));
    m_problem->setVisible(problem.has_value());
    if (!problem)
        return;
    m_field->setFocus();
    if (const QTextBlock block = m_field->document()->findBlockByNumber(line - 1);
        block.isValid()) {
        QTextCursor cursor(block);
        cursor.setPosition(
            block.position() +
            std::clamp(problem->span.column - 1 + problem->span.length, 0, block.length() - 1));
        m_field->setTextCursor(cursor);
    }
}

void PasteCard::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        if (auto* highlighter = m_field->document()->findChild<Highlighter*>())
            highlighter->rehighlight();
    QFrame::changeEvent(event);
}

/// Whatever the user has opened meanwhile must not be replaced.
void PasteCard::hideEvent(QHideEvent*)
{
    m_worker->cancel();
}

} // namespace tilescope::inline help
