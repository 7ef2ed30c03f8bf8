#pragma once

#include "core/schedule/space/space.h"

#include <QRectF>

namespace tilescope::inline pages::inline space {

/// Where the parts of an iteration space lie, in pixels.
struct SpaceLayout {
    /// As large as fits the area, and centred in it.
    SpaceLayout(const IterationSpace& space, const QRectF& area);

    /// The pixel position of a coordinate on a panel's axes.
    [[nodiscard]] QPointF at(int panel, double x, double y) const;
    /// The smaller distance between neighbouring points.
    [[nodiscard]] qreal pitch() const { return std::min(step.width(), step.height()); }

    QSizeF step;
    qreal radius = 0;             ///< Of a point.
    std::vector<QPointF> origins; ///< By panel.
    std::vector<QPointF> points;
};

} // namespace tilescope::inline pages::inline space
