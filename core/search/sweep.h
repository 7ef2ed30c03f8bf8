#pragma once

#include "core/experiment/scores.h"

namespace tilescope::inline search {

struct SweepAxis {
    std::string parameter;            ///< A parameter's name, or a machine's key such as "L1.ways".
    std::vector<std::int64_t> values; ///< Ascending.
    /// A machine key's values, unless all are whole numbers. `values` then holds their positions.
    std::vector<std::string> words;

    [[nodiscard]] std::string textOf(std::int64_t value) const
    {
        return words.empty() ? std::to_string(value) : words[value];
    }
    bool operator==(const SweepAxis&) const = default;
};

/// Reads "T" (values that suit the study), "T=2,4,8", "T=1..16", "T=8..64+8" or "T=4..256x2".
/// A machine's key also takes sizes and words: "L1.size=1k..64kx2", "L1.replace=lru,plru".
[[nodiscard]] Result<SweepAxis> parseSweepAxis(std::string_view text, const Study& study);

/// The axis's values as text that `parseSweepAxis` can read.
[[nodiscard]] std::string valuesText(const SweepAxis& axis);

/// The names of a study's parameters, those of the schedule first.
[[nodiscard]] std::vector<std::string> parametersToSweep(const Study& study);

/// The study as an experiment with a single scale, without the steps that were skipped.
[[nodiscard]] Experiment experimentAsShown(const Study& study);

/// The default values to sweep. A tile size gets every value up to the problem's size if that is
/// small, and otherwise powers of two and the values half-way between them. A problem size gets
/// values around its current one, which is always included.
[[nodiscard]] SweepAxis defaultAxis(const Study& study, const std::string& parameter);

struct SweepPoint {
    Parameters values; ///< One for each axis.
    Metrics scores;
    std::optional<Diagnostic> problem; ///< Why it has no scores, such as a refused step.

    /// Null if it has no score of this name.
    [[nodiscard]] const Metric* score(std::string_view name) const
    {
        return findMetric(scores, name);
    }
    /// Empty unless the point was run and its result is unverified.
    [[nodiscard]] Message whyUnverified() const;
};

struct Sweep {
    std::vector<SweepAxis> axes;    ///< One or two.
    std::vector<SweepPoint> points; ///< Those done so far. The last axis changes fastest.

    [[nodiscard]] std::size_t size() const;
    /// "T = 4, L1.replace = lru", for values on any of its axes.
    [[nodiscard]] std::string textOf(const Parameters& values) const;
    /// One entry for each score that any point has. It is marked as an estimate if any point's is.
    [[nodiscard]] Metrics columns() const;
    /// The name of the score to show by default: the first one or, if there are miss counts for
    /// several levels, the one that varies by the largest factor. Empty if there are no scores.
    [[nodiscard]] std::string defaultScore() const;
    /// The first point with the best value of this score, or null.
    [[nodiscard]] const SweepPoint* best(std::string_view score) const;
};

using Cost = std::function<Result<Metrics>(const Study&, const Progress&)>;

struct SweepOptions {
    Scale scale = Scale::Watched;
    bool proves = true;
    std::function<void(const SweepPoint&)> onPoint; ///< Called as each point is finished.
    std::shared_ptr<ResultCache> results;           ///< For all points to share. It may be null.
};

constexpr std::size_t kMostSweepPoints = 4096;

/// Schedules the experiment afresh at each point and asks for its cost. A point at which a step is
/// refused keeps the reason, and the sweep goes on. It stops if the computer lacks something.
[[nodiscard]] Result<Sweep> runSweep(const Experiment& experiment,
                                     const std::vector<SweepAxis>& axes, const Cost& cost,
                                     const SweepOptions& options = {},
                                     const Progress& progress = {});

/// Whether this failure also rules out any further run: the user has cancelled, or the computer
/// lacks something.
[[nodiscard]] bool isFatalFailure(const Diagnostic& failure);

/// Turns a measurement with a wrong result into a failure.
[[nodiscard]] Result<Measurement> failIfWrong(const Measurement& measurement);

/// The model's scores and, after them, its metric called `extra` if it has one.
[[nodiscard]] Cost predictedCost(Effort effort, const std::string& extra = {});
/// A cost function that gives the scores of a real run. It fails if the result is wrong.
[[nodiscard]] Cost measuredCost(Measure measure);
/// A cost function that gives the scores of `first`, followed by those of `second`.
[[nodiscard]] Cost bothCosts(Cost first, Cost second);

/// A row for each point, with all of its scores and their sources.
[[nodiscard]] std::string csvOf(const Sweep& sweep);

/// A curve for one axis, and a heat map for two. `study` gives the point to emphasise.
[[nodiscard]] Figure sweepFigure(const Sweep& sweep, std::string_view score, const Study& study);

} // namespace tilescope::inline search
