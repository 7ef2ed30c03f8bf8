#include "app/pages/gpu/gpu_painter.h"
#include "app/pages/wrong_marks.h"
#include "app/widgets/rich_text.h"

#include <algorithm>

namespace tilescope::inline pages::inline gpu {
namespace {

constexpr qreal kBadgeRadius = 8;

void drawBadge(QPainter& painter, const QPointF& centre, int number, const Theme& theme)
{
    drawDisc(painter, centre, kBadgeRadius, theme.refusal, QPen(theme.stage, 1.2));
    drawLabel(painter, {centre - QPointF(kBadgeRadius, kBadgeRadius), QSizeF(2, 2) * kBadgeRadius},
              QString::number(number), uiFont(11, QFont::Bold), theme.stage, Qt::AlignHCenter);
}

Message partyCaption(const KernelFault::Party& party, const WarpFrame& frame)
{
    using enum KernelFault::Action;
    const std::int64_t thread = numberOf(party.thread, frame.block);
    Message who =
        msg("Lane %1 of warp %2", thread % frame.gpu.warpLanes, thread / frame.gpu.warpLanes);
    if (party.block != frame.blockIndex)
        who = msg("A thread of another block");
    switch (party.action) {
    case Reads:
        return msg("%1 reads, in line %2", who, party.span.line);
    case Writes:
    case UpdatesAtomically:
        return msg("%1 writes, in line %2", who, party.span.line);
    case Waits:
        return msg("%1 waits, in line %2", who, party.span.line);
    case IsAbsent:
        return msg("%1 misses line %2", who, party.span.line);
    default:
        return msg("%1 uses the value, in line %2", who, party.span.line);
    }
}

} // namespace

void GpuPainter::drawFault() const
{
    if (!frame.fault)
        return;
    drawFaultElement(*frame.fault);
    const int count = static_cast<int>(frame.fault->parties.size());
    const qreal width = (layout.top.width() + 8) / count;
    for (int number = 0; number < count; ++number)
        drawFaultParty(
            *frame.fault, number,
            {layout.top.left() + width * number, layout.top.top(), width - 8, layout.top.height()});
}

void GpuPainter::drawFaultElement(const KernelFault& fault) const
{
    const ArraySpot* spot = fault.array ? layout.spotOf(*fault.array) : nullptr;
    if (!spot)
        return;
    const std::vector<Cells> cells = spot->shown->grid.cellsOf(boxAround(fault.subscripts));
    if (cells.empty()) {
        // The element does not exist, so the array's bounds are marked.
        strokeRounded(painter, spot->place.box.adjusted(-3, -3, 2, 2), 3, theme.refusal, 2.5,
                      Qt::DashLine);
        return;
    }
    const bool isInView = covers(spot->place.window, cells.front()) || !spot->overview;
    const GridPlace& place = isInView ? spot->place : *spot->overview;
    drawWrongCells(painter, place, cells, theme);
    const QRectF cell = place.rectOf(cells.front());
    drawDisc(painter, cell.center() - QPointF(0.5, 0.5), std::max(8.0, cell.width() * 0.9),
             Qt::transparent, QPen(theme.refusal, 2.5));
}

void GpuPainter::drawFaultParty(const KernelFault& fault, int number, const QRectF& key) const
{
    const KernelFault::Party& party = fault.parties[number];
    fillRounded(painter, key, 6, blended(theme.stage, theme.refusal, 0.1));
    drawBadge(painter, {key.left() + 14, key.center().y()}, number + 1, theme);
    const QString caption = translated(partyCaption(party, frame));
    drawLabel(painter, key.adjusted(28, 0, -4, 0), caption,
              fittedFont(uiFont(kSmallPx, QFont::Medium), caption, key.width() - 34), theme.ink);
    if (party.block != frame.blockIndex)
        return;

    // The two badges lie on different sides, since the threads are often neighbours.
    const bool isAbove = number == 0;
    const QRectF square = visiblePart(
        layout.threads.place.rectOf(layout.threads.cellOf(party.thread)), layout.threads.place.box);
    painter.fillRect(square, theme.refusal);
    const std::int64_t thread = numberOf(party.thread, frame.block);
    if (thread / frame.gpu.warpLanes != frame.warp) {
        const QPointF badge(layout.threads.place.box.left() - 14, square.center().y());
        painter.strokePath(pathThrough({badge, square.center()}), QPen(theme.refusal, 1.5));
        drawBadge(painter, badge, number + 1, theme);
        return;
    }
    const QRectF lane = layout.laneBox(static_cast<int>(thread % frame.gpu.warpLanes));
    strokeRounded(painter, lane.adjusted(-1.5, -1.5, 1.5, 1.5), 5, theme.refusal, 3);
    drawBadge(painter,
              {lane.center().x(),
               isAbove ? lane.top() - kBadgeRadius - 2 : lane.bottom() + kBadgeRadius + 2},
              number + 1, theme);
}

} // namespace tilescope::inline pages::inline gpu
