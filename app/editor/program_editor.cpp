#include "app/editor/program_editor.h"

#include "app/document/kernel_analysis.h"
#include "app/document/player.h"
#include "app/editor/kernel_gutter.h"
#include "app/editor/kernel_verdict.h"
#include "app/editor/loop_gutter.h"
#include "app/editor/pointer_targets.h"
#include "app/editor/step_menus.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "core/experiment/edits.h"
#include "core/ir/walk.h"
#include "core/model/locality/work_shares.h"
#include "core/parse/parser.h"
#include "core/parse/vocabulary.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QToolTip>

namespace tilescope::inline editor {
namespace {

constexpr int kNumberGutter = 34;
constexpr int kNumberGutterBesideBands = 24;
constexpr int kShareGutter = 40;
constexpr int kEditorMargin = 6;

} // namespace

ProgramEditor::ProgramEditor(Document& document, QWidget* parent)
    : CodeEdit(document, CodeLanguage::C, parent),
      m_gutter(new KernelGutter(document, this)),
      m_loops(new LoopGutter(document, this)),
      m_worker(new Worker(this)),
      m_textLeft(kNumberGutter)
{
    setAccessibleName(tr("Program"));
    setGutters(kNumberGutter, kEditorMargin);
    setCompletion([this](const QString&) { return words(); });

    connect(this, &CodeEdit::edited, this, [this] {
        opened().edit(
            tr("Edit the program"),
            [this](Experiment& experiment) { changeProgram(experiment, code()); }, "program");
    });
    connect(&document, &Document::experimentChanged, this, [this] {
        setCode(opened().experiment().program);
        chooseGutter();
        showFault();
    });
    connect(&document, &Document::studyChanged, this, [this] {
        highlighter().setPointers(pointerTargetsOf(*opened().study()));
        listLoops();
        countShares();
    });
    connect(this, &CodeEdit::arranged, this, [this] {
        m_loops->setListsValues(!hasAllReserves() ||
                                verticalScrollBarPolicy() == Qt::ScrollBarAlwaysOn);
    });
    connect(m_loops, &LoopGutter::resized, this, &ProgramEditor::chooseGutter);
    connect(m_loops, &LoopGutter::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&document.kernels(), &KernelAnalysis::hasKernelChanged, this,
            &ProgramEditor::chooseGutter);
    connect(&document.kernels(), &KernelAnalysis::changed, this, &ProgramEditor::showFault);
    connect(m_gutter, &KernelGutter::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&document, &Document::verdictsChanged, this, &ProgramEditor::markText);
    connect(this, &CodeEdit::restyled, this, &ProgramEditor::markText);
    connect(&document.player(), &Player::frameChanged, this, &ProgramEditor::markText);
}

QStringList ProgramEditor::words() const
{
    QStringList words;
    const auto add = [&](const std::string& word) { words << QString::fromStdString(word); };
    if (const auto& study = opened().study()) {
        for (const Array& array : study->original->arrays)
            add(array.name);
        forEach<Loop>(study->original->body, [&](const Loop& loop) {
            if (loop.form == Loop::Form::Counted && !isBoundToGpu(loop))
                add(loop.name);
        });
        for (const Parameter& parameter : study->parameters)
            add(parameter.name);
    }
    const Vocabulary& known = vocabulary();
    for (const auto* list : {&known.types, &known.keywords, &known.functions})
        std::ranges::for_each(*list, add);
    return words + cudaWords();
}

void ProgramEditor::markText()
{
    const std::optional<Diagnostic>& problem = opened().problem();
    const Player& player = opened().player();
    const bool isCurrent = !problem && player.frame() &&
                           player.study()->experiment.program == opened().experiment().program;
    m_running = isCurrent && player.frame()->span.text == Span::Text::Program ? player.frame()->span
                                                                              : Span{};
    QList<ExtraSelection> marks;
    if (problem && problem->span.text == Span::Text::Program)
        marks << underlined(problem->span);
    for (const Span& span : m_faultSpans)
        marks << underlined(span);
    if (m_running.length > 0)
        marks << runningReference(m_running);
    setExtraSelections(marks);
    if (m_running.line > 0 && !hasFocus() && !underMouse())
        scrollTo(m_running.line);
    viewport()->update();
}

std::vector<int> ProgramEditor::faultLines() const
{
    std::vector<int> lines(m_faultSpans.size());
    std::ranges::transform(m_faultSpans, lines.begin(), &Span::line);
    return lines;
}

/// The fault's sentences name lines, so it stays through an edit only while they keep their
/// numbers.
void ProgramEditor::showFault()
{
    const KernelAnalysis& kernels = opened().kernels();
    const KernelFault* fault = kernels.fault();
    m_faultSpans.clear();
    if (fault) {
        const LineMap lines(kernels.checked().study->experiment.program,
                            opened().experiment().program);
        for (const KernelFault::Party& party : fault->parties)
            if (party.span.line > 0 && lines.oldLineOf(party.span.line) == party.span.line)
                m_faultSpans.push_back(party.span);
        if (!std::ranges::all_of(fault->parties, [&](const KernelFault::Party& party) {
                return lines.keepsNumber(party.span.line);
            })) {
            fault = nullptr;
            m_faultSpans.clear();
        }
    }
    const std::string text = fault ? fault->problem.text() : "";
    const bool isNew = std::exchange(m_faultText, text) != text;
    if (isNew && fault)
        setPanels({{fault->problem.span.line, makeFaultPanel(opened())}});
    else if (isNew)
        setPanels({});
    markText();
    if (isNew && fault)
        scrollTo(hasFocus() ? cursorLine() : fault->problem.span.line);
}

void ProgramEditor::listLoops()
{
    const std::shared_ptr<const Study>& study = opened().study();
    if (runsAsWritten(*study))
        m_loops->setListing(study, programListing(study->nest(), study->experiment.program));
    else
        m_loops->setListing(nullptr, {});
}

void ProgramEditor::chooseGutter()
{
    const bool hasKernel = opened().kernels().hasKernel();
    if (hasKernel == m_gutter->isHidden())
        setHeading(hasKernel ? m_gutter : nullptr);
    setDense(hasKernel);
    setFooter(m_loops->hasLoops() ? m_loops : nullptr);

    // Until an edit is parsed, the bands and the values move with their lines.
    m_listed = LineMap(m_loops->listing().text, opened().experiment().program);
    std::map<int, Reserve> reserves;
    for (int line = 1; line <= document()->blockCount(); ++line)
        if (const int width = m_loops->valueWidthAt(listedLine(line)))
            reserves[line].wanted = width;
    if (!hasKernel)
        for (const auto& [line, share] : m_shares)
            reserves[line].needed = kShareGutter - kEditorMargin;
    const int bands = m_loops->bandWidth();
    const int digits = document()->blockCount() > 99 ? 7 : 0;
    m_textLeft = bands > 0 ? bands + kNumberGutterBesideBands + digits : kNumberGutter;
    setGutters(m_textLeft, hasKernel ? m_gutter->columnsWidth() : kEditorMargin, reserves);
    viewport()->update();
}

/// A line that is being edited keeps its band, as long as no lines come or go.
int ProgramEditor::listedLine(int line) const
{
    const int old = m_listed.oldLineOf(line);
    return old == 0 && m_listed.keepsNumber(line) ? line : old;
}

void ProgramEditor::countShares()
{
    if (opened().kernels().hasKernel()) {
        m_worker->cancel();
        m_shares.clear();
        return;
    }
    m_worker->run(
        [study = opened().study()](const Progress& progress) {
            return workSharesByLine(*study->original, study->experiment.inputs, progress);
        },
        [this](const std::map<int, double>& shares) {
            m_shares = shares.size() > 1 ? shares : std::map<int, double>();
            chooseGutter();
        });
}

void ProgramEditor::drawRow(QPainter& painter, const Row& row, const Theme& theme) const
{
    const std::optional<Diagnostic>& problem = opened().problem();
    const bool hasFault = std::ranges::count(m_faultSpans, row.line, &Span::line) > 0;
    const bool isWrong = hasFault || (problem && problem->span.text == Span::Text::Program &&
                                      problem->span.line == row.line);
    const int bands = m_loops->bandWidth();
    if (row.line == m_running.line)
        drawCurrentRow(painter, row.indented(bands), theme);
    painter.setOpacity(problem ? 0.4 : 1);
    m_loops->drawBand(painter, row.whole, row.first.height(), listedLine(row.line),
                      listedLine(row.line - 1), theme);
    painter.setOpacity(1);
    if (!problem) {
        const int share = m_gutter->isHidden() && m_shares.contains(row.line) ? kShareGutter : 0;
        m_loops->drawValues(painter,
                            row.free.adjusted(0, 0, share > 0 ? kEditorMargin - share : 0, 0),
                            listedLine(row.line), theme);
    }
    if (hasFault)
        painter.fillRect(row.indented(bands + (row.line == m_running.line ? 3 : 0)).whole,
                         blended(theme.stage, theme.refusal, 0.07));
    drawLabel(painter,
              QRectF(0, row.first.top(), m_textLeft - (bands > 0 ? 7 : 12), row.first.height()),
              QString::number(row.line), codeFont(11, isWrong ? QFont::Bold : QFont::Normal),
              isWrong ? theme.refusal : theme.muted, Qt::AlignRight);
    if (m_gutter->isHidden())
        drawShare(painter, row, theme);
    else
        m_gutter->drawCells(painter, row.first, row.line, theme);
}

void ProgramEditor::drawShare(QPainter& painter, const Row& row, const Theme& theme) const
{
    const auto share = m_shares.find(row.line);
    if (share == m_shares.end() || opened().problem())
        return;
    const QRectF box(row.first.right() - kShareGutter + 2, row.first.top() + 3, kShareGutter - 7,
                     row.first.height() - 6);
    fillRounded(painter, box, 3, theme.card);
    fillRounded(painter, box.adjusted(0, 0, (share->second - 1) * box.width(), 0), 3,
                blended(theme.untouched, theme.neutral, theme.isDark ? 0.3 : 0.7));
    drawLabel(painter, box,
              share->second < 0.005 ? "<1%" : QString("%1%").arg(qRound(100 * share->second)),
              uiFont(11, QFont::Medium), theme.ink, Qt::AlignHCenter);
}

bool ProgramEditor::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return CodeEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int line = lineOfRowAt(help->pos());
    QString tip = m_gutter->isHidden() ? QString() : m_gutter->explanationAt(line, help->x());
    if (help->x() < m_loops->bandWidth() && !opened().problem())
        tip = m_loops->explanationAt(listedLine(line));
    else if (m_gutter->isHidden() && m_shares.contains(line))
        tip = tr("Beside each statement is its share of the work.");
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : asLiteralHtml(tip), viewport());
    return true;
}

void ProgramEditor::contextMenuEvent(QContextMenuEvent* event)
{
    const bool isSound = opened().study() && !opened().problem() && !opened().kernels().hasKernel();
    const std::vector<LoopId> loops =
        isSound ? loopsOf(*opened().study(), lineAt(event->pos())) : std::vector<LoopId>();
    popUpMenu(*this, event->globalPos(), [&](QMenu& menu) {
        addLegalSteps(menu, opened(), loops);
        menu.addSeparator();
        menu.addAction(tr("Cut"), this, &QTextEdit::cut)->setEnabled(textCursor().hasSelection());
        menu.addAction(tr("Copy"), this, &QTextEdit::copy)->setEnabled(textCursor().hasSelection());
        menu.addAction(tr("Paste"), this, &QTextEdit::paste)->setEnabled(canPaste());
    });
}

} // namespace tilescope::inline editor
