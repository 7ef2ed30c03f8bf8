#include "app/editor/running_code.h"

#include "app/document/kernel_analysis.h"
#include "app/document/player.h"
#include "app/editor/loop_gutter.h"
#include "app/editor/pointer_targets.h"
#include "app/editor/step_menus.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "core/ir/walk.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QToolTip>

namespace tilescope::inline editor {
namespace {

constexpr int kRunningMargin = 6;

bool choosesLoop(const QKeyEvent& event)
{
    return (event.modifiers() & ~Qt::KeypadModifier) == 0 &&
           (event.key() == Qt::Key_Up || event.key() == Qt::Key_Down);
}

} // namespace

RunningCode::RunningCode(Document& document, QWidget* parent)
    : GeneratedView(document, CodeLanguage::C, tr("Running code")),
      m_gutter(new LoopGutter(document, this))
{
    if (parent)
        setParent(parent);
    setTextInteractionFlags(Qt::NoTextInteraction);
    setFocusPolicy(Qt::StrongFocus);
    setLineGap(3);
    viewport()->setCursor(Qt::ArrowCursor);
    connect(this, &CodeEdit::arranged, this, [this] {
        m_gutter->setListsValues(!hasAllReserves() ||
                                 verticalScrollBarPolicy() == Qt::ScrollBarAlwaysOn);
    });
    connect(m_gutter, &LoopGutter::resized, this, &RunningCode::makeRoom);
    connect(m_gutter, &LoopGutter::changed, this, &RunningCode::markRunning);
    connect(this, &CodeEdit::restyled, this, &RunningCode::markRunning);
}

void RunningCode::setTypePixels(int pixels)
{
    setLargestType(pixels);
    m_gutter->setCodePixels(pixels);
}

void RunningCode::setShowsC(bool showsC)
{
    if (std::exchange(m_showsC, showsC) != showsC)
        invalidate();
}

void RunningCode::refresh()
{
    // Frames count the nodes of the player's nest, which may be an unproved copy of the document's.
    std::shared_ptr<const Study> study = opened().study();
    if (const std::shared_ptr<const Study>& played = opened().player().study();
        played && isSameRun(*played, *study))
        study = played;
    const auto list = [study, showsC = m_showsC](const Progress&) {
        return showsC                  ? printedListing(study->nest())
               : runsAsWritten(*study) ? programListing(study->nest(), study->experiment.program)
                                       : outlineListing(study->nest(), study->machine);
    };
    worker().run(list, [this, study](const CodeListing& listing) {
        const std::string chosen = labelOf(m_current);
        highlighter().setPointers(runsAsWritten(*study) && !m_showsC ? pointerTargetsOf(*study)
                                                                     : PointerTargets());
        setCode(listing.text);
        m_marked = {};
        m_gutter->setListing(study, listing);
        const std::vector<LoopId> all = loops();
        const auto same =
            std::ranges::find_if(all, [&](LoopId id) { return labelOf(id) == chosen; });
        m_current = same == all.end() ? std::nullopt : std::optional(*same);
        emit currentLoopChanged();
        emit refreshed();
    });
}

std::string RunningCode::labelOf(std::optional<LoopId> loop) const
{
    return loop ? loopLabel(m_gutter->study()->nest(), *loop) : "";
}

void RunningCode::makeRoom()
{
    std::map<int, Reserve> widths;
    for (int line = 1; line <= std::ssize(m_gutter->listing().lines); ++line)
        if (const int width = m_gutter->valueWidthAt(line))
            widths[line].wanted = width;
    setFooter(m_gutter->hasLoops() ? m_gutter : nullptr);
    setGutters(m_gutter->bandWidth() + 9, kRunningMargin, widths);
}

void RunningCode::markRunning()
{
    const Span running = m_gutter->running();
    setExtraSelections(running.length > 0 ? QList{runningReference(running)}
                                          : QList<ExtraSelection>());
    // The text must not move under the pointer, which may be dragging a loop.
    if (running.line > 0 && running != m_marked && !viewport()->underMouse())
        scrollTo(running.line);
    m_marked = running;
    viewport()->update();
}

std::vector<LoopId> RunningCode::loops() const
{
    std::vector<LoopId> all;
    for (const CodeListing::Line& line : m_gutter->listing().lines)
        all.insert(all.end(), line.loops.begin(), line.loops.end());
    return all;
}

std::optional<LoopId> RunningCode::loopAt(QPoint point) const
{
    const int line = lineOfRowAt(point);
    const std::vector<LoopId>& headed = m_gutter->listing().line(line).loops;
    if (headed.empty())
        return std::nullopt;
    return std::ranges::count(headed, m_current) > 0 ? *m_current : headed.front();
}

QRect RunningCode::rowOf(LoopId loop) const
{
    const int line = m_gutter->listing().lineOf(loop);
    return line > 0 ? rowAt(line).whole.toRect() : QRect();
}

void RunningCode::setCurrentLoop(std::optional<LoopId> loop)
{
    const int line = loop ? m_gutter->listing().lineOf(*loop) : 0;
    if (line > 0)
        scrollTo(line);
    else
        loop.reset();
    if (std::exchange(m_current, loop) == loop)
        return;
    setAccessibleDescription(
        loop ? tr("Loop %1. %2")
                   .arg(QString::fromStdString(labelOf(loop)), m_gutter->explanationAt(line))
             : QString());
    viewport()->update();
    emit currentLoopChanged();
}

void RunningCode::drawRow(QPainter& painter, const Row& row, const Theme& theme) const
{
    const int band = m_gutter->bandWidth();
    const Row beside = row.indented(band);
    if (row.line == m_gutter->running().line)
        drawCurrentRow(painter, beside, theme);
    m_gutter->drawBand(painter, row.whole, row.first.height(), row.line, row.line - 1, theme);
    m_gutter->drawValues(painter, row.free, row.line, theme);
    if (hasFocus() && m_current && m_gutter->listing().lineOf(*m_current) == row.line)
        strokeRounded(painter, beside.whole.adjusted(2, 0.5, -2, -0.5), 4, theme.muted, 1.2);
}

bool RunningCode::event(QEvent* event)
{
    // Keys such as Space and Left stay with the player, although a text view would claim them.
    if (event->type() == QEvent::ShortcutOverride) {
        event->setAccepted(choosesLoop(*static_cast<QKeyEvent*>(event)));
        return true;
    }
    return GeneratedView::event(event);
}

bool RunningCode::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return GeneratedView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString tip = m_gutter->explanationAt(lineOfRowAt(help->pos()));
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : asLiteralHtml(tip), viewport());
    return true;
}

