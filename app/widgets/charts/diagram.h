#pragma once

#include "app/widgets/charts/plot.h"

namespace tilescope::inline widgets::inline charts {

/// Draws the marks that QCustomPlot has no plottable for: a heat map's cells, a timeline's bars and
/// arrows, and a tree.
void drawDiagram(QPainter& painter, const Plot& plot);

} // namespace tilescope::inline widgets::inline charts
