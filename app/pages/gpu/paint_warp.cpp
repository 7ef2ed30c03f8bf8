#include "app/pages/gpu/gpu_painter.h"

#include <algorithm>

namespace tilescope::inline pages::inline gpu {
namespace {

using When = ShownRequest::When;

/// A load moves along its trunk until this phase, and then along the wires.
constexpr double kTrunkEnd = 0.22;
constexpr double kWiresEnd = 0.72;

QPointF topOf(const QRectF& box)
{
    return {box.center().x(), box.top()};
}

QPointF bottomOf(const QRectF& box)
{
    return {box.center().x(), box.bottom()};
}

/// The largest font in which two digits fit a box.
QFont digitsFor(const QRectF& box, QFont::Weight weight)
{
    return uiFont(std::clamp(qRound(box.width() * 0.62), 7, kSmallPx), weight);
}

} // namespace

const ShownRequest* GpuPainter::current() const
{
    for (const std::optional<ShownRequest>* request : {&frame.global, &frame.shared})
        if (*request && (*request)->when == When::Now)
            return &**request;
    return nullptr;
}

double GpuPainter::trunkShare(const ShownRequest& request) const
{
    if (request.when != When::Now)
        return (request.when == When::Past) != request.isStore ? 1 : 0;
    return request.isStore ? 1 - eased(phase, 0.58, 0.9) : eased(phase, 0, kTrunkEnd);
}

double GpuPainter::wireShare(const ShownRequest& request, int wavefront) const
{
    if (request.when != When::Now)
        return trunkShare(request);
    // Wavefronts leave one after another, which is what a bank conflict costs.
    const auto wavefronts =
        static_cast<double>(std::max<std::int64_t>(1, request.tally.wavefronts));
    const double begin = request.isStore ? 0.05 : kTrunkEnd - 0.1;
    const double length = request.isStore ? 0.53 : kWiresEnd - begin;
    const double flight = length / std::min(wavefronts, 4.0);
    const double start = begin + (length - flight) * wavefront / std::max(1.0, wavefronts - 1);
    const double share = eased(phase, start, start + flight);
    return request.isStore ? 1 - share : share;
}

std::optional<int> GpuPainter::heldBy(int lane) const
{
    const ShownRequest* request = current();
    if (!request || !request->lanes[lane] ||
        wireShare(*request, request->lanes[lane]->wavefront) < 1)
        return std::nullopt;
    return hues.of(request->array);
}

void GpuPainter::drawPacket(const QPointF& centre, int hue, qreal side) const
{
    painter.setPen(QPen(theme.stage, 1.2));
    painter.setBrush(theme.fill(hue));
    painter.drawRoundedRect(QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side), 2, 2);
}

void GpuPainter::drawWire(const QPainterPath& wire, const ShownRequest& request, double share) const
{
    const int hue = hues.of(request.array);
    const bool isNow = request.when == When::Now;
    painter.strokePath(wire, QPen(theme.wash(hue, isNow ? 0.85 : 0.35), isNow ? 1.6 : 1.2));
    if (isNow && share > 0 && share < 1)
        drawPacket(wire.pointAtPercent(share), hue, frame.gpu.warpLanes > 16 ? 9 : 13);
}

void GpuPainter::drawRowName(const QRectF& row, const QString& name) const
{
    const QRectF box(QPointF(layout.gutterLeft, row.top()), QPointF(row.left() - 2, row.bottom()));
    drawLabel(painter, box, name, uiFont(kSmallPx, QFont::DemiBold), theme.ink);
}

void GpuPainter::drawSector(int sector, bool isFull) const
{
    const ShownRequest& request = *frame.global;
    const int hue = hues.of(request.array);
    const double strength = request.when == When::Now ? 1 : 0.4;
    fillRounded(painter, layout.sectorBox(sector), 4, theme.wash(hue, 0.2 * strength));
    for (const auto& lane : request.lanes) {
        if (!lane || lane->source != sector)
            continue;
        QRectF word = layout.wordBox(*lane);
        if (word.width() > 5)
            word.adjust(0.6, 0, -0.6, 0);
        fillRounded(painter, word, word.width() > 5 ? 2 : 0,
                    theme.wash(hue, (isFull ? 1 : 0.65) * strength));
    }
}

void GpuPainter::drawSectorLabels() const
{
    const ShownRequest& request = *frame.global;
    const QFont font = codeFont(12, QFont::DemiBold);
    const QColor colour =
        request.when == When::Now ? theme.text(hues.of(request.array)) : theme.muted;
    qreal free = layout.gutterLeft;
    for (int sector = 0; sector < std::ssize(request.sectors); ++sector) {
        const QString label = QString::fromStdString(request.sectors[sector].label);
        const qreal width = textWidth(label, font);
        const QRectF box(layout.sectorBox(sector).center().x() - width / 2,
                         layout.sectorLabels.top(), width, layout.sectorLabels.height());
        if (box.left() < free || box.right() > layout.heading.right())
            continue;
        drawLabel(painter, box, label, font, colour);
        free = box.right() + 10;
    }
}

