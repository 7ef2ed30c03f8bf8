#include "core/model/array_grid.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline model {
namespace {

constexpr std::size_t kMostRectangles = 4096;
constexpr std::int64_t kThinnest = 6;     ///< A plane longer than this times its width is cut up,
constexpr std::int64_t kShortestCut = 16; ///< but never into pieces shorter than this.

/// The length of the pieces that a strip is cut into so that, side by side, they are about square.
/// A power of two, so that cache lines are not cut.
std::int64_t pieceLength(std::int64_t length, std::int64_t width)
{
    if (length / kThinnest <= width || length <= kShortestCut)
        return length;
    const double side = std::sqrt(static_cast<double>(length) * static_cast<double>(width));
    return std::max<std::int64_t>(kShortestCut, std::bit_ceil(static_cast<std::uint64_t>(side)));
}

} // namespace

ArrayGrid::ArrayGrid(std::vector<std::int64_t> extents, std::int64_t rowLength)
    : m_extents(std::move(extents)), m_rank(m_extents.size())
{
    while (m_extents.size() < 2)
        m_extents.insert(m_extents.begin(), 1);
    const std::int64_t height = m_extents[m_extents.size() - 2];
    // Dynamic shared memory has no elements if the launch gives it no size.
    const std::int64_t width = std::max<std::int64_t>(1, m_extents.back());
    m_panelRows = pieceLength(height, width);
    m_panelColumns = m_rank == 1 && rowLength > 0 ? rowLength : pieceLength(width, height);
    m_piecesPerPlane = ceilDiv(height, m_panelRows) * ceilDiv(width, m_panelColumns);
    m_panelCount = m_piecesPerPlane;
    for (std::size_t dimension = 0; dimension + 2 < m_extents.size(); ++dimension)
        m_panelCount *= m_extents[dimension];

    // Between very thin panels a wide gap would leave them no room.
    const auto [narrow, wide] = std::minmax(m_panelRows, m_panelColumns);
    m_gap = m_rank < 2 ? 0 : 1 + std::min(wide / 32, narrow / 2);
    if (m_panelColumns < width) {
        m_panelsAcross = 1; // the pieces of a long row read as lines of text
    } else if (m_rank > 3 && m_piecesPerPlane == 1 && m_extents[m_rank - 3] > 1) {
        m_panelsAcross = m_extents[m_rank - 3];
    } else {
        const double square = std::sqrt(static_cast<double>(m_panelCount * (m_panelRows + m_gap)) /
                                        static_cast<double>(m_panelColumns + m_gap));
        m_panelsAcross = std::clamp<std::int64_t>(std::llround(square + 0.3), 1, m_panelCount);
    }
    m_rows = ceilDiv(m_panelCount, m_panelsAcross) * (m_panelRows + m_gap) - m_gap;
    m_columns = m_panelsAcross * (m_panelColumns + m_gap) - m_gap;
}

Cells ArrayGrid::cellAt(std::int64_t plane, std::int64_t row, std::int64_t column) const
{
    // A plane is cut along one side at most, so one of the two quotients is 0.
    const std::int64_t panel =
        plane * m_piecesPerPlane + row / m_panelRows + column / m_panelColumns;
    return {panel / m_panelsAcross * (m_panelRows + m_gap) + row % m_panelRows,
            panel % m_panelsAcross * (m_panelColumns + m_gap) + column % m_panelColumns};
}

Cells ArrayGrid::cellOf(std::span<const std::int64_t> subscripts) const
{
    std::int64_t plane = 0;
    for (std::size_t dimension = 0; dimension + 2 < m_rank; ++dimension)
        plane = plane * m_extents[dimension] + subscripts[dimension];
    return cellAt(plane, m_rank > 1 ? subscripts[m_rank - 2] : 0,
                  m_rank > 0 ? subscripts.back() : 0);
}

