#include "app/widgets/charts/axis_scale.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr double kSlack = 1e-9; // so that rounding does not lose a tick at either end

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
double roundStep(double least)
{
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= least * (1 - kSlack))
            return factor * power;
    }
    return 10 * power;
}

/// With k, M, G or T from `threshold` up.
QString shortened(double value, double threshold)
{
    static constexpr std::array kPrefixes{"", "k", "M", "G", "T", "P"};
    if (std::abs(value) < threshold)
        return std::abs(value) >= 1000 ? QString::fromStdString(withCommas(std::llround(value)))
                                       : QString::number(value, 'g', 3);
    std::size_t prefix = 0;
    for (; std::abs(value) >= 999.5 && prefix + 1 < kPrefixes.size(); ++prefix)
        value /= 1000;
    return QString::number(value, 'g', 3) + kPrefixes[prefix];
}

/// Powers of two are sizes, which read best as 64Ki.
QString powerText(double value, double base)
{
    constexpr double kKibi = 1024;
    if (base != 2 || value <= 4 * kKibi)
        return shortened(value, 1e4).remove(',');
    const auto power = std::min(static_cast<int>(std::log2(value) / 10), 4);
    return QString::number(value / std::pow(kKibi, power)) + "KMGT"[power - 1] + 'i';
}

} // namespace

qreal Ruler::pixelOf(double value) const
{
    const double share = isLogarithmic
                             ? std::log(std::max(value, lower) / lower) / std::log(upper / lower)
                             : (value - lower) / (upper - lower);
    return from + share * (to - from);
}

double Ruler::valueAt(qreal pixel) const
{
    const double share = (pixel - from) / (to - from);
    return isLogarithmic ? lower * std::pow(upper / lower, share) : lower + share * (upper - lower);
}

Ruler Ruler::linear(double least, double most, int tickCount, bool endsOnTicks)
{
    if (!(most - least > kSlack * std::abs(most)))
        most = least + std::max(1.0, std::abs(least));
    const double step = roundStep((most - least) / std::max(tickCount, 1));
    Ruler ruler{endsOnTicks ? std::floor(least / step + kSlack) * step : least,
                endsOnTicks ? std::ceil(most / step - kSlack) * step : most};
    const double threshold = std::abs(ruler.upper) >= 5e4 ? 1e3 : 1e5;
    const std::int64_t last = std::llround(std::floor(ruler.upper / step + kSlack));
    for (auto count = std::llround(std::ceil(ruler.lower / step - kSlack)); count <= last;
         ++count) {
        const double value = static_cast<double>(count) * step;
        ruler.ticks.push_back({value, shortened(value, threshold)});
    }
    return ruler;
}

Ruler Ruler::ofSizes(double least, double most, int tickCount)
{
    Ruler ruler{least, std::max(most, least + 1)};
    const auto step = static_cast<std::int64_t>(
        std::bit_ceil(static_cast<std::uint64_t>(std::ceil((ruler.upper - least) / tickCount))));
    ruler.ticks.push_back({least, QString::number(std::llround(least))});
    for (std::int64_t size = std::llround(std::floor(least / step + 1.5)) * step;
         size <= std::llround(ruler.upper); size += step)
        ruler.ticks.push_back({static_cast<double>(size), QString::number(size)});
    return ruler;
}

Ruler Ruler::logarithmic(double least, double most, int tickCount, double base, bool endsOnTicks)
{
    const auto exponentOf = [&](double value) { return std::log(value) / std::log(base); };
    if (!(most > least * (1 + kSlack)))
        most = least * base;
    Ruler ruler{endsOnTicks ? std::pow(base, std::floor(exponentOf(least) + kSlack)) : least,
                endsOnTicks ? std::pow(base, std::ceil(exponentOf(most) - kSlack)) : most, true};
    const auto first = static_cast<int>(std::ceil(exponentOf(ruler.lower) - kSlack));
    const auto last = static_cast<int>(std::floor(exponentOf(ruler.upper) + kSlack));
    const int stride = std::max(last - first - 1, 0) / std::max(tickCount, 1) + 1;
    for (int exponent = first; exponent <= last; exponent += stride)
        ruler.ticks.push_back(
            {std::pow(base, exponent), powerText(std::pow(base, exponent), base)});
    return ruler;
}

QString numberText(double value)
{
    return shortened(value, 1e6);
}

} // namespace tilescope::inline widgets::inline charts