void RunningCode::focusInEvent(QFocusEvent* event)
{
    GeneratedView::focusInEvent(event);
    const bool isByKey =
        event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    if (const std::vector<LoopId> all = loops(); isByKey && !m_current && !all.empty())
        setCurrentLoop(all.front());
    viewport()->update();
}

void RunningCode::keyPressEvent(QKeyEvent* event)
{
    const std::vector<LoopId> all = loops();
    if (event->matches(QKeySequence::Copy)) {
        QGuiApplication::clipboard()->setText(toPlainText());
    } else if (choosesLoop(*event) && !all.empty()) {
        const auto at = std::ranges::find(all, m_current) - all.begin();
        const auto next = at == std::ssize(all) ? 0 : at + (event->key() == Qt::Key_Up ? -1 : 1);
        setCurrentLoop(all[std::clamp<std::ptrdiff_t>(next, 0, std::ssize(all) - 1)]);
    } else if (event->key() == Qt::Key_Return && m_current) {
        const QRect row = rowOf(*m_current);
        const QString tip = m_gutter->explanationAt(m_gutter->listing().lineOf(*m_current));
        QToolTip::showText(viewport()->mapToGlobal(row.bottomLeft()), asLiteralHtml(tip), this);
    } else {
        GeneratedView::keyPressEvent(event);
    }
}

void RunningCode::mousePressEvent(QMouseEvent* event)
{
    setCurrentLoop(loopAt(event->pos()));
}

void RunningCode::contextMenuEvent(QContextMenuEvent* event)
{
    const bool isByKey = event->reason() == QContextMenuEvent::Keyboard;
    const std::optional<LoopId> id = isByKey ? m_current : loopAt(event->pos());
    const bool takesSteps = id && !worker().isBusy() && !opened().kernels().hasKernel();
    const Loop* loop = takesSteps ? findLoop(opened().study()->nest().body, *id) : nullptr;
    const QPoint place =
        isByKey && id ? viewport()->mapToGlobal(rowOf(*id).center()) : event->globalPos();
    popUpMenu(*this, place, [&](QMenu& menu) {
        if (loop) {
            addLegalSteps(menu, opened(), {loop->id});
            menu.addSeparator();
            menu.addAction(tr("Show its instructions"), this,
                           [this, name = loop->name] { emit assemblyWanted(name); });
        }
        menu.addSeparator();
        QAction* asC = menu.addAction(tr("Show the nest as C"), this, &RunningCode::setShowsC);
        asC->setCheckable(true);
        asC->setChecked(m_showsC);
        menu.addAction(tr("Copy the nest as C"), this, [this] {
            if (const auto& study = opened().study())
                QGuiApplication::clipboard()->setText(
                    QString::fromStdString(printNest(study->nest()).text));
        });
    });
}

} // namespace tilescope::inline editor
