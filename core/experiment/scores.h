#pragma once

#include "core/experiment/study.h"

namespace tilescope::inline experiment {

enum class Effort {
    Estimate, ///< Quick at any size. A short run is counted exactly all the same.
    Exact,
};

/// One number by which variants of an experiment are compared.
struct Score {
    std::string name; ///< For JSON and `--score`: "L1_misses", "gflops".
    Message label;    ///< With its unit: "L1 misses", "GFLOP/s".
    Source source = Source::Simulated;
    double value = 0;
    std::optional<std::pair<double, double>> spread;
    bool prefersHigh = false;
    Message whyUnverified; ///< Empty unless it is of a real run whose result is unverified.
};

using Scores = std::vector<Score>;

/// What the model of the study's machine predicts: its traffic first, then its time.
[[nodiscard]] Result<Scores> predictedScores(const Study& study, Effort effort,
                                             const Progress& progress = {});

/// Throughput first, or time if the program does no arithmetic; each with its spread.
[[nodiscard]] Scores measuredScores(const Measurement& measurement);

/// The label, with "(unverified)" or "(wrong result)" after it if the run was so.
[[nodiscard]] Message withVerdict(const Message& label, Measurement::Verdict verdict);

/// Appends a bar with the score and its spread to the figure's only series.
void addBar(Figure& figure, std::size_t place, const Score& score);

} // namespace tilescope::inline experiment
