#pragma once

#include "core/analysis/boxes.h"

namespace tilescope::inline model {

/// A rectangle of a grid's cells.
struct Cells {
    std::int64_t row = 0;
    std::int64_t column = 0;
    std::int64_t rows = 1;
    std::int64_t columns = 1;

    bool operator==(const Cells&) const = default;
};

/// Lays an array of any rank out as a 2-D grid with one cell for each element, so that all pictures
/// show it the same way. A matrix keeps its shape, and a vector wraps into rows. Further
/// dimensions, and the pieces of a very thin matrix, become panels separated by a gap.
class ArrayGrid {
public:
    /// A vector wraps after `rowLength` elements, if that is not 0.
    explicit ArrayGrid(std::vector<std::int64_t> extents = {}, std::int64_t rowLength = 0);

    [[nodiscard]] std::int64_t rows() const { return m_rows; }
    [[nodiscard]] std::int64_t columns() const { return m_columns; }

    [[nodiscard]] Cells cellOf(std::span<const std::int64_t> subscripts) const;
    /// The subscripts of the element in a cell, or nothing if the cell is in a gap.
    [[nodiscard]] std::optional<std::vector<std::int64_t>> subscriptsAt(std::int64_t row,
                                                                        std::int64_t column) const;
    /// The cells of a box of subscripts, clipped to the array: some thousand rectangles at most.
    [[nodiscard]] std::vector<Cells> cellsOf(Box box) const;
    /// The rectangles that cover the whole array.
    [[nodiscard]] std::vector<Cells> panels() const;

private:
    [[nodiscard]] Cells cellAt(std::int64_t plane, std::int64_t row, std::int64_t column) const;
    void addPlane(std::int64_t plane, Range rows, Range columns, std::vector<Cells>& cells) const;

    std::vector<std::int64_t> m_extents; ///< At least two: a vector is one row.
    std::size_t m_rank = 0;
    std::int64_t m_panelRows = 1;
    std::int64_t m_panelColumns = 1;
    std::int64_t m_piecesPerPlane = 1;
    std::int64_t m_panelCount = 1;
    std::int64_t m_panelsAcross = 1;
    std::int64_t m_gap = 1;
    std::int64_t m_rows = 1;
    std::int64_t m_columns = 1;
};

/// The subscripts of element number `element`, counted row-major.
[[nodiscard]] std::vector<std::int64_t> subscriptsOf(std::span<const std::int64_t> extents,
                                                     std::int64_t element);

/// The inverse of `subscriptsOf`.
[[nodiscard]] std::int64_t elementNumber(std::span<const std::int64_t> extents,
                                         std::span<const std::int64_t> subscripts);

/// Formats a box of an array: "In[0..7][4]".
[[nodiscard]] std::string boxText(const std::string& array, const Box& box);

} // namespace tilescope::inline model
