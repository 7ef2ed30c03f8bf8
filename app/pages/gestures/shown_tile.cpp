#include "app/pages/gestures/shown_tile.h"

#include <bit>
#include <cmath>

namespace tilescope::inline pages::inline gestures {
namespace {

/// Converts subscripts of the outline's grid into those of the array.
std::vector<std::int64_t> inWholeArray(std::vector<std::int64_t> point, const OutlinedTile& outline)
{
    for (std::size_t at = 0; at < outline.part.size(); ++at)
        point[at] += outline.part[at].low;
    return point;
}

std::vector<Cells> cellsOfBox(Box box, const OutlinedTile& outline)
{
    for (std::size_t at = 0; at < outline.part.size(); ++at)
        box[at] = {box[at].low - outline.part[at].low, box[at].high - outline.part[at].low};
    return outline.grid.cellsOf(std::move(box));
}

/// The cells of a box of a vector that is indexed as a matrix.
std::vector<Cells> cellsOfRows(const Box& box, std::int64_t rowLength, const OutlinedTile& outline)
{
    constexpr std::int64_t kMostRows = 1024;
    std::vector<Cells> cells;
    const std::int64_t lastColumn = std::min(box[1].high, rowLength - 1);
    for (std::int64_t row = std::max(box[0].low, box[0].high - kMostRows); row <= box[0].high;
         ++row) {
        const Range range{row * rowLength + box[1].low, row * rowLength + lastColumn};
        for (const Cells& piece : cellsOfBox({range}, outline)) {
            Cells* last = cells.empty() ? nullptr : &cells.back();
            if (last && last->row + last->rows == piece.row && last->column == piece.column &&
                last->columns == piece.columns)
                last->rows += piece.rows;
            else
                cells.push_back(piece);
        }
    }
    return cells;
}

std::vector<Cells> cellsOfTile(const Box& box, const ShownTile& shown)
{
    return shown.tile.rowLength > 0 ? cellsOfRows(box, shown.tile.rowLength, shown.outline)
                                    : cellsOfBox(box, shown.outline);
}

} // namespace

Box ShownTile::subscriptsOf(const OutlinedTile& outline)
{
    Box box;
    for (const Cells& cells : outline.cells) {
        for (const auto& element : {outline.grid.subscriptsAt(cells.row, cells.column),
                                    outline.grid.subscriptsAt(cells.row + cells.rows - 1,
                                                              cells.column + cells.columns - 1)}) {
            if (!element)
                continue;
            const Box point = boxAround(inWholeArray(*element, outline));
            box = box.empty() ? point : hullOf(box, point);
        }
    }
    return box;
}

Box ShownTile::firstBoxOf(OutlinedTile outline)
{
    // A box has only one list of cells, so the longest beginning that is such a list is the first.
    constexpr std::size_t kMostCellsTried = 32;
    for (;;) {
        Box box = subscriptsOf(outline);
        if (outline.cells.size() <= 1 || box.empty() || cellsOfBox(box, outline) == outline.cells)
            return box;
        outline.cells.resize(std::min(outline.cells.size() - 1, kMostCellsTried));
    }
}

std::vector<QRectF> ShownTile::rectsOf(const Box& box) const
{
    std::vector<Cells> cells = cellsOfTile(box, *this);
    if (cells.size() == 1 && box.size() > 1 && tile.rowLength == 0) {
        cells.front().rows = box[box.size() - 2].size();
        cells.front().columns = box.back().size();
    }
    std::vector<QRectF> rects(cells.size());
    std::ranges::transform(cells, rects.begin(),
                           [this](const Cells& piece) { return outline.place.rectOf(piece); });
    return rects;
}

QPointF ShownTile::cornerOf(const Box& box) const
{
    const std::vector<QRectF> rects = rectsOf(box);
    return rects.empty() ? outline.place.box.bottomRight() : rects.back().bottomRight();
}

std::vector<std::int64_t> ShownTile::elementWithCornerAt(const QPointF& point) const
{
    const GridPlace& place = outline.place;
    const QPointF offset = (point - place.box.topLeft()) / place.cellSize();
    const std::int64_t row = place.window.row + std::llround(offset.y()) - 1;
    const std::int64_t column = place.window.column + std::llround(offset.x()) - 1;

    std::vector<std::int64_t> corner(tile.box.size());
    std::ranges::transform(tile.box, corner.begin(), &Range::high);
    const std::size_t rank = corner.size();
    if (const auto under = outline.grid.subscriptsAt(row, column)) {
        // Another panel shows another plane, which only a tile of several planes can reach.
        std::vector<std::int64_t> element = tile.pointOf(inWholeArray(*under, outline));
        if (rank <= 2 || tile.sides.front().dimension + 2 < rank ||
            std::equal(corner.begin(), corner.end() - 2, element.begin()))
            return element;
    }
    const QPointF moved = (point - cornerOf(tile.box)) / place.cellSize();
    const std::int64_t rows = std::llround(moved.y());
    corner.back() += std::llround(moved.x());
    if (rank > 1)
        corner[rank - 2] += rows;
    else
        corner.back() += rows * outline.grid.columns();
    return corner;
}

std::int64_t ShownTile::granule() const
{
    constexpr qreal kLeastPixels = 2;
    return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(
        std::ceil(kLeastPixels / std::max(outline.place.cellSize(), 1e-9)))));
}

} // namespace tilescope::inline pages::inline gestures
