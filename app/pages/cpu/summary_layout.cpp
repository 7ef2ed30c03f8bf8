#include "app/pages/cpu/summary_layout.h"

#include "app/widgets/painting.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline pages::inline cpu {

SummaryLayout::SummaryLayout(const QRectF& area, const CacheSummary& summary, double zoom)
    : levels(summary.levels.size())
{
    const qreal margin = sideMargin(area.width());
    QRectF rest = area.adjusted(margin, area.height() > 540 ? 14 : 6, -margin, -8);
    dramHeading = {rest.topLeft(), QSizeF(rest.width(), 26)};
    rest.setTop(dramHeading.bottom() + 2);

    std::vector<Cells> windows;
    windows.reserve(summary.arrays.size());
    for (const CacheSummary::ArrayState& state : summary.arrays) {
        const std::vector<Cells>& marked = state.tile.empty() ? state.used : state.tile;
        windows.push_back(
            zoomedWindow(state.grid, marked.empty() ? Cells{} : marked.front(), zoom));
    }
    // The arrays get up to half of the height, and the levels share what they leave.
    const auto count = static_cast<qreal>(levels.size());
    constexpr qreal kLeastLevelHeight = 64;
    const qreal mostForArrays = std::max(
        60.0, std::min(rest.height() * 0.5, rest.height() - (count + 1) * kLeastLevelHeight));
    arrays = arrayPlacesIn({rest.topLeft(), QSizeF(rest.width(), mostForArrays)}, windows);
    for (const CpuLayout::ArrayPlace& place : arrays)
        rest.setTop(std::max(rest.top(), place.grid.box.bottom()));

    // The streams curve from the arrays to their places within this height.
    const qreal bend = std::clamp(rest.height() * 0.08, 14.0, 44.0);
    const qreal pitch = (rest.height() - bend) / (count + 0.8);
    const qreal cardHeight = std::round(std::clamp(pitch * 0.46, 20.0, 52.0));
    textPixels = pitch >= 80 && area.width() > 900 ? kBodyPx : kSmallPx;
    textWidth = std::min(textPixels * 16.0, rest.width() * 0.4);
    qreal top = rest.top() + bend;
    const auto take = [&](qreal linkHeight, qreal height) {
        LevelPlace place{{rest.left(), std::round(top), rest.width(), std::round(linkHeight)}};
        place.card = {place.link.bottomLeft(), QSizeF(rest.width(), std::round(height))};
        const qreal padding = std::round(height * 0.17);
        place.bar = place.card.adjusted(textWidth, padding, -padding, -padding);
        top = place.card.bottom();
        return place;
    };
    for (std::size_t level = levels.size(); level-- > 0;)
        levels[level] = take(pitch - cardHeight, cardHeight);
    cores = take(0.8 * (pitch - cardHeight), 0.8 * cardHeight);

    const bool prefetches =
        summary.traffic && std::ranges::any_of(summary.traffic->links, [](const auto& link) {
            return link.prefetches > 0;
        });
    const std::size_t streams = summary.arrays.size() + (prefetches ? 1 : 0);
    streamPitch = cores.bar.width() / static_cast<qreal>(std::max<std::size_t>(streams, 1));
    widestStream = std::min(streamPitch * 0.5, 150.0);
    for (std::size_t at = 0; at < streams; ++at)
        streamXs.push_back(
            std::round(cores.bar.left() + streamPitch * (static_cast<qreal>(at) + 0.27)));
}

} // namespace tilescope::inline pages::inline cpu
