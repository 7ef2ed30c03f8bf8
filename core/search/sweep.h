#pragma once

#include "core/experiment/scores.h"

namespace tilescope::inline search {

struct SweepAxis {
    std::string parameter;
    std::vector<std::int64_t> values; ///< Ascending.

    bool operator==(const SweepAxis&) const = default;
};

/// Reads "T" (values that suit the study), "T=2,4,8", "T=1..16", "T=8..64+8" or "T=4..256x2".
[[nodiscard]] Result<SweepAxis> parseSweepAxis(std::string_view text, const Study& study);

/// As `parseSweepAxis` reads them.
[[nodiscard]] std::string valuesText(const SweepAxis& axis);

/// The names of a study's parameters, those of the schedule first.
[[nodiscard]] std::vector<std::string> parametersToSweep(const Study& study);

/// The study as an experiment of one scale, without the steps that it skipped.
[[nodiscard]] Experiment experimentAsShown(const Study& study);

/// For a tile size, every value up to a small problem's size, and else powers of two and the
/// values half-way. For a problem size, some around the present one, which is always among them.
[[nodiscard]] SweepAxis usualAxis(const Study& study, const std::string& parameter);

struct SweepPoint {
    Parameters values; ///< One for each axis.
    Metrics scores;
    std::optional<Diagnostic> problem; ///< Why it has none: a refused step, say.

    /// Null if it has no score of this name.
    [[nodiscard]] const Metric* score(std::string_view name) const
    {
        return findMetric(scores, name);
    }
    /// Empty unless it was run, and its result is unverified.
    [[nodiscard]] Message whyUnverified() const;
};

struct Sweep {
    std::vector<SweepAxis> axes;    ///< One or two.
    std::vector<SweepPoint> points; ///< Those done so far. The last axis changes fastest.

    [[nodiscard]] std::size_t size() const;
    /// One for each score that some point has. If any point's is an estimate, it says so.
    [[nodiscard]] Metrics columns() const;
    /// The score to show unless told: the first or, of several levels' misses, the one that the
    /// sweep changes by the largest factor. Empty if there is none.
    [[nodiscard]] std::string tellingScore() const;
    /// The first point with the best such score, or null.
    [[nodiscard]] const SweepPoint* best(std::string_view score) const;
};

using Cost = std::function<Result<Metrics>(const Study&, const Progress&)>;

struct SweepOptions {
    Scale scale = Scale::Watched;
    bool proves = true;
    std::function<void(const SweepPoint&)> onPoint; ///< Hears of each point as it is done.
    std::shared_ptr<ResultCache> results;           ///< For all points to share. It may be null.
};

constexpr std::size_t kMostSweepPoints = 4096;

/// Schedules the experiment afresh at each point and asks for its cost. A point at which a step is
/// refused keeps the reason, and the sweep goes on. It stops if the computer lacks something.
[[nodiscard]] Result<Sweep> runSweep(const Experiment& experiment,
                                     const std::vector<SweepAxis>& axes, const Cost& cost,
                                     const SweepOptions& options = {},
                                     const Progress& progress = {});

/// Whether nothing else can run after this failure either: the user has given up, or the computer
/// lacks something.
[[nodiscard]] bool endsAll(const Diagnostic& failure);

/// Takes a wrong result for a failure.
[[nodiscard]] Result<Measurement> unlessWrong(const Measurement& measurement);

/// The model's scores and, after them, its metric called `extra` if it has one.
[[nodiscard]] Cost predictedCost(Effort effort, const std::string& extra = {});
/// A real run's scores. A wrong result has none.
[[nodiscard]] Cost measuredCost(Measure measure);
/// The scores of one, and then those of the other.
[[nodiscard]] Cost bothCosts(Cost first, Cost second);

/// A row for each point, with all of its scores and their sources.
[[nodiscard]] std::string csvOf(const Sweep& sweep);

/// A curve for one axis, and a heat map for two. `study` gives the point to emphasise.
[[nodiscard]] Figure sweepFigure(const Sweep& sweep, std::string_view score, const Study& study);

} // namespace tilescope::inline search
