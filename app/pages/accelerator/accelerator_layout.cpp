#include "app/pages/accelerator/accelerator_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace tilescope::inline pages::inline accelerator {
namespace {

constexpr qreal kBandGap = 8;
constexpr qreal kTrunkRoom = 20; ///< At either side of a band's body, for the wires to the array.
constexpr qreal kLargestCell = 13;

void divide(AcceleratorLayout::Band& band, const QRectF& card)
{
    const qreal textWidth = card.width() > 1000 ? 290 : (card.width() > 740 ? 232 : 168);
    const qreal padding = card.width() > 740 ? 16 : 12;
    band.card = card;
    band.body = card.adjusted(padding, 10, -padding, -10);
    band.text = {band.body.topLeft(), QSizeF(textWidth, band.body.height())};
    band.body.setLeft(band.text.right() + 10);
    if (card.width() > 1000) {
        band.energy = band.body.adjusted(band.body.width() - 180, 0, 0, 0);
        band.body.setRight(band.energy.left() - 36);
    }
}

} // namespace

std::vector<Cells> AcceleratorLayout::TilePlace::cellsOf(Box box) const
{
    for (std::size_t at = 0; at < box.size(); ++at)
        box[at] = {box[at].low - tile[at].low, box[at].high - tile[at].low};
    return grid.cellsOf(box);
}

QRectF AcceleratorLayout::TilePlace::boundsOf(const Box& box) const
{
    QRectF bounds;
    for (const Cells& cells : cellsOf(box))
        bounds |= place.rectOf(cells);
    return bounds.isEmpty() ? place.box : bounds;
}

AcceleratorLayout::AcceleratorLayout(const QRectF& area, const AcceleratorFrame& frame)
    : columns(frame.columns)
{
    const AcceleratorRun& run = *frame.run;
    chooseRoutes(run);
    const qreal margin = area.width() > 760 ? 14 : 8;
    const QRectF room = area.adjusted(margin, margin, -margin, -margin);
    const int count = run.mapping.levelCount() - run.arrayLevel();
    const qreal height = std::round(room.height() / (count + 1.85));
    qreal top = room.top();
    for (int level = run.mapping.levelCount() - 1; level >= run.arrayLevel(); --level) {
        divide(bufferBands[level],
               {room.left(), top, room.width(), std::max(height - kBandGap, 1.0)});
        placeTiles(level, frame);
        top += height;
    }
    divide(array, {QPointF(room.left(), top), room.bottomRight()});
    placePes(frame);
}

void AcceleratorLayout::chooseRoutes(const AcceleratorRun& run)
{
    std::set<Route> taken;
    for (int operand = 0; operand < run.tiling.operandCount(); ++operand) {
        const Route route = run.routeOf(operand);
        const bool isFree = run.tiling.operand(operand).isOutput() || taken.insert(route).second;
        routes.push_back(isFree ? route : Route::Direct);
    }
}

