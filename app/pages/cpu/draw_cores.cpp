// The cores, side by side, and the caches that each has for itself.

#include "app/pages/cpu/cores_text.h"
#include "app/pages/cpu/cpu_scene.h"
#include "core/base/text.h"

#include <bit>

namespace tilescope::inline pages::inline cpu {
namespace {

using LineState = CoresFrame::Copy::Line;

QColor emptyWayColour(const Theme& theme)
{
    return blended(theme.card, theme.rule, 0.7);
}

void drawInvalidLine(QPainter& painter, const QRectF& box, const Theme& theme)
{
    fillRounded(painter, box, 3, blended(theme.stage, theme.refusal, 0.1));
    if (box.width() >= 12)
        strokeRounded(painter, box, 3, theme.refusal, 1.1);
    const qreal arm = std::min({box.width() / 2, box.height() / 2 - 2.5, 4.0});
    const QPointF centre = box.center();
    painter.setPen(QPen(theme.refusal, 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre - QPointF(arm, arm), centre + QPointF(arm, arm));
    painter.drawLine(centre - QPointF(arm, -arm), centre + QPointF(arm, -arm));
}

/// One copy of a level, as it looks at the scene's phase.
struct CopyPainter {
    const CpuScene& scene;
    int level;
    const CoresFrame::Copy& copy;
    const CoresLayout::CopyPlace& place;

    [[nodiscard]] bool serves(int core) const
    {
        return core >= copy.firstCore && core < copy.firstCore + copy.cores;
    }

    /// A frame holds the state after its access, but the change is shown as it happens.
    [[nodiscard]] bool isAboutToBeInvalid() const
    {
        return copy.line == LineState::Invalid && scene.phase < CpuScene::kLineShown &&
               std::ranges::any_of(
                   scene.frame.cores->invalidated, [&](int core) { return serves(core); });
    }

    void drawAccessedLine(const QRectF& box, double recency) const
    {
        const CacheFrame& frame = scene.frame;
        const bool isOwn = serves(frame.cores->active);
        const bool isAwaited = isOwn && !scene.hasLineLanded() &&
                               frame.levels[level].outcome == CacheFrame::Level::Outcome::Miss;
        if (isAwaited) {
            fillRounded(scene.painter, box, 3, scene.theme.stage);
            strokeRounded(scene.painter, box, 3, scene.theme.text(scene.hues.of(frame.array)), 1.6,
                          Qt::DashLine);
        } else if (copy.line == LineState::Absent) {
            strokeRounded(scene.painter, box, std::min(3.0, box.width() / 4), scene.theme.neutral,
                          1);
        } else if (copy.line == LineState::Invalid && !isAboutToBeInvalid()) {
            drawInvalidLine(scene.painter, box, scene.theme);
        } else {
            drawLine(scene.painter, box, frame.lineElements,
                     scene.lineColour(frame.array, recency));
            const bool awaitsWrite =
                isOwn && level == 0 && frame.isWrite && scene.elementProgress() < 1;
            const bool awaitsWriteBack =
                serves(frame.cores->supplier) && scene.phase < CpuScene::kLineShown;
            if ((copy.line == LineState::Dirty && !awaitsWrite) || awaitsWriteBack)
                drawDirtyMark(scene.painter, box, scene.theme.ink);
        }
    }

    void drawWays() const
    {
        const Theme& theme = scene.theme;
        for (int at = 0; at < std::ssize(place.slotBoxes); ++at) {
            const QRectF& box = place.slotBoxes[at];
            const bool isLost = copy.lostWays[at].array != CacheFrame::kNoArray;
            const CacheFrame::Slot& slot = isLost ? copy.lostWays[at] : copy.ways[at];
            if (at == copy.slot && level == 0) {
                drawAccessedLine(box, isLost ? 1 : slot.recency);
            } else if (isLost) {
                drawInvalidLine(scene.painter, box, theme);
            } else if (slot.array == CacheFrame::kNoArray) {
                fillRounded(scene.painter, box, 3, emptyWayColour(theme));
            } else {
                drawLine(scene.painter, box, slot.elements,
                         scene.lineColour(slot.array, slot.recency));
                if (slot.isDirty)
                    drawDirtyMark(scene.painter, box, theme.ink);
            }
            const bool isRecent = !isLost && slot.recency > 0.5;
            if (!place.slotLabels.empty() && !slot.name.empty())
                drawSlotLabel(scene, place.slotLabels[at], QString::fromStdString(slot.name),
                              isRecent ? theme.text(scene.hues.of(slot.array)) : theme.muted,
                              isRecent ? QFont::Bold : QFont::Normal);
        }
    }

    /// A narrow bar fills from the bottom up.
    void drawShares() const
    {
        const QRectF& bar = place.bar;
        scene.painter.fillRect(bar, emptyWayColour(scene.theme));
        const bool isUpright = bar.width() < bar.height();
        qreal done = 0;
        for (ArrayId array = 0; array < std::ssize(copy.shares); ++array) {
            if (copy.shares[array] == 0)
                continue;
            const qreal length =
                std::max(1.0, copy.shares[array] * (isUpright ? bar.height() : bar.width()));
            const QRectF part =
                isUpright ? QRectF(bar.left(), bar.bottom() - done - length, bar.width(), length)
                          : QRectF(bar.left() + done, bar.top(), length, bar.height());
            scene.painter.fillRect(part.intersected(bar), scene.lineColour(array, 0.7));
            done += length;
        }
    }

    void draw() const
    {
        fillRounded(scene.painter, place.card, std::min(7.0, place.card.width() / 5),
                    scene.theme.card);
        if (place.bar.isEmpty()) {
            drawWays();
        } else {
            drawShares();
            if (level == 0)
                drawAccessedLine(place.line, 1);
        }
        if (level > 0 && serves(scene.frame.cores->active) &&
            scene.frame.levels[level].outcome == CacheFrame::Level::Outcome::Hit)
            strokeRounded(scene.painter, place.line, 2, scene.theme.ink, 2);
    }
};

void drawRowHeading(const CpuScene& scene, const QRectF& box, const QString& title,
                    const QString& remark, const QString& note)
{
    QRectF line(box.left() + 12, box.center().y() - 17, box.width() - 10, 19);
    const qreal width =
        drawLabel(scene.painter, line, title, uiFont(kTitlePx, QFont::DemiBold), scene.theme.ink);
    const QRectF after = line.adjusted(width + 8, 2, 0, 0);
    if (textWidth(remark, uiFont(12)) <= after.width())
        drawLabel(scene.painter, after, remark, uiFont(12), scene.theme.muted);
    line = {line.left(), line.bottom(), line.width(), 15};
    drawLabel(scene.painter, line, note, fittedFont(uiFont(12), note, line.width(), 10),
              scene.theme.muted);
}

/// Which of the loop values best tells the running cores apart: the first that differs.
std::size_t tellingLoopValue(const CoresFrame& shown)
{
    const std::vector<std::string>& own = shown.cores[shown.active].loopValues;
    std::size_t first = own.size();
    for (const CoresFrame::Core& core : shown.cores)
        if (core.loopValues.size() == own.size())
            first = std::min<std::size_t>(first, std::ranges::mismatch(own, core.loopValues).in1 -
                                                     own.begin());
    return first == own.size() ? 0 : first;
}

/// As much of the core's name, loop values and misses as fits.
void drawCoreText(const CpuScene& scene, int number, std::size_t telling, const QColor& ink,
                  const QColor& muted)
{
    const CoresFrame::Core& core = scene.frame.cores->cores[number];
    const QRectF box = scene.layout.cores->cores[number].adjusted(2, 0, -2, 0);
    QRectF upper(box.left(), box.center().y() - 16, box.width(), 17);
    const QRectF lower(box.left(), upper.bottom(), box.width(), 15);
    const QFont nameFont = uiFont(kSmallPx, QFont::DemiBold);
    const auto fits = [&](const QString& text) {
        return textWidth(text, uiFont(10)) <= box.width();
    };
    const auto drawLower = [&](const QString& text) {
        drawLabel(scene.painter, lower, text, fittedFont(uiFont(12), text, box.width(), 10), muted,
                  Qt::AlignHCenter);
    };
    const QString last = CpuScene::tr("Core %1").arg(scene.frame.cores->cores.size() - 1);
    const QString name = textWidth(last, nameFont) <= box.width()
                             ? CpuScene::tr("Core %1").arg(number)
                             : QString::number(number);
    QString activity = coreActivityText(core);
    const qreal width = textWidth(name, nameFont) + 10 + textWidth(activity, uiFont(12));
    if (const QString misses = coreMissesText(core, scene.cpu);
        scene.frame.source == Source::Simulated && box.width() >= 180 && width <= box.width() &&
        fits(misses)) {
        upper.setLeft(box.center().x() - width / 2);
        upper.setLeft(upper.left() + drawLabel(scene.painter, upper, name, nameFont, ink) + 10);
        drawLabel(scene.painter, upper.adjusted(0, 1, 2, 0), activity, uiFont(12), ink);
        drawLower(misses);
        return;
    }
    if (!fits(activity) && telling < core.loopValues.size())
        activity = QString::fromStdString(core.loopValues[telling]);
    const bool hasActivity = box.width() >= 44 && !activity.isEmpty() && fits(activity);
    drawLabel(scene.painter, hasActivity ? upper : box, name,
              fittedFont(nameFont, name, box.width(), 10), ink, Qt::AlignHCenter);
    if (hasActivity)
        drawLower(activity);
}

void drawCoreBoxes(const CpuScene& scene)
{
    const Theme& theme = scene.theme;
    const CoresFrame& shown = *scene.frame.cores;
    const std::vector<QRectF>& boxes = scene.layout.cores->cores;
    const qreal numberWidth =
        textWidth(QString::number(boxes.size() - 1), uiFont(10, QFont::DemiBold)) + 5;
    const bool hasNumbers = boxes.front().width() >= numberWidth;
    const auto numberEvery = std::bit_ceil(static_cast<unsigned>(40 / boxes.front().width()) + 1);
    const std::size_t telling = tellingLoopValue(shown);
    for (int number = 0; number < std::ssize(boxes); ++number) {
        const bool isActive = number == shown.active;
        const bool isBusy = shown.cores[number].state == CoresFrame::Core::State::Running;
        // Boxes too narrow for a number are shorter, and some have theirs below them.
        const QRectF box = boxes[number].adjusted(0, 0, 0, hasNumbers ? 0 : -17);
        const qreal radius = std::min(7.0, box.width() / 5);
        if (isActive || isBusy)
            fillRounded(scene.painter, box, radius, isActive ? theme.ink : theme.untouched);
        else
            strokeRounded(scene.painter, box.adjusted(0.5, 0.5, -0.5, -0.5), radius, theme.neutral,
                          1, Qt::DashLine);
        scene.captions += box.toRect();
        if (hasNumbers) {
            drawCoreText(scene, number, telling, isActive ? theme.stage : theme.ink,
                         isActive ? theme.stage : theme.muted);
        } else if (number % numberEvery == 0 && box.left() + 30 <= boxes.back().right()) {
            QRectF label(box.left(), box.bottom() + 2, 36, 15);
            label.setWidth(
                drawLabel(scene.painter, label, QString::number(number), uiFont(12), theme.muted));
            scene.captions += label.toRect();
        }
    }
}

void drawCoresKey(const CpuScene& scene)
{
    const CoresLayout& layout = *scene.layout.cores;
    QRectF rest = layout.key;
    const auto addEntry = [&](const QString& text, qreal markWidth) {
        const QRectF mark(rest.left(), rest.top() + 3, markWidth, 12);
        const QRectF label(mark.right() + 6, rest.top(), textWidth(text, uiFont(12)) + 1,
                           rest.height());
        if (label.right() > rest.right())
            return QRectF();
        drawLabel(scene.painter, label, text, uiFont(12), scene.theme.muted);
        scene.captions += label.united(mark).toRect();
        rest.setLeft(label.right() + 16);
        return mark;
    };
    drawDirtyMark(scene.painter, addEntry(CpuScene::tr("dirty"), 9).adjusted(0, 1, 0, 4),
                  scene.theme.ink);
    if (layout.levels.empty())
        return;
    drawInvalidLine(scene.painter, addEntry(CpuScene::tr("invalid"), 14), scene.theme);
    if (layout.levels.front().copies.front().bar.isEmpty())
        return;
    const std::vector<CacheFrame::ArrayState>& arrays = scene.frame.arrays;
    QRectF bar = addEntry(CpuScene::tr("contents"), 18);
    for (std::size_t at = 0; at < std::min<std::size_t>(arrays.size(), 3); ++at) {
        scene.painter.fillRect(bar, scene.lineColour(arrays[at].array, 0.7));
        bar.setLeft(bar.left() + 6);
    }
    strokeRounded(scene.painter, addEntry(CpuScene::tr("this line"), 18), 3, scene.theme.neutral,
                  1);
}

} // namespace

void CpuScene::drawCores() const
{
    const CoresFrame& shown = *frame.cores;
    for (int level = 0; level < std::ssize(shown.levels); ++level) {
        const CacheLevel& rules = cpu.levels[level];
        const CoresLayout::LevelRow& row = layout.cores->levels[level];
        const bool isPrivate = std::ranges::all_of(
            shown.levels[level], [](const CoresFrame::Copy& copy) { return copy.cores == 1; });
        drawRowHeading(*this, row.heading, QString::fromStdString(rules.name),
                       isPrivate ? tr("one per core") : tr("one per group"),
                       QString::fromStdString(bytesText(rules.sizeBytes)) + ", " + waysText(rules));
        for (std::size_t at = 0; at < row.copies.size(); ++at)
            CopyPainter{*this, level, shown.levels[level][at], row.copies[at]}.draw();
    }
    const auto count = static_cast<int>(shown.cores.size());
    const auto shared = shown.levels.size();
    drawRowHeading(
        *this, layout.cores->heading, tr("Cores"),
        count == cpu.cores ? QString::number(count) : tr("%1 of %2 used").arg(count).arg(cpu.cores),
        tr("all share %1")
            .arg(shared < cpu.levels.size() ? QString::fromStdString(cpu.levels[shared].name)
                                            : "DRAM"));
    drawCoreBoxes(*this);
    drawCoresKey(*this);
}

} // namespace tilescope::inline pages::inline cpu
