#include "core/model/metrics.h"

#include <algorithm>

namespace tilescope::inline model {

Metric& Metric::asScore(std::string column, Message heading, Message inSentences)
{
    scoreName = std::move(column);
    label = std::move(heading);
    noun = std::move(inSentences);
    return *this;
}

Metric& Metric::inJsonAs(std::string_view key)
{
    if (!jsonPath.empty())
        jsonPath.replace(jsonPath.rfind('/') + 1, std::string::npos, key);
    return *this;
}

Metric& Metric::notInJson()
{
    jsonPath.clear();
    return *this;
}

Metric& Metric::estimated()
{
    source = Source::Estimated;
    return *this;
}

Metric& Metric::servedBy(std::string level)
{
    servingLevel = std::move(level);
    return *this;
}

bool Metric::isTime() const
{
    return unit == Unit::Cycles || unit == Unit::Seconds || unit == Unit::Milliseconds;
}

bool Metric::prefersHigh() const
{
    return unit == Unit::Gflops || unit == Unit::Share || unit == Unit::Ratio;
}

const Metric* findMetric(const Metrics& metrics, std::string_view name)
{
    const auto found = std::ranges::find(metrics, name, &Metric::name);
    return found == metrics.end() ? nullptr : &*found;
}

Metrics scoresOf(const Metrics& metrics)
{
    constexpr double kMillisecondsPerSecond = 1000;
    Metrics scores;
    for (const Metric& metric : metrics) {
        if (metric.scoreName.empty())
            continue;
        Metric& score = scores.emplace_back(metric);
        score.name = metric.scoreName;
        if (score.unit == Metric::Unit::Seconds) {
            score.unit = Metric::Unit::Milliseconds;
            score.value *= kMillisecondsPerSecond;
            if (score.spread) {
                score.spread->first *= kMillisecondsPerSecond;
                score.spread->second *= kMillisecondsPerSecond;
            }
        }
    }
    return scores;
}

MetricScope MetricScope::under(const std::string& name, const std::string& jsonPath) const
{
    MetricScope part = *this;
    part.m_prefix += name + ".";
    if (!m_jsonPrefix.empty())
        part.m_jsonPrefix += jsonPath + "/";
    return part;
}

MetricScope MetricScope::notInJson() const
{
    MetricScope same = *this;
    same.m_jsonPrefix.clear();
    return same;
}

Metric& MetricScope::entry(std::string_view name, Metric::Unit unit) const
{
    std::string whole = m_prefix + std::string(name);
    const auto found = std::ranges::find(*m_metrics, whole, &Metric::name);
    if (found != m_metrics->end())
        return *found;
    return m_metrics->emplace_back(
        Metric{.name = std::move(whole),
               .source = m_source,
               .unit = unit,
               .jsonPath = m_jsonPrefix.empty() ? "" : m_jsonPrefix + std::string(name)});
}

} // namespace tilescope::inline model
