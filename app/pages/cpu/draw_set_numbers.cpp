#include "app/pages/cpu/cpu_scene.h"

namespace tilescope::inline pages::inline cpu {

void CpuScene::drawSetNumbers(const CpuLayout::LevelPlace& place, std::int64_t currentSet) const
{
    constexpr int kPixels = 12;
    constexpr int kThinnedStep = 4;
    constexpr qreal kShortestRule = 14;
    const qreal wordWidth =
        textWidth(tr("set %1").arg(place.sets.back().set), uiFont(kPixels, QFont::Bold));
    const bool hasWords = std::ranges::all_of(
        place.sets, [&](const CpuLayout::SetPlace& own) { return own.label.width() >= wordWidth; });
    // Numbers that would touch are thinned out, and make way for that of the current set.
    const qreal numberWidth =
        textWidth(QString::number(place.sets.back().set), uiFont(kPixels, QFont::Bold));
    const bool isCrowded = place.sets.back().label.width() < numberWidth + 3;
    for (const auto& [set, room, spansWays] : place.sets) {
        const bool isCurrent = set == currentSet;
        if (isCrowded && !isCurrent && (set % kThinnedStep != 0 || std::abs(set - currentSet) < 2))
            continue;
        const QRectF label = isCrowded ? room.adjusted(-6, 0, 6, 0) : room;
        const QString text = hasWords ? tr("set %1").arg(set) : QString::number(set);
        const QFont font = fittedFont(uiFont(kPixels, isCurrent ? QFont::Bold : QFont::Normal),
                                      text, label.width());
        if (textWidth(text, font) > label.width() + 1)
            continue;
        const qreal width = drawLabel(painter, label, text, font,
                                      isCurrent ? theme.ink : theme.muted, Qt::AlignHCenter);
        captions +=
            QRectF(label.center().x() - width / 2, label.top(), width, label.height()).toRect();
        // A rule on either side shows which ways belong to the set.
        const qreal rule = (label.width() - width) / 2 - 6;
        if (!spansWays || rule < kShortestRule)
            continue;
        const QColor& colour = isCurrent ? theme.ink : theme.neutral;
        const qreal y = std::round(label.center().y());
        painter.fillRect(QRectF(label.left(), y, rule, 1), colour);
        painter.fillRect(QRectF(label.right() - rule, y, rule, 1), colour);
    }
}

} // namespace tilescope::inline pages::inline cpu
