#include "app/editor/schedule_editor.h"

#include "app/editor/step_menus.h"
#include "app/editor/step_panel.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "core/experiment/gestures/step_text.h"
#include "core/ir/walk.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QTextBlock>

namespace tilescope::inline editor {
namespace {

using Verdict = StepOutcome::Verdict;

constexpr int kMarkGutter = 36;
constexpr int kVerdictGutter = 64;
constexpr int kMarkCentre = 19;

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
    painter.scale(0.8, 0.8);
    painter.setPen(QPen(colour, 2.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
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
    : CodeEdit(document, CodeLanguage::Schedule, parent),
      m_preview(new GestureSession(document, *viewport(), GestureSession::OnProblem::Warn))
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
    connect(&document, &Document::editingChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&document, &Document::wasReset, this, [this] { select(0); });
}

QString ScheduleEditor::verdictAt(int line) const
{
    if (isOff(line))
        return tr("off");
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
    QMenu* kinds = menu.addMenu(tr("Every kind of step"));
    kinds->setToolTipsVisible(true);
    for (const StepHelp& help : stepCatalogue()) {
        QAction* action =
            kinds->addAction(QString::fromStdString(help.example), this, [this, help] {
                opened().replaceStep({}, {help.example});
                setFocus();
                moveCursor(QTextCursor::End);
            });
        action->setFont(codeFont(kSmallPx));
        action->setToolTip(asLiteralHtml(translated(help.summary)));
    }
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
    const bool hasVerdict = found != m_verdicts.end() && !isOff(row.line);
    if (!hasVerdict && !isOff(row.line))
        return;
    const bool hasProblem = hasVerdict && isProblem(found->second);
    if (hasProblem)
        fillRounded(painter, row.whole.adjusted(6, 0.5, -6, -0.5), 5,
                    blended(theme.stage, theme.refusal, 0.07));
    else if (hasVerdict && row.line == m_selected)
        drawCurrentRow(painter, row, theme);
    const QPointF centre(kMarkCentre, std::round(row.first.center().y()));
    if (canSwitch(row.line) || !hasVerdict) {
        const QRectF box(centre - QPointF(7.5, 7.5), QSizeF(15, 15));
        fillRounded(painter, box, 3.5, theme.stage);
        strokeRounded(painter, box, 3.5, row.line == m_hoveredSwitch ? theme.ink : theme.neutral,
                      1);
    }
    if (hasVerdict) {
        const bool isSettled = found->second == Verdict::Proved && !opened().problem();
        drawVerdictMark(painter, centre, found->second,
                        hasProblem  ? theme.refusal
                        : isSettled ? theme.ink
                                    : theme.neutral);
    }
    drawLabel(painter, beside, verdictAt(row.line), uiFont(kSmallPx),
              hasProblem ? theme.refusal : theme.muted, Qt::AlignRight);
}

bool ScheduleEditor::isOff(int line) const
{
    return isSwitchedOff(document()->findBlockByNumber(line - 1).text().toStdString());
}

bool ScheduleEditor::canSwitch(int line) const
{
    const std::string text = document()->findBlockByNumber(line - 1).text().toStdString();
    return !isReadOnly() && opened().editable().schedule &&
           (isSwitchedOff(text) || !stepLinesOf(text).empty());
}

QRect ScheduleEditor::switchOf(int line) const
{
    if (!canSwitch(line))
        return {};
    const QRect text = cursorRect(QTextCursor(document()->findBlockByNumber(line - 1)));
    return {kMarkCentre - 12, text.top() - 2, 24, text.height() + 4};
}

int ScheduleEditor::switchAt(const QPoint& point) const
{
    const int line = lineAt(point);
    return switchOf(line).contains(point) ? line : 0;
}

void ScheduleEditor::previewSwitch(int line)
{
    if (std::exchange(m_hoveredSwitch, line) == line)
        return;
    viewport()->setCursor(line > 0 ? Qt::PointingHandCursor : Qt::IBeamCursor);
    viewport()->update();
    if (line == 0) {
        m_preview->cancel();
        return;
    }
    Experiment switched = opened().experiment();
    switched.schedule = withLineSwitched(switched.schedule, line);
    m_preview->propose(Rewrites{switched},
                       isOff(line) ? msg("Click to switch this step on")
                                   : msg("Click to switch this step off"),
                       viewport()->rect(), msg("Ctrl+/ switches the step that has the cursor."));
}

void ScheduleEditor::switchLine(int line)
{
    if (!canSwitch(line))
        return;
    opened().edit(isOff(line) ? tr("Switch a step on") : tr("Switch a step off"),
                  [line](Experiment& experiment) {
                      experiment.schedule = withLineSwitched(experiment.schedule, line);
                  });
}

bool ScheduleEditor::viewportEvent(QEvent* event)
{
    const QEvent::Type type = event->type();
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (type == QEvent::Leave)
        previewSwitch(0);
    else if (type == QEvent::MouseMove && mouse->buttons() == Qt::NoButton)
        previewSwitch(switchAt(mouse->pos()));
    if (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick) {
        m_isPressOnSwitch = mouse->button() == Qt::LeftButton && switchAt(mouse->pos()) > 0;
        if (m_isPressOnSwitch)
            switchLine(switchAt(mouse->pos()));
    }
    if (!mouse || !m_isPressOnSwitch)
        return CodeEdit::viewportEvent(event);
    m_isPressOnSwitch = type != QEvent::MouseButtonRelease;
    return true;
}

void ScheduleEditor::contextMenuEvent(QContextMenuEvent* event)
{
    const int line = lineAt(event->pos());
    popUpMenu(*this, event->globalPos(), [&](QMenu& menu) {
        if (canSwitch(line))
            menu.addAction(isOff(line) ? tr("Switch on\tCtrl+/") : tr("Switch off\tCtrl+/"), this,
                           [this, line] { switchLine(line); });
        if (m_verdicts.contains(line) || isOff(line)) {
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
    else if (event->key() == Qt::Key_Slash && (event->modifiers() & Qt::ControlModifier))
        switchLine(cursorLine());
    else
        CodeEdit::keyPressEvent(event);
    if (isArrow || m_selected != 0)
        select(cursorLine());
}

} // namespace tilescope::inline editor
