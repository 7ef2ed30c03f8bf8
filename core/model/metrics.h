#pragma once

#include "core/base/figure.h"

namespace tilescope::inline model {

/// One named figure of a run. Lessons, sweeps, totals, the roofline and JSON all read these, so a
/// figure is defined by the one line that adds it to a `MetricScope`.
struct Metric {
    enum class Unit {
        Count,
        Misses,
        Bytes,
        Words,
        Cycles,
        Seconds,
        Milliseconds,
        Picojoules,
        Share, ///< From 0 to 1.
        Ratio,
        Gflops,
        Gigahertz,
        BytesPerCycle,
    };

    std::string name; ///< As lessons and `sweep --score` spell it: "L1.A.misses".
    Message label;    ///< With its unit: "L1 misses", "GFLOP/s". Only scores have one.
    Source source = Source::Simulated;
    double value = 0;
    Unit unit = Unit::Count;
    std::optional<std::int64_t> count; ///< The value with all its digits, if it is an integer.
    std::optional<std::pair<double, double>> spread;
    Message whyUnverified; ///< Empty unless it comes from an unverified real run.

    std::string jsonPath;     ///< "/levels/0/arrays/A/misses", or empty if JSON leaves it out.
    std::string scoreName;    ///< "L1_misses". Empty unless it is a score.
    Message noun;             ///< For sentences, if the label does not suit them: "the time".
    std::string servingLevel; ///< If it is the bytes that a level serves, as `Ceilings` names it.

    /// Makes it a score: one of the few figures that every sweep and comparison shows.
    Metric& asScore(std::string column, Message heading, Message inSentences = {});
    /// Gives it another key in its JSON object than its name.
    Metric& inJsonAs(std::string_view key);
    Metric& notInJson();
    /// Marks it as an estimate, even where the counts behind it are exact.
    Metric& estimated();
    /// Puts it on the roofline.
    Metric& servedBy(std::string level);

    /// Whether the score is a run time.
    [[nodiscard]] bool isTime() const;
    [[nodiscard]] bool prefersHigh() const;
};

using Metrics = std::vector<Metric>;

/// Null if there is none of this name.
[[nodiscard]] const Metric* findMetric(const Metrics& metrics, std::string_view name);

/// The scores among them, in order, each under its `scoreName` and with seconds in milliseconds.
[[nodiscard]] Metrics scoresOf(const Metrics& metrics);

/// Adds metrics whose names and JSON paths have a common prefix.
class MetricScope {
public:
    explicit MetricScope(Metrics& metrics, Source source = Source::Simulated)
        : m_metrics(&metrics), m_source(source)
    {
    }

    /// A name that is added twice holds the sum. The reference lasts until the next call.
    template <typename Number>
    Metric& add(std::string_view name, Number value, Metric::Unit unit = Metric::Unit::Count) const
    {
        Metric& metric = entry(name, unit);
        metric.value += static_cast<double>(value);
        if constexpr (std::is_integral_v<Number>)
            metric.count = metric.count.value_or(0) + static_cast<std::int64_t>(value);
        return metric;
    }

    /// One that has been added.
    [[nodiscard]] Metric& operator[](std::string_view name) const { return entry(name, {}); }

    /// The scope of one part, such as a level or an array: `under("L1", "levels/0")`.
    [[nodiscard]] MetricScope under(const std::string& name, const std::string& jsonPath) const;
    [[nodiscard]] MetricScope under(const std::string& name) const { return under(name, name); }
    /// The same scope, for metrics that JSON leaves out.
    [[nodiscard]] MetricScope notInJson() const;

private:
    [[nodiscard]] Metric& entry(std::string_view name, Metric::Unit unit) const;

    Metrics* m_metrics;
    Source m_source;
    std::string m_prefix;
    std::string m_jsonPrefix = "/"; ///< Empty if JSON leaves the scope out.
};

} // namespace tilescope::inline model
