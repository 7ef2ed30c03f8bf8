#include "app/editor/code_tabs.h"

#include "app/document/kernel_analysis.h"
#include "app/editor/generated_views.h"
#include "app/editor/kernel_verdict.h"
#include "app/editor/loop_gutter.h"
#include "app/editor/program_editor.h"
#include "app/editor/running_code.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/ir/walk.h"

#include <QButtonGroup>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace tilescope::inline editor {

CodeTabs::CodeTabs(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_tabs(new QButtonGroup(this)),
      m_running(new RunningCode(document)),
      m_runningTitle(styled("heading", new QLabel(tr("Running, after the steps")))),
      m_views{new ProgramEditor(document), m_running, new SourceView(document, CodeLanguage::C),
              new SourceView(document, CodeLanguage::Assembly)},
      m_problem(new MessageLabel({.pixels = 14, .colour = &Theme::refusal})),
      m_remark(new MessageLabel(kNoteStyle))
{
    QHBoxLayout* row = rowIn(nullptr, 17, {8, 0, 0, 4}, {});
    for (const QString& name : {tr("Program"), tr("Running"), tr("Source"), tr("Assembly")})
        row->addWidget(newTab(*m_tabs, name));
    row->addStretch();

    QVBoxLayout* column = stackIn(this, 6, {}, {row});
    for (CodeEdit* view : m_views) {
        column->addWidget(view);
        if (auto* generated = qobject_cast<GeneratedView*>(view))
            connect(generated, &GeneratedView::refreshed, this, &CodeTabs::showRemarks);
    }
    m_runningTitle->setContentsMargins(8, 6, 0, 0);
    column->insertWidget(column->indexOf(m_running), m_runningTitle);
    column->addLayout(
        stackIn(nullptr, 2, {8, 0, 8, 0}, {m_problem, makeCheckLine(document), m_remark}));
    m_problem->setAccessibleDescription(tr("The program's error"));

    connect(m_tabs, &QButtonGroup::idClicked, this, &CodeTabs::showTab);
    connect(m_running, &RunningCode::assemblyWanted, this, [this](const std::string& loop) {
        showTab(3);
        qobject_cast<SourceView*>(m_views[3])->markLoop(loop);
    });
    connect(&document, &Document::wasReset, this, [this] {
        showTab(0);
        m_isTabChosen = false;
    });
    connect(m_views[0], &CodeEdit::edited, this, [this] { m_isTabChosen = true; });
    connect(&document, &Document::verdictsChanged, this, [this] {
        const bool hasSteps = m_document.study() && !runsAsWritten(*m_document.study());
        // The first step makes other code run, so that code comes into view.
        if (!std::exchange(m_hasSteps, hasSteps) && hasSteps && m_tabs->checkedId() == 0 &&
            !m_views[0]->hasFocus())
            m_isTabChosen = false;
        arrangeViews();
    });
    connect(&document, &Document::studyChanged, this, [this] {
        const bool isCuda = isForGpu(m_document.study()->nest());
        m_tabs->button(2)->setText(isCuda ? "CUDA" : tr("Source"));
        m_tabs->button(3)->setText(isCuda ? "PTX" : tr("Assembly"));
    });
    arrangeViews();
}

void CodeTabs::setMostHeight(int pixels)
{
    if (std::exchange(m_mostHeight, pixels) != pixels)
        arrangeViews();
}

void CodeTabs::keepRunningCodeOnView()
{
    m_keepsRunningCode = true;
    arrangeViews();
}

int CodeTabs::heightAroundText(int width) const
{
    layout()->activate();
    return heightOf(*this, width) - m_views[m_tabs->checkedId()]->height();
}

void CodeTabs::showTab(int tab)
{
    m_tabs->button(tab)->setChecked(true);
    m_isTabChosen = true;
    arrangeViews();
}

void CodeTabs::arrangeViews()
{
    constexpr int kLeastRunningHeight = 190;
    constexpr int kTitleHeight = 38;
    CodeEdit& program = *m_views[0];
    const int underProgram = m_mostHeight - program.unwrappedHeight() - kTitleHeight;
    const bool wantsRunning = m_keepsRunningCode && m_hasSteps;
    const bool showsBoth = wantsRunning && underProgram >= kLeastRunningHeight;
    if (!m_isTabChosen) {
        const bool isInUse = m_tabs->checkedId() == 1 && m_running->hasFocus();
        const bool needsTab = (wantsRunning && !showsBoth) || isInUse;
        m_tabs->button(needsTab && !m_document.problem() ? 1 : 0)->setChecked(true);
    }
    const CodeEdit* chosen = m_views[m_tabs->checkedId()];
    const bool isUnder = showsBoth && chosen == &program;
    for (CodeEdit* view : m_views) {
        view->setMostHeight(isUnder && view == m_running ? underProgram : m_mostHeight);
        view->setVisible(view == chosen || (isUnder && view == m_running));
    }
    m_runningTitle->setVisible(isUnder);
    showRemarks();
}

void CodeTabs::setTabOffered(int tab, bool isOffered)
{
    m_tabs->button(tab)->setVisible(isOffered);
}

void CodeTabs::showRemarks()
{
    const auto* generated = qobject_cast<GeneratedView*>(m_views[m_tabs->checkedId()]);
    const std::optional<Diagnostic>& problem =
        generated && !m_document.problem() ? generated->problem() : m_document.problem();
    Message error;
    Message remark;
    QString tip;
    const bool invitesDrag =
        !m_hasSteps && m_document.editable().schedule && !m_document.kernels().hasKernel();
    if (problem) {
        const bool hasLine = problem->span.text == Span::Text::Program && problem->span.line > 0;
        error =
            hasLine ? msg("Line %1: %2", problem->span.line, problem->message) : problem->message;
        remark = problem->hint;
    } else if (const auto* source = qobject_cast<const SourceView*>(generated);
               source && !source->markedLoop().empty()) {
        remark = msg("The marked lines are loop %1. For another, right-click it under Running.",
                     code(source->markedLoop()));
    } else if (generated == m_running && invitesDrag && !m_running->loops().empty()) {
        remark = msg("Drag a loop to reorder it, or onto a part of the machine.");
    } else if (!generated && m_document.study()) {
        constexpr std::size_t kMostNotes = 3;
        const std::vector<Diagnostic>& notes = m_document.study()->notes;
        for (std::size_t at = 0; at < std::min(notes.size(), kMostNotes); ++at)
            remark = at == 0 ? notes[at].message : msg("%1 %2", remark, notes[at].message);
        // A kernel's text needs the room, so its other notes are in the tool tip.
        if (m_document.kernels().hasKernel() && !notes.empty()) {
            for (const Diagnostic& note : notes)
                tip += translated(wordsOf(note)) + " ";
            remark = notes.front().message;
        }
        if (remark.empty() && invitesDrag && m_keepsRunningCode && !m_document.study()->trace)
            remark = msg("To drag these loops, open the Running tab.");
    }
    m_remark->setToolTip(tip.isEmpty() ? tip : asLiteralHtml(tip));
    m_problem->setMessage(error, m_document.hues());
    m_problem->setVisible(!error.empty());
    m_remark->setMessage(remark, m_document.hues());
    m_remark->setVisible(!remark.empty());
}

} // namespace tilescope::inline editor