void AcceleratorLayout::placeTiles(int level, const AcceleratorFrame& frame)
{
    const AcceleratorRun& run = *frame.run;
    BufferBand& bufferBand = bufferBands[level];
    QRectF room = bufferBand.body.adjusted(kTrunkRoom, 2, -kTrunkRoom, 0);
    if (run.machine.levels[level].words && room.height() > 44) {
        const qreal height = room.height() > 90 ? 24 : 18;
        bufferBand.capacity = room.adjusted(0, room.height() - height, 0, 0);
        room.setBottom(bufferBand.capacity.top() - 8);
    }
    // Rows are fed from the left, and sums come back on the right.
    std::vector<int> order(run.tiling.operandCount());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int operand) {
        return std::pair(run.tiling.operand(operand).isOutput(), routes[operand] != Route::Rows);
    });
    const qreal slotWidth = room.width() / static_cast<qreal>(order.size());
    const qreal labelWidth = std::min(slotWidth * 0.44, 76.0);
    const QSizeF gridRoom(std::max(slotWidth - labelWidth - 10, 1.0), std::max(room.height(), 1.0));

    bufferBand.tilePlaces.resize(order.size());
    qreal sharedCell = kLargestCell;
    for (const int operand : order) {
        if (!run.mapping.keeps(level, operand))
            continue;
        std::vector<std::int64_t> extents;
        for (const Range& range : run.tiling.tileAt(level, operand, {}))
            extents.push_back(range.size());
        TilePlace& tilePlace =
            bufferBand.tilePlaces[operand].emplace(TilePlace{ArrayGrid(extents)});
        tilePlace.tile = frame.holdings[level][operand]->tile;
        tilePlace.place = GridPlace::fitted(
            {{}, gridRoom}, {0, 0, tilePlace.grid.rows(), tilePlace.grid.columns()});
        sharedCell = std::min(sharedCell, tilePlace.place.cellSize());
    }
    for (std::size_t slot = 0; slot < order.size(); ++slot) {
        std::optional<TilePlace>& tilePlace = bufferBand.tilePlaces[order[slot]];
        if (!tilePlace)
            continue;
        // A common scale makes the tiles comparable, as long as it leaves the cells visible.
        tilePlace->place =
            GridPlace::fitted({{}, gridRoom}, tilePlace->place.window, std::max(sharedCell, 6.0));
        tilePlace->isLabelledLeft = slot + 1 == order.size();
        const qreal left = room.left() + slotWidth * static_cast<qreal>(slot) +
                           (tilePlace->isLabelledLeft ? labelWidth + 10 : 0);
        QRectF& box = tilePlace->place.box;
        box.moveTo(std::round(left + (gridRoom.width() - box.width()) / 2), std::round(room.top()));
        tilePlace->label = {tilePlace->isLabelledLeft ? box.left() - 7 - labelWidth
                                                      : box.right() + 7,
                            room.top() - 2, labelWidth, room.height() + 6};
    }
}

void AcceleratorLayout::placePes(const AcceleratorFrame& frame)
{
    const auto roomWith = [&](const QSizeF& edge) {
        QRectF room = array.body.adjusted(kTrunkRoom - 6, 6, 6 - kTrunkRoom, 0);
        for (int operand = 0; operand < std::ssize(routes); ++operand) {
            const bool isOutput = frame.run->tiling.operand(operand).isOutput();
            const qreal across = routes[operand] == Route::Rows ? edge.width() : 0;
            const qreal down = routes[operand] == Route::Columns ? edge.height() : 0;
            room -= isOutput ? QMarginsF(0, 0, across, down) : QMarginsF(across, down, 0, 0);
        }
        return room;
    };
    QRectF room = roomWith(kChip + QSizeF(14, 12));
    pitch = {std::min(room.width() / columns, 88.0), std::min(room.height() / frame.rows, 58.0)};
    showsValues = frame.run->values && pitch.width() >= 48 && pitch.height() >= 29;
    if (showsValues) {
        gap = {std::min(pitch.width() * 0.19, 16.0), std::min(pitch.height() * 0.3, 16.0)};
    } else {
        room = roomWith({16, 14});
        qreal side = std::min({room.width() / columns, room.height() / frame.rows, 44.0});
        side = side >= 4 ? std::floor(side) : std::max(side, 0.01);
        pitch = {std::max(side, std::min(std::floor(room.width() / columns),
                                         side >= 12 ? 1.6 * side : 0)),
                 side};
        gap = side >= 12 ? pitch * 0.34 : QSizeF(0, 0);
    }
    showsWires = gap.height() > 0;
    grid.setSize(QSizeF(pitch.width() * columns, pitch.height() * frame.rows) - gap);
    grid.moveCenter(room.center());
    grid.moveTopLeft(grid.topLeft().toPoint());
}

QRectF AcceleratorLayout::peBox(int column, int row) const
{
    return {grid.topLeft() + QPointF(column * pitch.width(), row * pitch.height()), pitch - gap};
}

std::optional<int> AcceleratorLayout::peAt(const QPointF& point) const
{
    if (!grid.adjusted(0, 0, -0.01, -0.01).contains(point))
        return std::nullopt;
    const QPointF offset = point - grid.topLeft();
    return static_cast<int>(offset.y() / pitch.height()) * columns +
           static_cast<int>(offset.x() / pitch.width());
}

} // namespace tilescope::inline pages::inline accelerator
