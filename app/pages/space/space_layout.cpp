#include "app/pages/space/space_layout.h"

namespace tilescope::inline pages::inline space {
namespace {

/// The space for an axis's numbers and title.
constexpr qreal kRowAxisPx = 54;
constexpr qreal kColumnAxisPx = 48;
constexpr qreal kPanelGapPx = 22;
constexpr qreal kLongestStepPx = 64;
/// A little stretching fills the area; more would falsify the slopes of arrows.
constexpr qreal kMostStretch = 1.45;

} // namespace

SpaceLayout::SpaceLayout(const IterationSpace& space, const QRectF& area)
{
    // A band's width is a number of grid steps plus a number of pixels.
    std::vector<qreal> steps(space.bands.size());
    std::vector<qreal> pixels(space.bands.size(), kRowAxisPx - kPanelGapPx);
    for (const IterationSpace::Panel& panel : space.panels) {
        steps[panel.band] += panel.columns.length + 1;
        pixels[panel.band] += kPanelGapPx;
    }
    qreal across = kLongestStepPx;
    qreal rows = 0;
    for (std::size_t band = 0; band < steps.size(); ++band) {
        across = std::min(across, (area.width() - pixels[band]) / steps[band]);
        rows += space.bands[band].length + 1;
    }
    const qreal rulers = kColumnAxisPx * static_cast<qreal>(steps.size());
    const qreal down = std::min(kLongestStepPx, (area.height() - rulers) / std::max(rows, 1.0));
    step = QSizeF(std::min(across, down * kMostStretch), std::min(down, across * kMostStretch))
               .expandedTo({1, 1});
    radius = qBound(1.2, pitch() * (space.crowding > 1 ? 0.26 / space.crowding : 0.16), 7.0);

    qreal width = 0;
    for (std::size_t band = 0; band < steps.size(); ++band)
        width = std::max(width, steps[band] * step.width() + pixels[band]);
    std::vector<QPointF> next; // By band, where its next panel starts.
    qreal top = area.center().y() - (rows * step.height() + rulers) / 2;
    for (const IterationSpace::AxisScale& band : space.bands) {
        next.emplace_back(area.center().x() - width / 2 + kRowAxisPx, top + kColumnAxisPx);
        top += kColumnAxisPx + (band.length + 1) * step.height();
    }
    for (const IterationSpace::Panel& panel : space.panels) {
        origins.push_back(next[panel.band] + QPointF(step.width(), step.height()) / 2);
        next[panel.band].rx() += (panel.columns.length + 1) * step.width() + kPanelGapPx;
    }
    for (const IterationSpace::Point& point : space.points)
        points.push_back(at(point.panel, point.x, point.y));
}

QPointF SpaceLayout::at(int panel, double x, double y) const
{
    return origins[panel] + QPointF(x * step.width(), y * step.height());
}

} // namespace tilescope::inline pages::inline space
