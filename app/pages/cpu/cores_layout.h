#pragma once

#include "core/model/cpu/playback/cores_frame.h"

#include <QRectF>

namespace tilescope::inline pages::inline cpu {

/// Where several cores go in the CPU picture: side by side, each under its own caches. A cache that
/// a group of cores shares is as wide as that group.
struct CoresLayout {
    struct CopyPlace {
        QRectF card;
        std::vector<QRectF> slotBoxes;  ///< Empty unless all of its lines have room.
        std::vector<QRectF> slotLabels; ///< Empty unless their names have room too.
        QRectF bar; ///< In place of the slots: how much of the cache each array fills.
        /// Where the line of the frame's access is, was or would be drawn. It may be the bar.
        QRectF line;
    };

    struct LevelRow {
        QRectF heading;
        std::vector<CopyPlace> copies;
    };

    std::vector<LevelRow> levels; ///< As in `CoresFrame`.
    QRectF heading;               ///< Beside the cores.
    std::vector<QRectF> cores;
    QRectF key;
    qreal top = 0; ///< Where all this begins, with the clear band above it.

    /// It takes the bottom of `room`, and leaves enough for the shared levels.
    CoresLayout(const QRectF& room, const CacheFrame& frame);

    /// The place of the cache that a core uses at a level.
    [[nodiscard]] const CopyPlace& placeOf(const CoresFrame& frame, int level, int core) const
    {
        return levels[level].copies[&frame.copyOf(level, core) - frame.levels[level].data()];
    }
};

} // namespace tilescope::inline pages::inline cpu
