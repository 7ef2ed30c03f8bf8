#include "app/pages/gpu/gpu_painter.h"

#include <algorithm>

namespace tilescope::inline pages::inline gpu {
namespace {

constexpr qreal kTrunkWidth = 2.5;

QPen penFor(const QColor& colour, qreal width)
{
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

} // namespace

void GpuPainter::drawGlobalTrunk(const ShownRequest& request) const
{
    const ArraySpot* spot = layout.spotOf(request.array);
    const int hue = hues.of(request.array);
    const QRectF cells = targetOf(request, *spot);
    const QPointF start(cells.center().x(), cells.bottom() + (request.isStore ? 3 : 0));
    const QPointF fork(start.x(), layout.busY);
    std::vector<QPainterPath> routes;
    for (int sector = 0; sector < std::ssize(request.sectors); ++sector) {
        const qreal x = layout.sectorBox(sector).center().x();
        const QPolygonF branch{fork, {x, layout.busY}, {x, layout.sectorLabels.top() - 1}};
        painter.strokePath(pathThrough(branch), penFor(theme.fill(hue), 1.6));
        routes.push_back(pathThrough(QPolygonF{start} + branch));
    }
    if (request.isStore)
        drawArrow(painter, pathThrough({fork, start}), theme.fill(hue), kTrunkWidth);
    else
        painter.strokePath(pathThrough({start, fork}), penFor(theme.fill(hue), kTrunkWidth));
    if (const double share = trunkShare(request); share > 0 && share < 1)
        for (const QPainterPath& route : routes)
            drawPacket(route.pointAtPercent(share), hue, 12);
}

void GpuPainter::drawSharedTrunk(const ShownRequest& request) const
{
    const ArraySpot* spot = layout.spotOf(request.array);
    const int hue = hues.of(request.array);
    const qreal busY = (layout.banks.bottom() + layout.sharedCard.top()) / 2;
    // The trunk comes down beside the buffer, clear of the card's title where there is space.
    const QRectF cells = targetOf(request, *spot);
    const qreal x = layout.sharedCard.right() - 7;
    const QPointF start(cells.right() + 4, cells.center().y());
    const qreal lowY = layout.sharedCard.top() + 28;
    const qreal besideX =
        std::min(x, std::max(spot->place.box.right() + 13, spot->label.right() + 6));
    QPolygonF trunk{start, {besideX, start.y()}};
    if (besideX < layout.sharedCard.left() + 230)
        trunk << QPointF(besideX, lowY)
              << QPointF(std::min(x, layout.sharedCard.left() + 230), lowY);
    trunk << QPointF(trunk.back().x(), busY);

    for (int bank = 0; bank < frame.gpu.banks; ++bank) {
        const qreal bankX = layout.bankBox(bank).center().x();
        if (request.wordsInBank[bank] > 0)
            painter.strokePath(
                pathThrough({trunk.back(), {bankX, busY}, {bankX, layout.banks.bottom() + 2}}),
                penFor(theme.fill(hue), 1.6));
    }
    const QPainterPath path = pathThrough(trunk);
    if (request.isStore)
        drawArrow(painter, path.toReversed(), theme.fill(hue), 2);
    else
        painter.strokePath(path, penFor(theme.fill(hue), 2));
    if (const double share = trunkShare(request); share > 0 && share < 1)
        drawPacket(path.pointAtPercent(share), hue, 12);
}

void GpuPainter::drawRegisterTrunk(const ShownRequest& request) const
{
    const int hue = hues.of(request.array);
    const QPointF lanes(layout.laneBox(frame.gpu.warpLanes - 1).right() + 3,
                        layout.lanes.center().y());
    const QPointF threads(layout.threads.place.box.right() + 5,
                          layout.threads.place.box.center().y());
    const qreal x = layout.registerCard.right() - 5;
    const QPainterPath path = pathThrough({lanes, {x, lanes.y()}, {x, threads.y()}, threads});
    if (request.isStore)
        painter.strokePath(path, penFor(theme.wash(hue, 0.6), 1.6));
    else
        drawArrow(painter, path, theme.wash(hue, 0.6), 1.6);
    const double share = request.isStore ? 1 - eased(phase, 0, 0.15) : eased(phase, 0.72, 1);
    if (share > 0 && share < 1)
        drawPacket(path.pointAtPercent(share), hue, 12);
}

void GpuPainter::drawTrunks() const
{
    const ShownRequest* request = current();
    if (!request)
        return;
    if (request->wordsInBank.empty())
        drawGlobalTrunk(*request);
    else
        drawSharedTrunk(*request);
    // A copy from one memory to the other only passes through the lanes.
    const std::optional<ShownRequest>& other =
        request->wordsInBank.empty() ? frame.shared : frame.global;
    if (!other || !frame.operands.empty())
        drawRegisterTrunk(*request);
}

} // namespace tilescope::inline pages::inline gpu
