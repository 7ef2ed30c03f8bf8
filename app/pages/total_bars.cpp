#include "app/pages/total_bars.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

#include <algorithm>

namespace tilescope::inline pages {
namespace {

constexpr qreal kRowHeight = 20;
constexpr qreal kGap = 6;

QString textOf(const Metric& score)
{
    return QString::fromStdString(scoreText(score));
}

void drawPair(QPainter& painter, const QRectF& box, const Total& total, const Theme& theme)
{
    const QFont font = uiFont(kSmallPx, QFont::DemiBold);
    const Metric& before = total.before ? *total.before : total.now;
    const double longest = std::max(before.value, total.now.value);
    const qreal room =
        box.width() - kGap -
        std::max(textWidth(textOf(before), font), textWidth(textOf(total.now), font));
    const auto drawBar = [&](int row, const Metric& score, bool isNow) {
        const QRectF line(box.left(), box.top() + row * kRowHeight, box.width() + kGap, kRowHeight);
        const qreal length = std::max(longest > 0 ? room * score.value / longest : 0, 2.0);
        fillRounded(painter, QRectF(line.left(), line.top() + 4, length, kRowHeight - 8), 2,
                    isNow ? theme.ink : theme.neutral);
        drawLabel(painter, line.adjusted(length + kGap, 0, 0, 0), textOf(score),
                  isNow ? font : uiFont(kSmallPx), isNow ? theme.ink : theme.muted);
    };
    if (total.before)
        drawBar(0, before, false);
    drawBar(1, total.now, true);
}

} // namespace

void drawTotalBars(QPainter& painter, const QRectF& area, const std::vector<Total>& totals,
                   const QString& beforeName, const QString& nowName, const Theme& theme)
{
    const QFont font = uiFont(kSmallPx);
    const bool hasPairs =
        std::ranges::any_of(totals, [](const Total& total) { return total.before.has_value(); });
    QRectF rest = area;
    if (hasPairs) {
        const qreal width = std::max(textWidth(beforeName, font), textWidth(nowName, font)) + 10;
        const QRectF row(area.left(), area.top() + kRowHeight + 2, width, kRowHeight);
        drawLabel(painter, row, beforeName, font, theme.muted);
        drawLabel(painter, row.translated(0, kRowHeight), nowName, font, theme.ink);
        rest.setLeft(row.right());
    }
    // Each total gets the width that its label needs, and an equal share of what is left.
    const auto labelOf = [](const Total& total) {
        QString label = translated(total.now.label);
        return label.replace(0, 1, label.left(1).toUpper());
    };
    const auto needOf = [&](const Total& total) {
        return std::max(textWidth(labelOf(total), font), textWidth(textOf(total.now), font) + 30);
    };
    qreal spare = rest.width();
    for (const Total& total : totals)
        spare -= needOf(total);
    for (const Total& total : totals) {
        const qreal width = needOf(total) + spare / static_cast<qreal>(totals.size());
        const QRectF label(rest.left(), rest.top(), width - 4, kRowHeight);
        drawLabel(painter, label, labelOf(total), font, theme.muted);
        const QRectF below(label.left(), label.bottom() + 2, width - 16, 2 * kRowHeight);
        if (hasPairs)
            drawPair(painter, below, total, theme);
        else
            drawLabel(painter, below.adjusted(0, 0, 12, -12), textOf(total.now),
                      uiFont(kTitlePx, QFont::DemiBold), theme.ink);
        rest.setLeft(rest.left() + width);
    }
}

} // namespace tilescope::inline pages
