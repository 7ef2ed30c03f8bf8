#include "app/widgets/charts/axis_scale.h"

#include "app/widgets/painting.h"

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr double kSlack = 1e-9; // so that rounding does not lose a tick at either end

std::vector<double> valuesAlong(const Scene& scene, bool isX)
{
    std::vector<double> values(isX ? 0 : 1, 0.0);
    for (const Spot& spot : scene.spots) {
        values.push_back(isX ? spot.x : scene.hasBars ? scene.totals.at(spot.x) : spot.y);
        if (const auto& high = scene.seriesOf(spot).high; !isX && spot.point < high.size())
            values.push_back(high[spot.point]);
    }
    for (const Scene::Gap& gap : scene.gaps)
        values.push_back(isX ? gap.x : 0);
    if ((isX ? scene.figure.x : scene.figure.y).isLogarithmic)
        std::erase_if(values, [](double value) { return value <= 0; });
    return values.empty() ? std::vector{1.0} : values;
}

/// The range of the values, and of what else the axis has to show.
QCPRange wholeRange(const Scene& scene, bool isX, QCPRange range)
{
    // A marker further out than this many times the data would flatten it. It is named at the edge.
    constexpr double kFurthestMarker = 8;
    const Axis& axis = isX ? scene.figure.x : scene.figure.y;
    if (!axis.categories.empty() || (isX && scene.hasRows))
        return {-0.5, std::max<double>(axis.categories.size(), 1) - 0.5};
    const double reach = range.upper * kFurthestMarker;
    if (scene.hasBars && axis.isLogarithmic) // the shortest bar needs a length too
        range.lower /= 2;
    else if (scene.hasBars && isX)
        range = {range.lower - scene.barPitch / 2, range.upper + scene.barPitch / 2};
    for (const Marker& marker : scene.figure.markers) {
        if (marker.isOnX == isX && (axis.isLogarithmic || marker.value <= reach))
            range.expand(marker.value);
    }
    if (range.size() <= kSlack * std::abs(range.upper))
        range.upper += axis.isLogarithmic ? range.lower : std::max(1.0, std::abs(range.lower));
    if (!axis.isLogarithmic || (isX && !scene.is(Figure::Kind::Points)))
        return range;
    return {std::pow(10, std::floor(std::log10(range.lower) + kSlack) - kSlack),
            std::pow(10, std::ceil(std::log10(range.upper) - kSlack) + kSlack)};
}

} // namespace

