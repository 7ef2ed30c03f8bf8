#include "core/base/figure.h"

#include <algorithm>
#include <array>

namespace tilescope::inline base {

Source sourceOfCount(bool isExact)
{
    return isExact ? Source::Simulated : Source::Estimated;
}

Source sourceOfRun(bool isRecorded)
{
    return isRecorded ? Source::Recorded : Source::Measured;
}

std::string_view nameOf(Source source)
{
    constexpr std::array kNames{"simulated", "estimated", "measured", "recorded"};
    return kNames[static_cast<std::size_t>(source)];
}

Series& seriesOf(Figure& figure, const std::string& array)
{
    const auto found = std::ranges::find(figure.series, array, &Series::array);
    return found != figure.series.end()
               ? *found
               : figure.series.emplace_back(Series{verbatim(array), array});
}

void stackOnBar(Figure& figure, double x, const std::string& array, double amount)
{
    Series& series = seriesOf(figure, array);
    if (series.x.empty() || series.x.back() != x) {
        series.x.push_back(x);
        series.y.push_back(0);
    }
    series.y.back() += amount;
}

void addRow(Figure& figure, Message label, const std::string& array, double length)
{
    stackOnBar(figure, static_cast<double>(figure.x.categories.size()), array, length);
    figure.x.categories.push_back(std::move(label));
}

void addRow(Figure& figure, Message label, double length)
{
    if (figure.series.empty())
        figure.series.push_back({figure.y.label});
    figure.series.back().x.push_back(static_cast<double>(figure.x.categories.size()));
    figure.series.back().y.push_back(length);
    figure.x.categories.push_back(std::move(label));
}

} // namespace tilescope::inline base
