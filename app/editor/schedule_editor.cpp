#include "app/editor/schedule_editor.h"

#include "app/editor/step_menus.h"
#include "app/editor/step_panel.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "core/ir/walk.h"

#include <QContextMenuEvent>
#include <QMenu>

namespace tilescope::inline editor {
namespace {

using Verdict = StepOutcome::Verdict;

constexpr int kMarkGutter = 36;
constexpr int kVerdictGutter = 64;

bool isProblem(Verdict verdict)
{
    return verdict != Verdict::Proved && verdict != Verdict::Unproved;
}

/// A tick, a cross or an exclamation mark, so that the verdict does not rest on colour.
void drawVerdictMark(QPainter& painter, const QPointF& centre, Verdict verdict,
                     const QColor& colour)
{
    painter.save();
    painter.translate(centre);
    painter.setPen(QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (verdict == Verdict::Forced) {
        painter.drawLine(QLineF(0, -5, 0, 1.5));
        painter.drawPoint(QPointF(0, 5));
    } else if (isProblem(verdict)) {
        painter.drawLine(QLineF(-4, -4, 4, 4));
        painter.drawLine(QLineF(-4, 4, 4, -4));
    } else {
        painter.drawPolyline(QPolygonF{{-5, 0.5}, {-1.5, 4}, {5, -4}});
    }
    painter.restore();
}

} // namespace

Message verdictLabel(Verdict verdict)
{
    const std::array labels{msg("proved"), msg("proving"), msg("forced"), msg("refused"),
                            msg("skipped")};
    return labels[static_cast<std::size_t>(verdict)];
}

ScheduleEditor::ScheduleEditor(Document& document, QWidget* parent)
    : CodeEdit(document, CodeLanguage::Schedule, parent)
{
    setAccessibleName(tr("Schedule"));
    setGutters(kMarkGutter, kVerdictGutter);
    setCompletion([this](const QString& before) { return words(before); });

    connect(this, &CodeEdit::edited, this, [this] {
        opened().edit(
            tr("Edit the schedule"),
            [this](Experiment& experiment) { experiment.schedule = code(); }, "schedule");
    });
    connect(&document, &Document::experimentChanged, this,
            [this] { setCode(opened().experiment().schedule); });
    connect(&document, &Document::verdictsChanged, this, &ScheduleEditor::showVerdicts);
    connect(this, &CodeEdit::restyled, this, &ScheduleEditor::showVerdicts);
    connect(&document, &Document::wasReset, this, [this] { select(0); });
}

QString ScheduleEditor::verdictAt(int line) const
{
    const auto found = m_verdicts.find(line);
    return found == m_verdicts.end() ? QString() : translated(verdictLabel(found->second));
}

void ScheduleEditor::showVerdicts()
{
    m_verdicts.clear();
    std::map<int, QWidget*> panels;
    QList<ExtraSelection> marks;
    const std::shared_ptr<const Study>& study = opened().study();
    if (study && study->experiment.schedule == opened().experiment().schedule) {
        std::map<int, const StepOutcome*> shown;
        for (const StepOutcome& step : study->scheduled.steps) {
            // A line of several steps shows the verdict of the first with a problem, or the last.
            if (!m_verdicts.contains(step.span.line) || !shown.at(step.span.line)->problem) {
                m_verdicts[step.span.line] = step.verdict;
                shown[step.span.line] = &step;
            }
            if (step.verdict == Verdict::Invalid && step.problem->span.text == Span::Text::Schedule)
                marks << underlined(step.problem->span);
        }
        for (const auto& [line, step] : shown)
            if (QWidget* panel = makeStepPanel(opened(), *step))
                panels[line] = panel;
    }
    setExtraSelections(marks);
    setPanels(panels);
    select(m_selected);
}

void ScheduleEditor::offerSteps(QMenu& menu)
{
    if (opened().study() && !opened().problem())
        addLegalSteps(menu, opened(), loopsOf(*opened().study()));
    menu.addSeparator();
    addEveryKindOfStep(menu, [this](const std::string& step) {
        opened().replaceStep({}, {step});
        setFocus();
        moveCursor(QTextCursor::End);
    });
}

void ScheduleEditor::select(int line)
{
    m_selected = line;
    viewport()->update();
    const auto found = m_verdicts.find(line);
    const bool isApplied = found != m_verdicts.end() &&
                           (!isProblem(found->second) || found->second == Verdict::Forced);
    emit selected(isApplied ? line : 0);
}

QStringList ScheduleEditor::words(const QString& before) const
{
    QStringList words;
    const auto add = [&](const std::string& word) { words << QString::fromStdString(word); };
    if (before.contains('#'))
        return words;
    if (before.trimmed().isEmpty() || before.trimmed() == "force") {
        for (const StepHelp& help : stepCatalogue())
            add(help.keyword);
        return words;
    }
    if (const auto& study = opened().study()) {
        const auto addLoop = [&](const Loop& loop) {
            if (loop.form == Loop::Form::Counted)
                add(loop.name);
        };
        forEach<Loop>(study->nest().body, addLoop);
        forEach<Loop>(study->original->body, addLoop);
        for (const Array& array : study->original->arrays)
            add(array.name);
        for (const Parameter& parameter : study->parameters)
            add(parameter.name);
        if (const auto* accelerator = study->machine.as<Accelerator>())
            for (const BufferLevel& level : accelerator->levels)
                add(level.name);
    }
    return words << "at" << "by" << "in" << "root" << "register" << "shared" << "block" << "thread"
                 << "warp";
}

void ScheduleEditor::moveStep(int line, int by)
{
    QStringList lines = QString::fromStdString(code()).split('\n');
    const int to = line + by;
    if (std::min(line, to) < 1 || std::max(line, to) >= lines.size())
        return;
    lines.swapItemsAt(line - 1, to - 1);
    opened().edit(tr("Move a step"), [&](Experiment& experiment) {
        experiment.schedule = lines.join('\n').toStdString();
    });
    QTextCursor cursor = cursorOver({.line = to});
    cursor.clearSelection();
    setTextCursor(cursor);
}

void ScheduleEditor::drawRow(QPainter& painter, const Row& row, const Theme& theme) const
{
    const QRectF beside = row.first.adjusted(kMarkGutter + 2, 0, -13, 0);
    if (document()->isEmpty())
        drawNote(painter, beside, tr("Type a step here, such as: reorder j i"), theme);
    const auto found = m_verdicts.find(row.line);
    if (found == m_verdicts.end())
        return;
    const Verdict verdict = found->second;
    if (isProblem(verdict))
        fillRounded(painter, row.whole.adjusted(6, 0.5, -6, -0.5), 5,
                    blended(theme.stage, theme.refusal, 0.07));
    else if (row.line == m_selected)
        drawCurrentRow(painter, row, theme);
    const bool isSettled = verdict == Verdict::Proved && !opened().problem();
    drawVerdictMark(painter, {19, row.first.center().y()}, verdict,
                    isProblem(verdict) ? theme.refusal
                    : isSettled        ? theme.ink
                                       : theme.neutral);
    drawLabel(painter, beside, verdictAt(row.line), uiFont(kSmallPx),
              isProblem(verdict) ? theme.refusal : theme.muted, Qt::AlignRight);
}

void ScheduleEditor::contextMenuEvent(QContextMenuEvent* event)
{
    const int line = lineAt(event->pos());
    popUpMenu(*this, event->globalPos(), [&](QMenu& menu) {
        if (m_verdicts.contains(line)) {
            menu.addAction(tr("Move up\tAlt+↑"), this, [this, line] { moveStep(line, -1); });
            menu.addAction(tr("Move down\tAlt+↓"), this, [this, line] { moveStep(line, 1); });
            menu.addAction(tr("Remove this step"), this,
                           [this, line] { opened().replaceStep({.line = line}, {}); });
            menu.addSeparator();
        }
        offerSteps(*menu.addMenu(tr("Add a step")));
        menu.addSeparator();
        menu.addAction(tr("Copy"), this, &QTextEdit::copy)->setEnabled(textCursor().hasSelection());
        menu.addAction(tr("Paste"), this, &QTextEdit::paste)->setEnabled(canPaste());
    });
}

void ScheduleEditor::mouseReleaseEvent(QMouseEvent* event)
{
    CodeEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton)
        select(cursorLine());
}

void ScheduleEditor::keyPressEvent(QKeyEvent* event)
{
    const bool isArrow = event->key() == Qt::Key_Up || event->key() == Qt::Key_Down;
    if (isArrow && (event->modifiers() & Qt::AltModifier))
        moveStep(cursorLine(), event->key() == Qt::Key_Up ? -1 : 1);
    else
        CodeEdit::keyPressEvent(event);
    if (isArrow || m_selected != 0)
        select(cursorLine());
}

} // namespace tilescope::inline editor