void GpuPainter::drawSectors() const
{
    drawRowName(layout.sectors, tr("Sectors"));
    if (!frame.global) {
        const QRectF box(
            QPointF(layout.laneBox(0).left(), layout.sectors.top()),
            QPointF(layout.laneBox(frame.gpu.warpLanes - 1).right(), layout.sectors.bottom()));
        strokeRounded(painter, box, 5, theme.rule, 1, Qt::DashLine);
        drawNote(painter, box, tr("no request to global memory"), theme, Qt::AlignHCenter);
        return;
    }
    const ShownRequest& request = *frame.global;
    drawSectorLabels();
    for (int sector = 0; sector < std::ssize(request.sectors); ++sector)
        drawSector(sector, request.isStore ? wireShare(request, 0) == 0 : trunkShare(request) == 1);
    for (int number = 0; number < frame.gpu.warpLanes; ++number)
        if (const auto& lane = request.lanes[number])
            drawWire(wireBetween({layout.wordBox(*lane).center().x(), layout.sectors.bottom()},
                                 topOf(layout.laneBox(number))),
                     request, wireShare(request, 0));
}

void GpuPainter::drawLanes() const
{
    const bool isBarrier = frame.kind == Instruction::Kind::Barrier;
    drawRowName(layout.lanes, isBarrier ? tr("Lanes") : tr("Warp %1").arg(frame.warp));
    for (int number = 0; number < frame.gpu.warpLanes; ++number) {
        const ShownLane& lane = frame.lanes[number];
        const QRectF box = layout.laneBox(number);
        const bool leaves = frame.kind == Instruction::Kind::Branch && !lane.takesBranch;
        QColor ink = theme.muted;
        if (lane.isActive && !(leaves && phase > 0.3)) {
            const std::optional<int> held = heldBy(number);
            const QColor fill = held ? theme.fill(*held) : theme.ink;
            fillRounded(painter, box, 4, fill);
            ink = inkOn(fill);
        } else {
            strokeRounded(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), 4, theme.neutral, 1,
                          Qt::DashLine);
            ink = blended(theme.muted, theme.stage, 0.2);
        }
        if (box.width() > 12 || number < 10)
            drawLabel(painter, box.adjusted(-2, 0, 2, 0), QString::number(number),
                      digitsFor(box, QFont::Medium), ink, Qt::AlignHCenter);
    }
    if (!isBarrier)
        return;
    // A bar closes from both sides as the warps arrive.
    const qreal half =
        (layout.laneBox(frame.gpu.warpLanes - 1).right() - layout.laneBox(0).left()) / 2;
    const qreal reach = half * eased(phase, -0.15, 0.35);
    const qreal top = layout.lanes.bottom() + 6;
    fillRounded(painter, {layout.lanes.center().x() - half, top, reach + 2, 5}, 2, theme.ink);
    fillRounded(painter, {layout.lanes.center().x() + half - reach - 2, top, reach + 2, 5}, 2,
                theme.ink);
}

void GpuPainter::drawBanks() const
{
    if (frame.buffers.empty())
        return;
    drawRowName(layout.banks, tr("Banks"));
    const ShownRequest* request = frame.shared ? &*frame.shared : nullptr;
    for (int bank = 0; bank < frame.gpu.banks; ++bank) {
        const QRectF box = layout.bankBox(bank);
        const int words = request ? request->wordsInBank[bank] : 0;
        QColor fill = theme.card;
        if (words > 0 && request->when != When::Now)
            fill = theme.wash(hues.of(request->array), 0.25);
        else if (words > 0)
            fill = words > 1 ? theme.refusal : theme.fill(hues.of(request->array));
        const bool isBusy = words > 0 && request->when == When::Now;
        // A bank in conflict is square, and shows its queue in place of its number.
        const bool clashes = isBusy && words > 1;
        fillRounded(painter, clashes ? box.adjusted(-1, -2, 1, 2) : box, clashes ? 0 : 4, fill);
        const QString label = clashes ? "×" + QString::number(words) : QString::number(bank);
        const QFont font =
            clashes && words > 9
                ? uiFont(std::min(qRound(box.width() * 0.5), kSmallPx), QFont::Bold)
                : digitsFor(box.adjusted(1, 0, -1, 0), clashes ? QFont::Bold : QFont::Normal);
        if (box.width() > 12)
            drawLabel(painter, box.adjusted(-3, 0, 3, 0), label, font,
                      isBusy ? inkOn(fill) : theme.muted, Qt::AlignHCenter);
    }
    for (int number = 0; request && number < frame.gpu.warpLanes; ++number)
        if (const auto& lane = request->lanes[number])
            drawWire(
                wireBetween(topOf(layout.bankBox(lane->source)), bottomOf(layout.laneBox(number))),
                *request, wireShare(*request, lane->wavefront));
}

} // namespace tilescope::inline pages::inline gpu