void AxisScale::attach(const Scene& scene, bool isX)
{
    const Figure& figure = scene.figure;
    m_figure = isX ? figure.x : figure.y;
    std::string meaning =
        figure.name + figure.x.label.text() + m_figure.label.text() +
        std::to_string(2 * static_cast<int>(figure.kind) + m_figure.isLogarithmic);
    for (const Message& category : m_figure.categories)
        meaning += '|' + category.text();
    // An empty figure stands in while the next is counted, and says nothing about the axes.
    if (!scene.spots.empty() && std::exchange(m_meaning, meaning) != meaning)
        m_zoom.reset();

    const std::vector<double> values = valuesAlong(scene, isX);
    const auto [least, most] = std::ranges::minmax(values);
    m_isWhole = std::ranges::all_of(values, [](double x) { return x == std::floor(x); });
    const bool isSize = isX && m_isWhole && (m_figure.isLogarithmic || !figure.parameter.empty());
    m_size = isSize ? std::optional(least) : std::nullopt;
    m_current = scene.currentTick(isX);
    m_step = m_figure.categories.empty() ? 0 : 1;
    m_axis.setScaleType(m_figure.isLogarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    m_axis.setRangeReversed(isX && scene.hasRows);
    m_axis.setRange(1, 10); // QCustomPlot keeps this if it refuses the next as too large or small
    setWhole(wholeRange(scene, isX, {least, most}));
    // Three categories or whole numbers stay in view.
    maxZoom = std::min(m_figure.isLogarithmic ? 32 : 1000.0, m_isWhole ? m_whole.size() / 3 : 1000);
}

void AxisScale::setWhole(const QCPRange& whole)
{
    m_axis.setRange(whole);
    m_whole = m_axis.range();
}

void AxisScale::endOnTicks()
{
    const QVector<double> ticks = m_axis.tickVector();
    if (m_figure.isLogarithmic || m_step > 0 || ticks.size() < 2)
        return;
    m_step = ticks[1] - ticks[0];
    setWhole({std::floor(m_whole.lower / m_step + kSlack) * m_step,
              (std::ceil(m_whole.upper / m_step - kSlack) + kSlack) * m_step});
}

QCPRange AxisScale::even(const QCPRange& range) const
{
    return m_figure.isLogarithmic ? QCPRange(std::log(range.lower), std::log(range.upper)) : range;
}

void AxisScale::zoom(const QCPRange& wanted, const QCPRange& before)
{
    // At the limit the view stays put, and does not creep towards the pointer.
    const double size = even(before).size() * (1 - 1e-6);
    const bool isPastLimit = even(wanted).size() < size && size * maxZoom <= even(m_whole).size();
    m_zoom = isPastLimit ? before : wanted;
    applyZoom();
    m_zoom = isZoomed() ? std::optional(m_axis.range()) : std::nullopt;
}

void AxisScale::applyZoom()
{
    const QCPRange whole = even(m_whole);
    QCPRange part = even(m_zoom.value_or(m_whole));
    const double half = std::max(part.size(), whole.size() / maxZoom) / 2;
    part = (QCPRange(-half, half) + part.center()).bounded(whole.lower, whole.upper);
    const QSignalBlocker blocker(m_axis);
    m_axis.setRange(part.size() > whole.size() * (1 - 1e-6) ? m_whole
                    : m_figure.isLogarithmic ? QCPRange(std::exp(part.lower), std::exp(part.upper))
                                             : part);
}

void AxisScale::generate(const QCPRange& range, const QLocale& locale, QChar format, int digits,
                         QVector<double>& ticks, QVector<double>* /*subTicks*/,
                         QVector<QString>* labels)
{
    QCPAxisTicker round;
    QCPAxisTickerLog powers;
    powers.setLogBase(m_size ? 2 : 10);
    powers.setTickStepStrategy(tssMeetTickCount);
    QCPAxisTickerFixed steps;
    steps.setTickStep(m_size ? 2 : m_step > 0 ? m_step : 1);
    const bool hasStep = m_size || !m_figure.categories.empty() || (m_step > 0 && !isZoomed());
    steps.setScaleStrategy(m_size ? QCPAxisTickerFixed::ssPowers : QCPAxisTickerFixed::ssNone);
    QCPAxisTicker& ticker = m_figure.isLogarithmic ? powers : hasStep ? steps : round;
    const bool isHorizontal = m_axis.orientation() == Qt::Horizontal;
    ticker.setTickCount(isHorizontal ? std::clamp(m_axis.axisRect()->width() / 65, 2, 9)
                                     : std::clamp(m_axis.axisRect()->height() / 42, 2, 5));
    ticker.generate(range, locale, format, digits, ticks, nullptr, nullptr);
    ticks.removeIf(
        [&](double tick) { return (m_isWhole && tick != std::round(tick)) || tick < m_size; });
    if (m_size && !m_figure.isLogarithmic && range.contains(*m_size) && !ticks.contains(*m_size))
        ticks.prepend(*m_size);
    if (labels == nullptr)
        return;
    const auto overlap = [&](double tick, std::optional<double> other) {
        return other &&
               std::abs(m_axis.coordToPixel(tick) - m_axis.coordToPixel(*other)) <
                   (isHorizontal
                        ? textWidth(labelOf(tick) + labelOf(*other), m_axis.tickLabelFont()) / 2 + 8
                        : 14);
    };
    labels->clear();
    std::optional<double> last;
    for (const double tick : ticks) {
        last = overlap(tick, last) || overlap(tick, m_current) ? last : tick;
        labels->append(last == tick ? labelOf(tick) : "");
    }
}

QString AxisScale::labelOf(double tick) const
{
    constexpr int kDigits = 9; // the ticks are round, but close together under a zoom
    if (!m_figure.categories.empty())
        return coordinateText(m_figure, tick);
    if (m_size && m_figure.isLogarithmic && tick > 4096 && std::fmod(tick, 1024) == 0) {
        const int power = std::min(static_cast<int>(std::log2(tick) / 10), 4);
        return QString::number(tick / std::pow(1024, power)) + "KMGT"[power - 1] + 'i';
    }
    if (m_size || m_figure.isLogarithmic)
        return numberText(tick, m_figure.isLogarithmic ? 1e4 : 1e9, kDigits).remove(',');
    return numberText(tick, m_axis.range().upper >= 5e4 ? 1e3 : 1e5, kDigits);
}

} // namespace tilescope::inline widgets::inline charts
