#pragma once

#include "app/widgets/theme.h"
#include "core/experiment/totals.h"

class QPainter;

namespace tilescope::inline pages {

constexpr int kTotalBarsHeight = 62;

/// The totals side by side, each as two bars with their values. The names say what the upper and
/// the lower bars stand for; without any `before` there is only one row.
void drawTotalBars(QPainter& painter, const QRectF& area, const std::vector<Total>& totals,
                   const QString& beforeName, const QString& nowName, const Theme& theme);

} // namespace tilescope::inline pages
