#include "app/editor/generated_views.h"

#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/editor/step_menus.h"
#include "app/widgets/painting.h"
#include "core/ir/walk.h"
#include "kernels/runner/client/listing.h"
#include "kernels/runner/client/measure.h"

#include "app/document/kernel_analysis.h"
#include "app/widgets/parts.h"
#include <QContextMenuEvent>
#include <QMenu>
#include <ranges>

namespace tilescope::inline editor {
namespace {

QStringList linesOf(const Nest& nest)
{
    return QString::fromStdString(printNest(nest).text).split('\n', Qt::SkipEmptyParts);
}

/// Drops closing braces, and what is more than a line away from any change.
std::vector<DiffLine> aroundChanges(std::vector<DiffLine> lines)
{
    std::erase_if(lines, [](const DiffLine& line) { return line.text.trimmed() == "}"; });
    const auto isChanged = [&](std::size_t at) {
        return at < lines.size() && lines[at].change != DiffLine::Change::None;
    };
    std::vector<DiffLine> kept;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (isChanged(at - 1) || isChanged(at) || isChanged(at + 1))
            kept.push_back(lines[at]);
        else if (isChanged(at - 2) && at + 1 < lines.size())
            kept.push_back({"…"});
    }
    return kept;
}

} // namespace

GeneratedView::GeneratedView(Document& document, CodeLanguage language, const QString& name)
    : CodeEdit(document, language), m_worker(new Worker(this, document.hold()))
{
    setAccessibleName(name);
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    connect(&document, &Document::studyChanged, this, &GeneratedView::invalidate);
}

void GeneratedView::invalidate()
{
    m_isStale = !isVisible() || !opened().study();
    if (!m_isStale)
        refresh();
}

void GeneratedView::showCode(const Result<std::string>& code)
{
    m_problem = code ? std::nullopt : std::optional(code.error());
    setCode(code.value_or(""));
    emit refreshed();
}

void GeneratedView::showEvent(QShowEvent* event)
{
    CodeEdit::showEvent(event);
    if (m_isStale)
        invalidate();
}

SourceView::SourceView(Document& document, CodeLanguage language)
    : GeneratedView(document, language,
                    language == CodeLanguage::C ? tr("Source") : tr("Assembly")),
      m_language(language)
{
}

void SourceView::refresh()
{
    const auto work = [study = opened().study(), isSource = m_language == CodeLanguage::C,
                       options = opened().runs().options()](const Progress& progress) {
        const SourceKind kind = isForGpu(study->nest())
                                    ? (isSource ? SourceKind::Cuda : SourceKind::Ptx)
                                    : (isSource ? SourceKind::C : SourceKind::Assembly);
        return sourceOf(*study->original, study->nest(), kind, SourceExtent::Kernel, options,
                        progress);
    };
    worker().run(work, [this](const Result<std::string>& code) {
        m_loopsOfLines = loopsOfLines(m_language == CodeLanguage::C ? "" : code.value_or(""));
        showCode(code);
        showMarks();
    });
}

void SourceView::markLoop(const std::string& name)
{
    m_chosen = name;
    showMarks();
}

bool SourceView::isMarked(std::size_t line) const
{
    return line < m_loopsOfLines.size() && std::ranges::count(m_loopsOfLines[line], m_marked) > 0;
}

void SourceView::showMarks()
{
    m_marked = m_chosen;
    const auto lines = std::views::iota(std::size_t{0}, m_loopsOfLines.size());
    const auto isOurs = [this](std::size_t line) { return isMarked(line); };
    if (std::ranges::none_of(lines, isOurs)) {
        const auto deepest =
            std::ranges::max_element(m_loopsOfLines, {}, &std::vector<std::string>::size);
        m_marked = deepest == m_loopsOfLines.end() || deepest->empty() ? "" : deepest->back();
    }
    if (const auto first = std::ranges::find_if(lines, isOurs); first != lines.end()) {
        scrollTo(static_cast<int>(m_loopsOfLines.size()));
        scrollTo(static_cast<int>(*first) + 1);
    }
    viewport()->update();
    emit refreshed();
}

void SourceView::drawRow(QPainter& painter, const Row& row, const Theme& theme) const
{
    if (isMarked(row.line - 1))
        drawCurrentRow(painter, row, theme);
}

StepDiffView::StepDiffView(Document& document)
    : GeneratedView(document, CodeLanguage::C, tr("The step's change"))
{
    setGutters(24, 6);
}

void StepDiffView::setStep(int line)
{
    if (std::exchange(m_line, line) != line)
        invalidate();
}

void StepDiffView::refresh()
{
    const auto work = [study = opened().study(), line = m_line](const Progress&) {
        const Nest* before = study->original.get();
        const Nest* after = nullptr;
        for (const StepOutcome& step : study->scheduled.steps)
            if (step.span.line <= line)
                (step.span.line < line ? before : after) = step.after.get();
        return after ? aroundChanges(diffOf(linesOf(*before), linesOf(*after)))
                     : std::vector<DiffLine>();
    };
    worker().run(work, [this](std::vector<DiffLine> lines) {
        m_lines = std::move(lines);
        std::string text;
        for (const DiffLine& line : m_lines)
            text += line.text.toStdString() + '\n';
        showCode(m_lines.empty() ? "// " + tr("The nest stays as it was.").toStdString() : text);
    });
}

void StepDiffView::drawRow(QPainter& painter, const Row& row, const Theme& theme) const
{
    if (row.line > std::ssize(m_lines) || m_lines[row.line - 1].change == DiffLine::Change::None)
        return;
    const bool isAdded = m_lines[row.line - 1].change == DiffLine::Change::Added;
    if (isAdded)
        painter.fillRect(row.whole, blended(theme.stage, theme.untouched, 0.7));
    else
        painter.fillRect(row.whole, QBrush(theme.rule, Qt::BDiagPattern));
    drawLabel(painter, QRectF(row.first.topLeft(), QSizeF(22, row.first.height())),
              isAdded ? "+" : "−", codeFont(kSmallPx, QFont::Bold),
              isAdded ? theme.ink : theme.muted, Qt::AlignHCenter);
}

} // namespace tilescope::inline editor
