#include "app/widgets/charts/scene.h"

#include <QCoreApplication>
#include <QLocale>
#include <algorithm>
#include <array>
#include <cmath>

namespace tilescope::inline widgets::inline charts {
namespace {

/// Charts cannot place infinities, and a ratio of two zeros makes one easily.
void keepFinitePoints(Series& series, bool sorts, std::vector<Scene::Gap>& gaps)
{
    std::vector<std::size_t> kept;
    for (std::size_t at = 0; at < std::min(series.x.size(), series.y.size()); ++at) {
        const double value = at < series.z.size() ? series.z[at] : series.y[at];
        if (std::isfinite(series.x[at]) && std::isfinite(series.y[at]) && std::isfinite(value))
            kept.push_back(at);
        else if (std::isfinite(series.x[at]))
            gaps.push_back({series.x[at], series.y[at],
                            at < series.labels.size() ? series.labels[at] : Message()});
    }
    if (sorts)
        std::ranges::stable_sort(kept, {}, [&](std::size_t at) { return series.x[at]; });
    const auto keep = [&](auto& list) {
        auto all = std::exchange(list, {});
        for (const std::size_t at : kept)
            if (at < all.size())
                list.push_back(std::move(all[at]));
    };
    for (auto* list : {&series.x, &series.y, &series.z, &series.low, &series.high})
        keep(*list);
    keep(series.labels);
}

/// How many series before this one have its array, or like it have none.
std::size_t rankAmongItsColour(const Figure& figure, std::size_t series)
{
    const auto before = std::span(figure.series).first(series);
    return std::ranges::count(before, figure.series[series].array, &Series::array);
}

} // namespace

Scene::Scene(Figure shown, Hues colours, Theme look)
    : figure(std::move(shown)), hues(std::move(colours)), theme(std::move(look))
{
    using enum Figure::Kind;
    hasBars = is(Rows) || is(Columns);
    hasGraphs = is(Lines) || is(Points);
    hasRows = is(Rows) || is(Timeline) || is(Tree);
    for (std::size_t own = 0; own < figure.series.size(); ++own) {
        Series& series = figure.series[own];
        keepFinitePoints(series, hasBars || hasGraphs, gaps);
        for (std::size_t at = 0; at < series.x.size(); ++at) {
            spots.push_back({own, at, series.x[at], series.y[at]});
            if (hasBars)
                totals[series.x[at]] += series.y[at];
        }
        if (!series.z.empty()) {
            leastHeat = std::ranges::min(series.z);
            mostHeat = std::ranges::max(series.z);
        }
        series.isJoined &= is(Lines);
    }
    if (totals.size() > 1 && figure.x.categories.empty())
        barPitch = (totals.rbegin()->first - totals.begin()->first) / (totals.size() - 1);
}

bool Scene::isCurrent(const Spot& spot) const
{
    return figure.currentX == spot.x &&
           (figure.currentY ? figure.currentY == spot.y : !is(Figure::Kind::Heat));
}

std::optional<double> Scene::currentTick(bool isX) const
{
    const bool hasCategories = !(isX ? figure.x : figure.y).categories.empty();
    if (hasRows || !(hasCategories || (isX && !is(Figure::Kind::Points))))
        return std::nullopt;
    return isX ? figure.currentX : figure.currentY;
}

QString Scene::describe(const Spot& spot) const
{
    const Series& series = seriesOf(spot);
    const std::size_t at = spot.point;
    if (is(Figure::Kind::Timeline))
        return QCoreApplication::translate("Chart", "%1\n%2\n%3: from %4 to %5")
            .arg(translated(at < series.labels.size() ? series.labels[at] : series.name),
                 coordinateText(figure.x, spot.x), translated(figure.y.label),
                 numberText(series.low[at]), numberText(series.high[at]));
    const auto along = [](const Axis& axis, double value) {
        return (axis.label.empty() ? "" : translated(axis.label) + ": ") +
               coordinateText(axis, value);
    };
    QStringList lines{along(figure.x, spot.x), along(figure.y, spot.y)};
    if (at < series.labels.size() && !series.labels[at].empty())
        lines.prepend(translated(series.labels[at]));
    if (figure.series.size() > 1)
        lines.prepend(translated(series.name));
    if (at < series.z.size())
        lines << translated(series.name) + ": " + numberText(series.z[at]);
    if (at < series.low.size())
        lines << QCoreApplication::translate("Chart", "from %1 to %2")
                     .arg(numberText(series.low[at]), numberText(series.high[at]));
    return lines.join('\n');
}

QColor Scene::colourOf(std::size_t series) const
{
    const std::size_t rank = rankAmongItsColour(figure, series);
    const int hue = hues.of(figure.series[series].array);
    if (hue != Hues::kNone)
        return theme.wash(hue, hasBars ? 1 - 0.28 * static_cast<double>(rank % 3) : 1);
    if (hasGraphs)
        return rank % 2 == 0 ? theme.muted : theme.ink;
    const std::array greys{theme.neutral, theme.isDark ? theme.muted : theme.muted.lighter(115),
                           theme.ink, theme.rule};
    return greys[rank % greys.size()];
}

Qt::PenStyle Scene::dashesOf(std::size_t series) const
{
    constexpr std::array kStyles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    return kStyles[rankAmongItsColour(figure, series) % kStyles.size()];
}

QColor Scene::heatColour(double value) const
{
    // Misses span orders of magnitude, and the interesting ones are the few.
    const auto scaled = [&](double own) { return leastHeat > 0 ? std::log(own) : own; };
    const double span = scaled(mostHeat) - scaled(leastHeat);
    return blended(theme.untouched, blended(theme.ink, theme.muted, 0.35),
                   span > 0 ? (scaled(value) - scaled(leastHeat)) / span : 0);
}

QFont Scene::fontOf(std::size_t series) const
{
    return figure.series[series].array.empty() ? uiFont(kSmallPx, QFont::Medium)
                                               : codeFont(kSmallPx, QFont::Bold);
}

QString numberText(double value, double prefixFrom, int digits)
{
    static constexpr std::array kPrefixes{"", "k", "M", "G", "T", "P"};
    const bool isShortened = std::abs(value) >= prefixFrom;
    std::size_t prefix = 0;
    for (; isShortened && std::abs(value) >= 999.5 && prefix + 1 < kPrefixes.size(); ++prefix)
        value /= 1000;
    const bool keepsEveryDigit = !isShortened && std::abs(value) >= std::pow(10, digits) - 0.5;
    const QLocale english(QLocale::English);
    return keepsEveryDigit ? english.toString(std::llround(value))
                           : english.toString(value, 'g', digits) + kPrefixes[prefix];
}

QString coordinateText(const Axis& axis, double value)
{
    const bool isCategory = value >= 0 && value < std::ssize(axis.categories);
    return isCategory ? translated(axis.categories[static_cast<std::size_t>(value)])
                      : numberText(value);
}

} // namespace tilescope::inline widgets::inline charts
