#pragma once

#include "app/widgets/charts/plot.h"

namespace tilescope::inline widgets::inline charts {

/// The title, the source and the subtitle. Returns their height; without a painter it only
/// measures them.
qreal drawChartHeading(QPainter* painter, const Plot& plot);

/// The heading, the names of rows, the values beside their marks, and the dashed markers. A label
/// that would cover another is left out.
void drawLabels(QPainter& painter, const Plot& plot);

void drawTimeCursor(QPainter& painter, const Plot& plot);

/// What is written inside a part of a row's bar, if it fits there.
[[nodiscard]] QString labelInside(const Plot& plot, const Spot& spot);

/// A long name's ends tell the most: the array at its start, and a stride or a step at its end.
[[nodiscard]] QString elidedInMiddle(const QString& text, const QFont& font, qreal width);

} // namespace tilescope::inline widgets::inline charts
