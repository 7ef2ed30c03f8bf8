#include "core/base/chart_title.h"

#include "core/base/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tilescope::inline base {
namespace {

bool isTitleOf(const ChartTitle& title, const Figure& figure)
{
    return title.chart == figure.name && (title.axes.empty() || title.axes == axesOf(figure));
}

/// Whether the heading is another one with a fixed warning in brackets after it.
bool endsInWarning(const Message& heading)
{
    return heading.arguments.size() == 1 && heading.pattern.starts_with("%1 (") &&
           heading.pattern.ends_with(')');
}

} // namespace

bool ChartTitle::holdsFor(const Figure& figure) const
{
    return numbers.empty() || numbers == checksumOf(figure);
}

std::string axesOf(const Figure& figure)
{
    std::vector<std::string> labels{figure.y.label.text(), figure.x.label.text()};
    if (figure.kind == Figure::Kind::Heat && !figure.series.empty())
        labels.insert(labels.begin(), figure.series.front().name.text());
    std::erase(labels, "");
    return joined(labels, " by ");
}

std::string checksumOf(const Figure& figure)
{
    // 32-bit FNV-1a, which unlike std::hash is the same on every platform.
    std::uint32_t hash = 2166136261U;
    const auto add = [&](const std::string& text) {
        for (const unsigned char byte : text + '\n')
            hash = (hash ^ byte) * 16777619U;
    };
    add(figure.subtitle.text());
    for (const Axis* axis : {&figure.x, &figure.y})
        for (const Message& category : axis->categories)
            add(category.text());
    for (const Series& series : figure.series) {
        add(series.name.text());
        for (const std::vector<double>* values : {&series.x, &series.y, &series.z})
            add(fmt::format("{:.9g}", fmt::join(*values, " ")));
    }
    return fmt::format("{:08x}", hash);
}

const ChartTitle* findTitle(const ChartTitles& titles, const Figure& figure)
{
    const auto found = std::ranges::find_if(
        titles, [&](const ChartTitle& title) { return isTitleOf(title, figure); });
    return found == titles.end() || figure.series.empty() ? nullptr : &*found;
}

void setTitle(ChartTitles& titles, const Figure& figure, const std::string& text,
              bool holdsForAnyNumbers)
{
    const ChartTitle title{figure.name, axesOf(figure), trimmedText(text),
                           holdsForAnyNumbers ? "" : checksumOf(figure)};
    const auto found =
        std::ranges::find_if(titles, [&](const ChartTitle& own) { return isTitleOf(own, figure); });
    if (found == titles.end())
        titles.push_back(title);
    else
        *found = title;
    std::erase_if(titles, [](const ChartTitle& own) { return own.text.empty(); });
}

Figure retitled(Figure figure, const ChartTitles& titles)
{
    const ChartTitle* title = findTitle(titles, figure);
    if (title == nullptr || !title->holdsFor(figure))
        return figure;
    if (endsInWarning(figure.title))
        figure.title.arguments.front() = title->text;
    else
        figure.title = verbatim(title->text);
    return figure;
}

} // namespace tilescope::inline base
