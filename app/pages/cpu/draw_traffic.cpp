#include "app/pages/cpu/cpu_scene.h"

#include <algorithm>

namespace tilescope::inline pages::inline cpu {
namespace {

constexpr int kMostValuesShown = 8;

QPointF slotTop(const CpuScene& scene, int level)
{
    const int slot = scene.frame.levels[level].slot;
    const CpuLayout::LevelPlace& place = scene.layout.levels[level];
    const QRectF& box = slot >= 0 ? place.slotBoxes[slot] : place.card;
    return {box.center().x(), box.top() - 3};
}

/// The path down from a point through the slots of the levels that missed.
QPainterPath wayIn(const CpuScene& scene, const QPointF& from)
{
    QPainterPath path(from);
    for (int level = scene.frame.servedBy - 1; level >= 0; --level)
        path.connectPath(wireBetween(path.currentPosition(), slotTop(scene, level)));
    return path;
}

/// The line itself, with its values if there is room, and the wanted element outlined.
void drawPacket(const CpuScene& scene, const QRectF& box, bool showsValues)
{
    const CacheFrame& frame = scene.frame;
    const int hue = scene.hues.of(frame.array);
    const QColor colour = scene.theme.fill(hue);
    fillRounded(scene.painter, box.adjusted(-4, -4, 4, 4), 7, scene.theme.wash(hue, 0.25));
    drawLine(scene.painter, box, frame.lineElements, colour);
    scene.captions += box.toRect();
    for (int at = 0; showsValues && at < std::ssize(frame.lineValues); ++at) {
        const QString value = valueText(frame.lineValues[at]);
        drawLabel(scene.painter, cellBox(box, at, frame.lineElements), value,
                  uiFont(value.size() > 2 ? 10 : kBodyPx, QFont::DemiBold), inkOn(colour),
                  Qt::AlignHCenter);
    }
    strokeRounded(scene.painter, cellBox(box, frame.placeInLine, frame.lineElements), 3,
                  scene.theme.ink, 2);
}

/// The label goes on the side that the wire from `source` leaves free, if it fits.
void drawPacketLabel(const CpuScene& scene, const QRectF& packet, const QPointF& source)
{
    const QString name = QString::fromStdString(scene.frame.lineName);
    const QString remark = (scene.frame.isPrefetch ? CpuScene::tr("one prefetch brings %1 elements")
                                                   : CpuScene::tr("one miss brings %1 elements"))
                               .arg(scene.frame.lineElements);
    const QFont nameFont = codeFont(kBodyPx, QFont::Bold);
    const qreal width = std::max(textWidth(name, nameFont), textWidth(remark, uiFont(12)));
    const QRectF& band = scene.layout.crossing;
    const bool fitsLeft = packet.left() - 14 - width >= band.left();
    const bool goesRight =
        packet.right() + 14 + width <= band.right() && (source.x() < packet.right() || !fitsLeft);
    const QRectF box(goesRight ? packet.right() + 14 : packet.left() - 14 - width,
                     packet.center().y() - 17, width, 18);
    const Qt::Alignment alignment = goesRight ? Qt::AlignLeft : Qt::AlignRight;
    scene.painter.fillRect(box.adjusted(-3, 1, 3, 15), scene.theme.stage);
    scene.captions += box.adjusted(-3, 1, 3, 15).toRect();
    drawLabel(scene.painter, box, name, nameFont,
              scene.theme.text(scene.hues.of(scene.frame.array)), alignment);
    if (scene.frame.lineElements > 1)
        drawLabel(scene.painter, box.translated(0, 17), remark, uiFont(12), scene.theme.muted,
                  alignment);
}

QRectF centredAt(const QPointF& centre, const QSizeF& size)
{
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

QSizeF sizeBetween(const QSizeF& from, const QSizeF& to, double share)
{
    return from + (to - from) * share;
}

void drawFetchFromDram(const CpuScene& scene)
{
    const CacheFrame& frame = scene.frame;
    const QRectF& band = scene.layout.crossing;
    const bool showsValues = frame.lineElements <= kMostValuesShown && !frame.lineValues.empty();
    const QSizeF heldSize(showsValues ? 32.0 * frame.lineElements : 144,
                          std::min(28.0, band.height() - 14));
    const qreal reach = heldSize.width() / 2 + 4;
    const QPointF stop(std::clamp(slotTop(scene, frame.servedBy - 1).x(), band.left() + reach,
                                  std::max(band.left() + reach, band.right() - reach)),
                       band.center().y() + 2);
    const QPointF source = scene.pointOf(frame.array, frame.cell);
    const QPointF exit(source.x(), std::max(source.y(), band.top() - 14));
    QPainterPath down(source);
    down.lineTo(exit);
    down.connectPath(wireBetween(exit, stop));
    const QPainterPath in = wayIn(scene, stop);

    const QColor colour = scene.theme.fill(scene.hues.of(frame.array));
    const qreal width = scene.hasLineLanded() ? 1.5 : 2.4;
    scene.painter.strokePath(down, QPen(colour, width));
    scene.drawWire(in, colour, width, scene.hasLineLanded() ? Qt::SolidLine : Qt::DotLine);
    if (scene.hasLineLanded())
        return;

    const double arrived = eased(scene.phase, 0, CpuScene::kLineShown);
    const double left = eased(scene.phase, CpuScene::kLineLeaves, CpuScene::kLineLands);
    const QRectF& slot = scene.layout.levels[0].slotBoxes[frame.levels[0].slot];
    const QRectF packet =
        left == 0 ? centredAt(down.pointAtPercent(arrived), sizeBetween({28, 6}, heldSize, arrived))
                  : centredAt(in.pointAtPercent(left) + QPointF(0, (slot.height() / 2 + 3) * left),
                              sizeBetween(heldSize, slot.size(), left));
    drawPacket(scene, packet, showsValues && packet.width() > 0.8 * heldSize.width());
    if (arrived == 1 && left == 0)
        drawPacketLabel(scene, packet, source);
}

void drawFetchFromCache(const CpuScene& scene)
{
    const QRectF& slot = scene.layout.levels[0].slotBoxes[scene.frame.levels[0].slot];
    const QPainterPath in =
        wayIn(scene, slotTop(scene, scene.frame.servedBy) + QPointF(0, slot.height() + 3));
    scene.drawWire(in, scene.theme.fill(scene.hues.of(scene.frame.array)),
                   scene.hasLineLanded() ? 1.5 : 2.4);
    // The line waits above its slot, clear of the captions, and then moves into it.
    const QPointF mouth = in.pointAtPercent(eased(scene.phase, 0, CpuScene::kLineShown));
    const double sunk = eased(scene.phase, CpuScene::kLineLeaves, CpuScene::kLineLands);
    if (!scene.hasLineLanded())
        drawPacket(scene, centredAt(mouth + (slot.center() - mouth) * sunk, slot.size()), false);
}

/// A dirty victim goes back to the next level out, and so does a clean one if that is exclusive.
void drawWriteBack(const CpuScene& scene, int level)
{
    const CacheFrame::Slot& victim = scene.frame.levels[level].evicted;
    const QPointF from = slotTop(scene, level) + QPointF(-10, 0);
    const bool goesToDram = level + 1 == std::ssize(scene.frame.levels);
    const QPointF to =
        goesToDram ? scene.pointOf(victim.array, victim.cell)
                   : QPointF(from.x() - 30, scene.layout.levels[level + 1].card.bottom() - 6);
    const QPainterPath out = wireBetween(from, to);
    const QColor colour = scene.theme.fill(scene.hues.of(victim.array));
    scene.drawWire(out, colour, 1.8, Qt::DashLine);
    // The victim waits above the band while the new line pauses there, so both can be read.
    double rest = goesToDram ? 0 : 0.5;
    while (goesToDram && rest < 1 && out.pointAtPercent(rest).y() > scene.layout.crossing.top() - 8)
        rest = std::min(rest + 0.01, 1.0);
    const double progress =
        rest * eased(scene.phase, 0, CpuScene::kLineShown) +
        (1 - rest) * eased(scene.phase, CpuScene::kLineLeaves, CpuScene::kElementLands);
    if (scene.phase >= CpuScene::kElementLands)
        return;
    const QRectF box = centredAt(out.pointAtPercent(std::min(progress, 1.0)), {74, 18});
    fillRounded(scene.painter, box, 9, colour);
    strokeRounded(scene.painter, box, 9, scene.theme.ink, 1.4);
    drawLabel(scene.painter, box,
              victim.isDirty ? CpuScene::tr("write-back") : CpuScene::tr("victim"),
              uiFont(11, QFont::DemiBold), inkOn(colour), Qt::AlignHCenter);
}

} // namespace

void CpuScene::drawWire(const QPainterPath& path, const QColor& colour, qreal width,
                        Qt::PenStyle style) const
{
    painter.save();
    painter.setClipRegion(QRegion(path.boundingRect().toAlignedRect() + (QMargins() + 20)) -
                              captions,
                          painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    drawArrow(painter, path, colour, width, style);
    painter.restore();
}

void CpuScene::drawTraffic() const
{
    const bool hasArrived = frame.cores && drawCoherenceTraffic();
    if (fetchesLine() && !hasArrived)
        (frame.servedBy == std::ssize(frame.levels) ? drawFetchFromDram
                                                    : drawFetchFromCache)(*this);
    for (int level = 0; level < std::ssize(frame.levels); ++level) {
        const CacheFrame::Slot& victim = frame.levels[level].evicted;
        const bool isKept = level + 1 < std::ssize(cpu.levels) && cpu.levels[level + 1].isExclusive;
        if (victim.isDirty || (isKept && victim.array != CacheFrame::kNoArray))
            drawWriteBack(*this, level);
    }
}

} // namespace tilescope::inline pages::inline cpu
