#include "app/pages/gpu/gpu_layout.h"

#include "app/widgets/painting.h"

#include <algorithm>
#include <bit>

namespace tilescope::inline pages::inline gpu {
namespace {

constexpr qreal kGutter = 62;
constexpr qreal kCardGap = 10;
constexpr qreal kCardPadding = 12;
constexpr qreal kCardTitle = 30;
constexpr qreal kMostLaneWidth = 64;
constexpr qreal kNarrowestSpot = 96;

QRectF nthOf(const QRectF& row, int number, int count)
{
    const qreal pitch = std::min(row.width() / count, kMostLaneWidth);
    const qreal gap = std::clamp(pitch / 10, 1.0, 6.0);
    const qreal left = row.center().x() - pitch * count / 2 + pitch * number;
    return {left + gap / 2, row.top(), pitch - gap, row.height()};
}

/// Places the arrays in a row. If not all fit, it keeps the one in use and its neighbours.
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
        const QString name = QString::fromStdString(nest.arrays[shown.array].name);
        spots.push_back({ArrayPlace::in(room, shown.grid, name,
                                        mayZoom ? std::optional(shown.focus) : std::nullopt),
                         &shown});
    }
    return spots;
}

} // namespace

GpuLayout::GpuLayout(const WarpFrame& frame, const Nest& nest, const QRectF& area) : m_frame(frame)
{
    const qreal margin = sideMargin(area.width());
    const QRectF inner = area.adjusted(margin, 12, -margin, -10);
    const bool hasShared = !frame.buffers.empty();
    // From 0 in the smallest pane to 1 in a large one.
    const qreal room = std::clamp((area.height() - 440) / 300, 0.0, 1.0);
    const auto grown = [room](qreal least, qreal most) {
        return qRound(least + room * (most - least));
    };

    top = QRectF(inner.left(), inner.top(), inner.width(), grown(26, 38));
    std::vector<Message> labels;
    std::ranges::transform(frame.steps, std::back_inserter(labels), &WarpFrame::Step::label);
    strip = StepStrip(labels, frame.step, top);
    heading = {inner.left(), top.bottom() + grown(6, 16), inner.width(), 24};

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
    globals = spotsIn(arrays, frame.globals, frame.global, nest, !frame.isSummary);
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

    threads = CoordinatePlace(m_frame.block, inside(registerCard).adjusted(0, 0, 0, -20), 14);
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

const ArraySpot* GpuLayout::spotOf(ArrayId array) const
{
    for (const std::vector<ArraySpot>* spots : {&globals, &buffers})
        for (const ArraySpot& spot : *spots)
            if (spot.shown->array == array)
                return &spot;
    return nullptr;
}

} // namespace tilescope::inline pages::inline gpu
