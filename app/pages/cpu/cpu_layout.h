#pragma once

#include "app/pages/cpu/cores_layout.h"
#include "app/widgets/grid_painter.h"
#include "core/machine/machine.h"
#include "core/model/cpu/playback/cache_frame.h"

namespace tilescope::inline pages::inline cpu {

/// Where each part of the CPU picture goes: DRAM at the top, then the caches from the outermost
/// in, and the arithmetic at the bottom.
struct CpuLayout {
    static constexpr qreal kLeastCaptioned = 44; ///< A lower strip has no captions.

    struct ArrayPlace {
        QRectF label;
        GridPlace grid;
    };

    /// The number of a set, beside those of its ways that lie in one row or one column.
    struct SetPlace {
        std::int64_t set = 0;
        QRectF label;
        bool spansWays = false; ///< The label is as wide as several slots.
    };

    struct LevelPlace {
        /// A detailed level has its heading above its card, and a label by each slot. Others are
        /// one strip, with the heading at its left.
        bool isDetailed = false;
        QRectF heading;
        QRectF card;
        QRectF overview;
        QRectF caption; ///< Under the slots of a strip.
        std::vector<QRectF> slotBoxes;
        std::vector<QRectF> slotLabels;
        std::vector<SetPlace> sets; ///< Empty unless it shows all slots of several sets.
    };

    struct OperandPlace {
        QRectF symbol; ///< For the operators before it.
        QRectF box;
        QRectF label;
    };

    QRectF dramHeading;
    std::vector<ArrayPlace> arrays;
    QRectF crossing; ///< The clear band under DRAM, where a fetched line pauses to be read.
    std::vector<LevelPlace> levels;
    /// With several cores. The `levels` that each core has for itself are then the active core's.
    std::optional<CoresLayout> cores;
    QRectF arithmeticHeading;
    std::vector<OperandPlace> operands;
    QRectF lastSymbol;
    int symbolPixels = 0;

    /// With a zoom above 1, each array shows only the part around its latest access.
    CpuLayout(const QRectF& area, const CacheFrame& frame, const Cpu& cpu, double zoom);

private:
    void placeCores(const QRectF& room, const CacheFrame& frame);
    void placeOperands(const QRectF& band, const CacheFrame& frame);
};

/// The part of an array to show at a zoom: that around the focus.
[[nodiscard]] Cells zoomedWindow(const ArrayGrid& grid, const Cells& focus, double zoom);

/// Places these parts of arrays from the top of the band, in the rows that show them largest.
[[nodiscard]] std::vector<CpuLayout::ArrayPlace> arrayPlacesIn(const QRectF& band,
                                                               std::span<const Cells> windows);

/// The operators between two operands, as mathematics writes them.
[[nodiscard]] QString symbolText(const std::string& code);

} // namespace tilescope::inline pages::inline cpu
