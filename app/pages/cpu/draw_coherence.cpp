// What one core's access does to the others: a dirty line comes over from another core by way of
// the level that they share, and a write invalidates the other copies.

#include "app/pages/cpu/cpu_scene.h"

namespace tilescope::inline pages::inline cpu {
namespace {

/// The phases of a line that comes over from another core.
constexpr double kLeavesCore = 0.16;
constexpr double kRises = 0.37;
constexpr double kSinks = 0.54;

QPointF topOfLine(const QRectF& line)
{
    return {line.center().x(), line.top() - 2};
}

void drawWireLabel(const CpuScene& scene, const QPointF& centre, const QString& text,
                   const QColor& colour)
{
    const QFont font = uiFont(11, QFont::DemiBold);
    QRectF box(0, 0, textWidth(text, font) + 14, 16);
    box.moveCenter(centre);
    box.moveRight(std::min(box.right(), scene.layout.crossing.right()));
    fillRounded(scene.painter, box, 8, colour);
    drawLabel(scene.painter, box, text, font, inkOn(colour), Qt::AlignHCenter);
}

/// The line in the innermost of the core's own caches that has or had it.
QRectF lineOfCore(const CpuScene& scene, int core)
{
    const CoresFrame& shown = *scene.frame.cores;
    int level = 0;
    while (level + 1 < std::ssize(shown.levels) &&
           shown.copyOf(level, core).line == CoresFrame::Copy::Line::Absent)
        ++level;
    return scene.layout.cores->placeOf(shown, level, core).line;
}

/// Where the line passes from one core's caches to the other's.
QPointF meetingPoint(const CpuScene& scene)
{
    const CacheFrame& frame = scene.frame;
    const int level = frame.cores->meetingLevel;
    if (level == std::ssize(frame.levels))
        return scene.pointOf(frame.array, frame.cell);
    const CpuLayout::LevelPlace& place = scene.layout.levels[level];
    const int slot = frame.levels[level].slot;
    const QRectF& box = slot >= 0 ? place.slotBoxes[slot] : place.card;
    return {box.center().x(), box.bottom() + 2};
}

/// A wire between the meeting point and a line, which crosses over in the clear band between them.
QPainterPath wireDownTo(const QPointF& meeting, const QRectF& line, qreal bandTop, qreal bandBottom)
{
    QPainterPath wire(meeting);
    wire.lineTo(meeting.x(), bandTop);
    wire.connectPath(wireBetween({meeting.x(), bandTop}, {line.center().x(), bandBottom}));
    wire.lineTo(topOfLine(line));
    return wire;
}

void drawLineComingOver(const CpuScene& scene)
{
    const CacheFrame& frame = scene.frame;
    const CoresFrame& shown = *frame.cores;
    const QRectF from = lineOfCore(scene, shown.supplier);
    const QRectF to = scene.layout.cores->placeOf(shown, 0, shown.active).line;
    const QPointF meeting = meetingPoint(scene);
    const qreal bandBottom = scene.layout.cores->levels[shown.meetingLevel - 1].heading.top() + 2;
    const qreal bandTop = std::max(meeting.y(), bandBottom - 44);
    const qreal side = from.center().x() < to.center().x() ? -3 : 3;
    const QPainterPath up =
        wireDownTo(meeting + QPointF(side, 0), from, bandTop, bandBottom).toReversed();
    const QPainterPath down = wireDownTo(meeting - QPointF(side, 0), to, bandTop, bandBottom);
    const QColor colour = scene.theme.fill(scene.hues.of(frame.array));
    scene.drawWire(up, colour, 2, Qt::DashLine);
    if (scene.fetchesLine())
        scene.drawWire(down, colour, scene.hasLineLanded() ? 1.5 : 2.4);
    if (scene.phase >= CpuScene::kLineLands)
        return;

    // The line rests just above its core's cache, so that a paused picture shows where it is from.
    const qreal restY = scene.layout.cores->levels.front().heading.top() - 8;
    double rest = 0;
    while (rest < 0.9 && up.pointAtPercent(rest).y() > restY)
        rest += 0.02;
    const double risen =
        rest * eased(scene.phase, 0, kLeavesCore) + (1 - rest) * eased(scene.phase, kRises, kSinks);
    const double sunk = scene.fetchesLine() ? eased(scene.phase, kSinks, CpuScene::kLineLands) : 0;
    QRectF packet(0, 0, std::clamp(to.width(), 28.0, 72.0), std::min(to.height(), 12.0));
    packet.moveCenter(sunk > 0
                          ? down.pointAtPercent(sunk) + QPointF(0, (to.height() / 2 + 2) * sunk)
                          : up.pointAtPercent(risen));
    fillRounded(scene.painter, packet.adjusted(-2, -2, 2, 2), 5,
                scene.theme.wash(scene.hues.of(frame.array), 0.25));
    drawLine(scene.painter, packet, frame.lineElements, colour);
    strokeRounded(scene.painter, cellBox(packet, frame.placeInLine, frame.lineElements), 3,
                  scene.theme.ink, 1.6);
}

/// The wires run along the clear band above the first level.
void drawInvalidations(const CpuScene& scene)
{
    const CoresFrame& shown = *scene.frame.cores;
    const CoresLayout& layout = *scene.layout.cores;
    const QPointF from = topOfLine(layout.placeOf(shown, 0, shown.active).line) + QPointF(3, 0);
    const qreal y = layout.levels.front().heading.top() - 8;
    qreal farthest = from.x();
    for (const int core : shown.invalidated) {
        const QRectF line = lineOfCore(scene, core);
        const QPointF to(line.center().x() + (core == shown.supplier ? line.width() / 4 : 0),
                         line.top() > y ? line.top() - 1 : line.bottom() + 1);
        scene.drawWire(pathThrough(QPolygonF({from, {from.x(), y}, {to.x(), y}, to})),
                       scene.theme.refusal, 1.5);
        if (std::abs(to.x() - from.x()) > std::abs(farthest - from.x()))
            farthest = to.x();
    }
    const qreal shift = std::abs(farthest - from.x()) >= 90 ? (farthest - from.x()) / 2
                        : std::max(farthest, from.x()) + 90 < scene.layout.crossing.right()
                            ? std::max(farthest - from.x(), 0.0) + 44
                            : std::min(farthest - from.x(), 0.0) - 44;
    drawWireLabel(scene, {from.x() + shift, y}, CpuScene::tr("invalidate"), scene.theme.refusal);
}

} // namespace

bool CpuScene::drawCoherenceTraffic() const
{
    const CoresFrame& shown = *frame.cores;
    if (!shown.invalidated.empty())
        drawInvalidations(*this);
    if (shown.supplier < 0)
        return false;
    drawLineComingOver(*this);
    return true;
}

} // namespace tilescope::inline pages::inline cpu
