#include "app/views/gpu/gpu_layout.h"

#include "app/theme/painting.h"
#include "app/theme/rich_text.h"

#include <algorithm>
#include <bit>

namespace tilescope {
namespace {

constexpr qreal kGutter = 62;
constexpr qreal kCardGap = 10;
constexpr qreal kCardPadding = 12;
constexpr qreal kCardTitle = 30;
constexpr qreal kMostCell = 18;
constexpr qreal kMostLaneWidth = 64;
constexpr qreal kSmallestCell = 1.5; ///< Below this, an array is shown through a window.
constexpr qreal kOverviewSide = 44;
constexpr qreal kNarrowestSpot = 96;

QRectF nthOf(const QRectF& row, int number, int count)
{
    const qreal pitch = std::min(row.width() / count, kMostLaneWidth);
    const qreal gap = std::clamp(pitch / 10, 1.0, 6.0);
    const qreal left = row.center().x() - pitch * count / 2 + pitch * number;
    return {left + gap / 2, row.top(), pitch - gap, row.height()};
}

/// A square of cells around the warp's work. It moves in jumps, so that the eye can follow.
Cells windowOnto(const ShownArray& shown, qreal pixels)
{
    const auto side = static_cast<std::int64_t>(
        std::bit_floor(static_cast<std::uint64_t>(std::max(pixels / kSmallestCell, 8.0))));
    const auto start = [side](std::int64_t focus, std::int64_t extent) {
        return std::clamp<std::int64_t>(focus / side * side, 0,
                                        std::max<std::int64_t>(0, extent - side));
    };
    return {start(shown.focus.row, shown.grid.rows()),
            start(shown.focus.column, shown.grid.columns()), std::min(side, shown.grid.rows()),
            std::min(side, shown.grid.columns())};
}

/// The name stands to the left of the cells, or above them if it is long.
ArraySpot spotIn(QRectF room, const ShownArray& shown, const QString& name, bool mayZoom)
{
    const Cells whole{0, 0, shown.grid.rows(), shown.grid.columns()};
    const bool zooms =
        mayZoom && GridPlace::fitted(room.adjusted(20, 0, 0, 0), whole).cellSize() < kSmallestCell;
    const qreal nameWidth = textWidth(name, codeFont(kBodyPx, QFont::Bold));
    const bool isAbove = nameWidth > std::max(kOverviewSide, room.width() - room.height() - 8);
    qreal side = std::max(isAbove ? 0 : nameWidth + 8, zooms ? kOverviewSide + 10 : 0);
    const QRectF cells = room.adjusted(side, isAbove ? 19 : 0, 0, 0);

    const Cells window = zooms ? windowOnto(shown, std::min(cells.width(), cells.height())) : whole;
    ArraySpot spot{&shown, {}, GridPlace::fitted(cells, window, kMostCell)};
    QRectF& box = spot.place.box;
    box.translate(qRound((cells.width() - box.width()) / 2),
                  qRound((cells.height() - box.height()) / 2));
    spot.label = isAbove
                     ? QRectF(box.center().x() - room.width() / 2, box.top() - 20, room.width(), 18)
                     : QRectF(box.left() - side, box.top(), side - 8, 18);
    if (zooms)
        spot.overview =
            GridPlace::fitted({box.left() - kOverviewSide - 10, box.bottom() - kOverviewSide,
                               kOverviewSide, kOverviewSide},
                              whole);
    return spot;
}

/// Where there is not room for all, the one in use and its neighbours.
std::vector<ArraySpot> spotsIn(const QRectF& row, std::span<const ShownArray> arrays,
                               const std::optional<ShownRequest>& request, const Nest& nest,
                               bool mayZoom)
{
    const auto most = std::max<std::ptrdiff_t>(1, row.width() / kNarrowestSpot);
    if (std::ssize(arrays) > most) {
        const std::ptrdiff_t used =
            request ? std::ranges::find(arrays, request->array, &ShownArray::array) - arrays.begin()
                    : 0;
        arrays = arrays.subspan(std::min(used / most * most, std::ssize(arrays) - most), most);
    }
    std::vector<ArraySpot> spots;
    for (const ShownArray& shown : arrays) {
        const qreal width = row.width() / static_cast<qreal>(arrays.size());
        const QRectF room(row.left() + width * static_cast<qreal>(spots.size()) + 5, row.top(),
                          width - 10, row.height());
        spots.push_back(
            spotIn(room, shown, QString::fromStdString(nest.arrays[shown.array].name), mayZoom));
    }
    return spots;
}

} // namespace

GpuLayout::GpuLayout(const WarpFrame& frame, const Nest& nest, const QRectF& area) : m_frame(frame)
{
    const qreal margin = area.width() > 700 ? 30 : 18;
    const QRectF inner = area.adjusted(margin, 12, -margin, -10);
    const bool hasShared = !frame.buffers.empty();
    // From 0 in the smallest pane to 1 in a large one.
    const qreal room = std::clamp((area.height() - 440) / 300, 0.0, 1.0);
    const auto grown = [room](qreal least, qreal most) {
        return qRound(least + room * (most - least));
    };

    strip = {inner.left(), inner.top(), inner.width(), static_cast<qreal>(grown(26, 38))};
    heading = {inner.left(), strip.bottom() + grown(6, 16), inner.width(), 24};
    placeSteps();

    const qreal cardHeight = hasShared ? grown(104, 170) : grown(100, 150);
    const QRectF cards(inner.left(), inner.bottom() - cardHeight, inner.width(), cardHeight);
    placeCards(cards, nest);

    gutterLeft = inner.left();
    qreal bottom = cards.top() - grown(16, 26);
    // The wire to the registers runs down the right-hand side.
    const auto rowAbove = [&](qreal height, qreal gapAbove) {
        const QRectF row(inner.left() + kGutter, bottom - height, inner.width() - kGutter - 12,
                         height);
        bottom = row.top() - gapAbove;
        return row;
    };
    if (hasShared)
        banks = rowAbove(grown(17, 22), grown(24, 50));
    lanes = rowAbove(grown(22, 30), hasShared ? grown(26, 58) : grown(44, 84));
    sectors = rowAbove(grown(19, 28), 1);
    sectorLabels = rowAbove(17, 7);
    busY = bottom;
    const QRectF arrays(QPointF(inner.left(), heading.bottom() + grown(3, 8)),
                        QPointF(inner.right(), busY - grown(8, 16)));
    globals = spotsIn(arrays, frame.globals, frame.global, nest, true);
}

void GpuLayout::placeSteps()
{
    constexpr qreal kPadding = 30;
    const int count = static_cast<int>(m_frame.steps.size());
    const QFont font = uiFont(strip.height() > 30 ? kBodyPx : kSmallPx, QFont::DemiBold);
    const auto widthOf = [&](int step) {
        return textWidth(stepText(m_frame, step), font) + kPadding;
    };

    // A long list is shown a page at a time.
    int first = 0;
    int end = 0;
    qreal taken = 0;
    for (; end < count; taken += widthOf(end++)) {
        if (end == first || taken + widthOf(end) <= strip.width())
            continue;
        if (end > m_frame.step)
            break;
        first = end;
        taken = 0;
    }
    for (; first > 0 && taken + widthOf(first - 1) <= strip.width(); --first)
        taken += widthOf(first - 1);
    qreal left = strip.left();
    for (int step = first; step < end; ++step) {
        const qreal width = widthOf(step) + (strip.width() - taken) / (end - first);
        steps.emplace_back(step, QRectF(left, strip.top(), width, strip.height()));
        left += width;
    }
}

void GpuLayout::placeCards(const QRectF& row, const Nest& nest)
{
    const bool hasShared = !m_frame.buffers.empty();
    const qreal registersWidth = row.width() * (hasShared ? 0.25 : 0.45);
    const qreal arithmeticWidth = hasShared ? row.width() * 0.24 : row.width() * 0.55 - kCardGap;
    registerCard = {row.right() - registersWidth, row.top(), registersWidth, row.height()};
    arithmeticCard = {registerCard.left() - kCardGap - arithmeticWidth, row.top(), arithmeticWidth,
                      row.height()};
    const auto inside = [](const QRectF& card) {
        return card.adjusted(kCardPadding, kCardTitle, -kCardPadding, -kCardPadding + 2);
    };
    if (hasShared) {
        sharedCard = {row.topLeft(), QPointF(arithmeticCard.left() - kCardGap, row.bottom())};
        buffers = spotsIn(inside(sharedCard).adjusted(-5, 0, 5, 0), m_frame.buffers, m_frame.shared,
                          nest, false);
    }

    // Both cards keep a line of text at the bottom.
    const QRectF unitRoom = inside(arithmeticCard).adjusted(0, 0, 0, -20);
    unit = {0, 0, std::min(unitRoom.width() * 0.6, 110.0), std::min(unitRoom.height() - 6, 48.0)};
    unit.moveCenter(unitRoom.center());

    const Dim3& block = m_frame.block;
    threadGrid = block[1] * block[2] == 1 ? ArrayGrid({block[0]})
                                          : ArrayGrid({block[2], block[1], block[0]});
    const QRectF threadRoom = inside(registerCard).adjusted(0, 0, 0, -20);
    threads = GridPlace::fitted(threadRoom, {0, 0, threadGrid.rows(), threadGrid.columns()}, 14);
    threads.box.translate((threadRoom.center() - threads.box.center()).toPoint());
}

QRectF GpuLayout::laneBox(int lane) const
{
    return nthOf(lanes, lane, m_frame.gpu.warpLanes);
}

QRectF GpuLayout::bankBox(int bank) const
{
    return nthOf(banks, bank, m_frame.gpu.banks);
}

QRectF GpuLayout::sectorBox(int sector) const
{
    const auto count = static_cast<qreal>(m_frame.global->sectors.size());
    const qreal left = laneBox(0).left();
    const qreal pitch = (laneBox(m_frame.gpu.warpLanes - 1).right() - left) / count;
    const qreal width = std::min(pitch * (count > 8 ? 0.9 : 0.84), 170.0);
    return {left + pitch * (sector + 0.5) - width / 2, sectors.top(), width, sectors.height()};
}

QRectF GpuLayout::wordBox(const ShownRequest::Lane& lane) const
{
    const QRectF sector = sectorBox(lane.source);
    const qreal border = sector.width() > 60 ? 3 : 1;
    const QRectF bytes = sector.adjusted(border, 3, -border, -3);
    const qreal perByte = bytes.width() / m_frame.gpu.sectorBytes;
    const auto offset =
        static_cast<qreal>(lane.address - m_frame.global->sectors[lane.source].address);
    return bytes & QRectF(bytes.left() + offset * perByte, bytes.top(),
                          m_frame.global->bytesPerLane * perByte, bytes.height());
}

Cells GpuLayout::cellOfThread(const Dim3& thread) const
{
    const std::array subscripts{thread[2], thread[1], thread[0]};
    const bool isFlat = m_frame.block[1] * m_frame.block[2] == 1;
    return threadGrid.cellOf(std::span(subscripts).last(isFlat ? 1 : 3));
}

const ArraySpot* GpuLayout::spotOf(ArrayId array) const
{
    for (const std::vector<ArraySpot>* spots : {&globals, &buffers})
        for (const ArraySpot& spot : *spots)
            if (spot.shown->array == array)
                return &spot;
    return nullptr;
}

QString stepText(const WarpFrame& frame, int step)
{
    return QString::number(step + 1) + "  " + translated(frame.steps[step].label);
}

Cells boundsOf(std::span<const Cells> cells)
{
    Cells bounds = cells.front();
    for (const Cells& other : cells) {
        const std::int64_t bottom = std::max(bounds.row + bounds.rows, other.row + other.rows);
        const std::int64_t right =
            std::max(bounds.column + bounds.columns, other.column + other.columns);
        bounds.row = std::min(bounds.row, other.row);
        bounds.column = std::min(bounds.column, other.column);
        bounds.rows = bottom - bounds.row;
        bounds.columns = right - bounds.column;
    }
    return bounds;
}

} // namespace tilescope
