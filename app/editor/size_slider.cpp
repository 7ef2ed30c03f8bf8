#include "app/editor/size_slider.h"

#include <bit>

namespace tilescope::inline editor {

SizeSlider::SizeSlider(QWidget* parent) : QSlider(Qt::Horizontal, parent)
{
    setPageStep(4);
    connect(this, &QSlider::valueChanged, this,
            [this](int stop) { emit sizeChosen(m_stops[stop]); });
}

void SizeSlider::showSize(std::int64_t size, std::int64_t largest)
{
    if (isSliderDown())
        return; // the track must not change during a drag
    constexpr std::int64_t kFarthest = std::int64_t{1} << 40;
    const std::int64_t last = std::min(std::max(largest, size), kFarthest);
    m_stops = {size, last};
    for (std::int64_t stop = 1; stop < last;
         stop += std::max<std::int64_t>(1, std::bit_floor<std::uint64_t>(stop) / 16))
        m_stops.push_back(stop);
    std::ranges::sort(m_stops);
    m_stops.erase(std::ranges::unique(m_stops).begin(), m_stops.end());

    const QSignalBlocker quiet(this);
    setMaximum(static_cast<int>(m_stops.size()) - 1);
    setValue(static_cast<int>(std::ranges::find(m_stops, size) - m_stops.begin()));
}

} // namespace tilescope::inline editor
