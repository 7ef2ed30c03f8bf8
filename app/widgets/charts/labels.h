#pragma once

#include "app/widgets/charts/scene.h"

namespace tilescope::inline widgets::inline charts {

/// All of a chart's words, and the dashed markers that they name. Values are written beside their
/// marks, and a label that would cover another is left out.
void drawLettering(QPainter& painter, const Scene& scene);

/// What a tool tip says of the mark at this point, as plain text.
[[nodiscard]] QString describePoint(const Scene& scene, const QPointF& point);
[[nodiscard]] QString describeSpot(const Scene& scene, const Scene::Spot& spot);

} // namespace tilescope::inline widgets::inline charts
