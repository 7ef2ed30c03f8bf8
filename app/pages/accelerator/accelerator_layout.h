#pragma once

#include "app/widgets/grid_painter.h"
#include "core/model/accelerator/playback/frame.h"

#include <map>

namespace tilescope::inline pages::inline accelerator {

/// Where the parts of the accelerator's picture lie: a band for each level outside the PEs, and
/// under them one for the PE array.
struct AcceleratorLayout {
    static constexpr QSizeF kChip{34, 24}; ///< The size of a word at the PE array's edge.

    struct Band {
        QRectF card;
        QRectF text; ///< The level's name, loops and remarks.
        QRectF body;
        QRectF energy; ///< Empty in a narrow picture.
    };

    /// One array's tile in one level.
    struct TilePlace {
        ArrayGrid grid;
        GridPlace place;
        QRectF label;
        bool isLabelledLeft = false;
        Box tile; ///< The part of the array that the cells show.

        /// The cells of a box of the array.
        [[nodiscard]] std::vector<Cells> cellsOf(Box box) const;
        [[nodiscard]] QRectF boundsOf(const Box& box) const;
    };

    struct BufferBand : Band {
        QRectF capacity;                                  ///< Empty if the level has no size.
        std::vector<std::optional<TilePlace>> tilePlaces; ///< By operand.
    };

    AcceleratorLayout(const QRectF& area, const AcceleratorFrame& frame);

    [[nodiscard]] QRectF peBox(int column, int row) const;
    [[nodiscard]] QRectF peBox(int pe) const { return peBox(pe % columns, pe / columns); }
    [[nodiscard]] std::optional<int> peAt(const QPointF& point) const;

    std::map<int, BufferBand> bufferBands; ///< By level.
    Band array;
    std::vector<Route> routes; ///< By operand. Each edge of the array serves one at most.
    QRectF grid;               ///< The bounds of all PEs.
    int columns = 1;
    QSizeF pitch;
    QSizeF gap;
    bool showsWires = false;
    bool showsValues = false;

private:
    void chooseRoutes(const AcceleratorRun& run);
    void placeTiles(int level, const AcceleratorFrame& frame);
    void placePes(const AcceleratorFrame& frame);
};

} // namespace tilescope::inline pages::inline accelerator
