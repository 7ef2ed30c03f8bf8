#pragma once

#include "app/pages/cpu/cpu_layout.h"
#include "core/model/cpu/summary/cache_summary.h"

namespace tilescope::inline pages::inline cpu {

/// Where each part of a CPU's summary goes: the arrays at the top, then the caches from the
/// outermost in, and the cores at the bottom. Each array's stream runs down through all of them.
struct SummaryLayout {
    struct LevelPlace {
        QRectF link; ///< The band above the card, through which its lines arrive.
        QRectF card;
        QRectF bar; ///< Stands for the level's capacity.
    };

    QRectF dramHeading;
    std::vector<CpuLayout::ArrayPlace> arrays;
    std::vector<LevelPlace> levels;
    LevelPlace cores;
    qreal textWidth = 0; ///< Of the column of words at the left of the cards and the links.
    /// The middle of each array's stream, and then that of the prefetches if there are any.
    std::vector<qreal> streamXs;
    qreal streamPitch = 0;
    qreal widestStream = 0;
    int textPixels = 0;

    /// With a zoom above 1, each array shows only the part around its current tile.
    SummaryLayout(const QRectF& area, const CacheSummary& summary, double zoom);
};

} // namespace tilescope::inline pages::inline cpu
