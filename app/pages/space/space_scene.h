#pragma once

#include "app/pages/space/space_layout.h"
#include "app/widgets/hues.h"
#include "app/widgets/painting.h"
#include "core/schedule/space/captions.h"

namespace tilescope::inline pages::inline space {

/// All that the parts of the picture are drawn from.
struct SpaceScene {
    QPainter& painter;
    const Theme& theme;
    const Hues& hues;
    const IterationSpace& space;
    SpaceLayout layout; ///< Its points may be on their way from another stage.
    QRectF area;
    SpaceTopic topic = SpaceTopic::Dependences;
    int focus = -1;        ///< The point that is explained, if any.
    std::string highlight; ///< The array under the pointer, in any view.
};

/// The axes and the tiles, which do not move.
void drawSpaceFrame(const SpaceScene& scene);
/// The points, and what the topic puts between them.
void drawSpacePoints(const SpaceScene& scene);
/// The distances of the focused point's arrows, or the accesses at both ends of a witness.
void drawSpaceLabels(const SpaceScene& scene);

/// Draws a key to shapes and colours at the top of the area, and returns its height. Without a
/// painter it only measures.
qreal drawSpaceLegend(QPainter* painter, const QRectF& area, const IterationSpace& space,
                      const Theme& theme, const Hues& hues);

/// Each statement has a shape of its own. It is drawn with the painter's pen and brush.
void drawStatementShape(QPainter& painter, const QPointF& centre, qreal radius, int statement);

} // namespace tilescope::inline pages::inline space
