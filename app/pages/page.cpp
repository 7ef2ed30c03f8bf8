#include "app/pages/page.h"

#include "app/pages/document_charts.h"
#include "app/widgets/charts/chart.h"

#include <QPainter>

namespace tilescope::inline pages {

Page::Page(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_worker(new Worker(this, document.hold()))
{
    new DocumentCharts(document, *this);
    connect(&document, &Document::studyChanged, this, &Page::invalidate);
}

void Page::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    if (const auto* first = findChild<Chart*>(); first != nullptr && !first->isHidden())
        return drawChartsOf(*this, painter, area, theme);
    const qreal scale = std::min(area.width() / width(), area.height() / height());
    painter.save();
    painter.translate(area.topLeft());
    painter.scale(scale, scale);
    // Rendering changes nothing, but Qt does not declare it const.
    const_cast<Page*>(this)->render(&painter, {}, {}, DrawChildren);
    painter.restore();
}

Figure Page::figureOf(const Metric& score, const Message& variant)
{
    Series bar{.x = {0}, .y = {score.value}};
    if (score.spread) {
        bar.low = {score.spread->first};
        bar.high = {score.spread->second};
    }
    return {.title = score.label,
            .source = score.source,
            .x = {.label = msg("variant"), .categories = {variant}},
            .y = {score.label},
            .series = {bar}};
}

std::vector<Figure> Page::figuresOfTotals(const std::vector<Total>& totals, const Message& before,
                                          const Message& now)
{
    std::vector<Figure> bars;
    for (const Total& total : totals) {
        if (total.before)
            bars.push_back(figureOf(*total.before, before));
        bars.push_back(figureOf(total.now, now));
    }
    return bars;
}

void Page::invalidate()
{
    m_isStale = !isVisible() || !m_document.study();
    if (!m_isStale)
        refresh();
}

void Page::showEvent(QShowEvent*)
{
    if (m_isStale)
        invalidate();
}

} // namespace tilescope::inline pages