std::optional<std::vector<std::int64_t>> ArrayGrid::subscriptsAt(std::int64_t row,
                                                                 std::int64_t column) const
{
    if (row < 0 || column < 0 || row >= m_rows || column >= m_columns)
        return std::nullopt;
    const std::int64_t panel =
        row / (m_panelRows + m_gap) * m_panelsAcross + column / (m_panelColumns + m_gap);
    row %= m_panelRows + m_gap;
    column %= m_panelColumns + m_gap;
    if (panel >= m_panelCount || row >= m_panelRows || column >= m_panelColumns)
        return std::nullopt;

    const std::int64_t height = m_extents[m_extents.size() - 2];
    const std::int64_t width = m_extents.back();
    if (m_panelRows < height)
        row += panel % m_piecesPerPlane * m_panelRows;
    else
        column += panel % m_piecesPerPlane * m_panelColumns;
    if (row >= height || column >= width)
        return std::nullopt;
    return subscriptsOf(std::span(m_extents).last(m_rank),
                        (panel / m_piecesPerPlane * height + row) * width + column);
}

void ArrayGrid::addPlane(std::int64_t plane, Range rows, Range columns,
                         std::vector<Cells>& cells) const
{
    for (std::int64_t row = rows.low; row <= rows.high;) {
        const std::int64_t rowEnd = std::min(rows.high + 1, (row / m_panelRows + 1) * m_panelRows);
        for (std::int64_t column = columns.low; column <= columns.high;) {
            const std::int64_t columnEnd =
                std::min(columns.high + 1, (column / m_panelColumns + 1) * m_panelColumns);
            Cells piece = cellAt(plane, row, column);
            piece.rows = rowEnd - row;
            piece.columns = columnEnd - column;
            // A vector's rows touch, and so make one rectangle.
            Cells* last = cells.empty() ? nullptr : &cells.back();
            if (last && last->row + last->rows == piece.row && last->column == piece.column &&
                last->columns == piece.columns)
                last->rows += piece.rows;
            else if (cells.size() < kMostRectangles)
                cells.push_back(piece);
            column = columnEnd;
        }
        row = rowEnd;
    }
}

std::vector<Cells> ArrayGrid::cellsOf(Box box) const
{
    box.insert(box.begin(), m_extents.size() - box.size(), Range{});
    std::int64_t planes = 1;
    for (std::size_t dimension = 0; dimension < box.size(); ++dimension) {
        Range& range = box[dimension];
        range = overlap(range, {0, m_extents[dimension] - 1});
        if (range.size() == 0)
            return {};
        if (dimension + 2 < box.size())
            planes *= range.size();
    }
    std::vector<Cells> cells;
    for (std::int64_t number = 0; number < planes && cells.size() < kMostRectangles; ++number) {
        std::int64_t plane = 0;
        std::int64_t inside = planes;
        for (std::size_t dimension = 0; dimension + 2 < box.size(); ++dimension) {
            const Range& range = box[dimension];
            inside /= range.size();
            plane = plane * m_extents[dimension] + range.low + number / inside % range.size();
        }
        addPlane(plane, box[box.size() - 2], box.back(), cells);
    }
    return cells;
}

std::vector<Cells> ArrayGrid::panels() const
{
    if (m_panelCount > static_cast<std::int64_t>(kMostRectangles) && m_gap > 0)
        return {{0, 0, m_rows, m_columns}}; // the gaps would be too fine to see
    return cellsOf(std::vector<Range>(m_rank, {0, kIndexLimit}));
}

std::vector<std::int64_t> subscriptsOf(std::span<const std::int64_t> extents, std::int64_t element)
{
    std::vector<std::int64_t> subscripts(extents.size());
    for (std::size_t dimension = extents.size(); dimension-- > 0;) {
        subscripts[dimension] = element % extents[dimension];
        element /= extents[dimension];
    }
    return subscripts;
}

std::int64_t elementNumber(std::span<const std::int64_t> extents,
                           std::span<const std::int64_t> subscripts)
{
    std::int64_t element = 0;
    for (std::size_t dimension = 0; dimension < subscripts.size(); ++dimension)
        element = element * extents[dimension] + subscripts[dimension];
    return element;
}

std::string boxText(const std::string& array, const Box& box)
{
    std::string text = array;
    for (const Range& range : box)
        text += range.size() == 1 ? fmt::format("[{}]", range.low)
                                  : fmt::format("[{}..{}]", range.low, range.high);
    return text;
}

} // namespace tilescope::inline model
