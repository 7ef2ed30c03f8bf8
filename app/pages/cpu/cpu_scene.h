#pragma once

#include "app/pages/cpu/cpu_layout.h"
#include "app/pages/picture.h"
#include "app/widgets/painting.h"

#include <QCoreApplication>
#include <QRegion>

namespace tilescope::inline pages::inline cpu {

/// All that one drawing of the CPU picture needs. Each part is drawn in a file of its own.
struct CpuScene : PictureScene {
    Q_DECLARE_TR_FUNCTIONS(CpuScene)

public:
    /// The phases of a miss: the line reaches the band under DRAM, waits there to be read, and
    /// lands in the first level. Then, as on a hit, one element moves.
    static constexpr double kLineShown = 0.26;
    static constexpr double kLineLeaves = 0.46;
    static constexpr double kLineLands = 0.70;
    static constexpr double kElementLands = 0.92;

    const Nest& nest;
    const Cpu& cpu;
    const CacheFrame& frame;
    const CpuLayout& layout;
    mutable QRegion captions{}; ///< The area covered by text so far. Wires pass behind it.

    void drawArrays() const;
    void drawCaches() const;
    /// Numbers the sets of a level that has `sets`, as the table of accesses does.
    void drawSetNumbers(const CpuLayout::LevelPlace& place, std::int64_t currentSet) const;
    void drawArithmetic() const;
    /// With several cores: the tiles of them all, the cores with their own caches, and what moves
    /// between those. The last returns whether it has drawn the line's arrival too.
    void drawCoreTiles() const;
    void drawCores() const;
    [[nodiscard]] bool drawCoherenceTraffic() const;
    /// The cache lines on their way in and out. They are drawn on top of the rest.
    void drawTraffic() const;
    void drawWire(const QPainterPath& path, const QColor& colour, qreal width,
                  Qt::PenStyle style = Qt::SolidLine) const;

    [[nodiscard]] bool fetchesLine() const
    {
        return frame.servedBy > 0 && frame.levels[0].slot >= 0;
    }
    [[nodiscard]] bool hasLineLanded() const { return !fetchesLine() || phase >= kLineLands; }
    /// How far the element has come between the cache and the arithmetic, from 0 to 1.
    [[nodiscard]] double elementProgress() const
    {
        return fetchesLine() ? eased(phase, kLineLands, kElementLands) : eased(phase, 0, 0.7);
    }
    /// The more recently a line in the first level was used, the stronger its colour.
    [[nodiscard]] QColor lineColour(ArrayId array, double recency) const
    {
        return theme.wash(hues.of(array), (0.62 + 0.38 * recency) * (isDimmed(array) ? 0.3 : 1));
    }
    /// Where an element of an array lies, or the nearest edge if it is outside the zoomed window.
    [[nodiscard]] QPointF pointOf(ArrayId array, const Cells& cell) const;
};

/// The box of element number `cell` in a slot's line.
[[nodiscard]] QRectF cellBox(const QRectF& slot, int cell, int elements);

/// "direct-mapped", "8-way" or "fully associative".
[[nodiscard]] QString waysText(const CacheLevel& level);

void drawDirtyMark(QPainter& painter, const QRectF& box, const QColor& colour);

/// The name of a slot's line, shortened to fit.
void drawSlotLabel(const CpuScene& scene, const QRectF& box, QString text, const QColor& colour,
                   QFont::Weight weight);

/// A line as a row of cells, or as one bar where they would be too narrow.
void drawLine(QPainter& painter, const QRectF& box, int elements, const QColor& colour);

} // namespace tilescope::inline pages::inline cpu
