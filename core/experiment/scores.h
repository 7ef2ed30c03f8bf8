#pragma once

#include "core/experiment/study.h"

namespace tilescope::inline experiment {

/// The scores that the model of the study's machine predicts: its traffic first, then its time.
[[nodiscard]] Result<Metrics> predictedScores(const Study& study, Effort effort,
                                              const Progress& progress = {});

/// Throughput first, or time if the program does no arithmetic; each with its spread.
[[nodiscard]] Metrics measuredScores(const Measurement& measurement);

/// The label, with "(unverified)" or "(wrong result)" after it if the run was so.
[[nodiscard]] Message withVerdict(const Message& label, Measurement::Verdict verdict);

/// Appends a bar with the score and its spread to the figure's only series.
void addBar(Figure& figure, std::size_t place, const Metric& score);

} // namespace tilescope::inline experiment
