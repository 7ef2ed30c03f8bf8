#pragma once

#include "app/pages/cpu/cpu_layout.h"
#include "app/pages/picture.h"

// What every picture of a CPU draws of its arrays in the same way.

namespace tilescope::inline pages::inline cpu {

/// The colour of an array's elements that are in this level, and in none nearer to the core. With
/// `level == levelCount`, they have been used and are in no cache.
[[nodiscard]] QColor levelShade(const PictureScene& scene, ArrayId array, int level,
                                int levelCount);

/// The array's name and, if there is room, its extents or the part that is shown.
void drawArrayLabel(const PictureScene& scene, const Nest& nest, ArrayId array,
                    const ArrayGrid& grid, const CpuLayout::ArrayPlace& place);

void outlineCells(QPainter& painter, const GridPlace& place, const Cells& cells,
                  const QColor& colour, qreal width, Qt::PenStyle style = Qt::SolidLine);

/// The key to the arrays' marks. It grows leftwards from the right end of a band, and leaves out
/// what does not fit.
class ArrayLegend {
public:
    /// The shades are shown for the first few of `arrays`.
    ArrayLegend(const PictureScene& scene, const QRectF& band, std::vector<ArrayId> arrays);

    void addShade(const QString& text, int level, int levelCount);
    /// A shade for each level: "in L1", "in L2".
    void addLevels(const Cpu& cpu);
    void addOutline(const QString& text, qreal width, Qt::PenStyle style = Qt::SolidLine);
    [[nodiscard]] qreal left() const { return m_left; }

private:
    /// Returns the place of the entry's swatch, which is empty if the entry does not fit.
    QRectF addEntry(const QString& text, qreal swatchWidth);

    const PictureScene& m_scene;
    QRectF m_band;
    std::vector<ArrayId> m_arrays;
    qreal m_gap;
    qreal m_left;
};

} // namespace tilescope::inline pages::inline cpu
