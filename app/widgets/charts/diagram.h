#pragma once

#include "app/widgets/charts/scene.h"

// Timelines and trees. They share a chart's heading and legend, and are drawn without QCustomPlot.

namespace tilescope::inline widgets::inline charts {

/// Gives the scene its plot area, with the lanes down `x` and the time or the depth along `y`.
void layOutDiagram(Scene& scene, qreal top);

void drawDiagram(QPainter& painter, const Scene& scene);

/// As a timeline and its legend draw it.
void drawMessageArrow(QPainter& painter, const QLineF& line, const Theme& theme);

/// For a tool tip.
[[nodiscard]] QString describeDiagram(const Scene& scene, const QPointF& point);

} // namespace tilescope::inline widgets::inline charts
