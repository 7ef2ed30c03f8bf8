#pragma once

#include "core/experiment/outcome/prediction.h"
#include "core/model/measured/ceilings.h"

// The roofline model (Williams, Waterman and Patterson, CACM 2009): a kernel runs no faster than
// the peak arithmetic rate, nor than a level's bandwidth times the kernel's operations per byte
// from that level.

namespace tilescope::inline experiment::inline outcome {

/// A run, with the traffic that places it on the roofline.
struct RooflineRun {
    Trial trial;
    Prediction prediction;
};

/// The bound that one level's bandwidth puts on a run.
struct Roof {
    std::string level;
    double operationsPerByte = 0;
    double gflops = 0; ///< If arithmetic were free.
};

[[nodiscard]] double peakOf(const Ceilings& ceilings, bool usesDoubles);

/// The roofs of the levels that the run has traffic with, innermost first.
[[nodiscard]] std::vector<Roof> roofsOver(const Prediction& prediction, const Ceilings& ceilings);

/// The level with the lowest roof. A roof that the run exceeds cannot be its limit: the data came
/// from a level further in than the model predicted.
[[nodiscard]] std::string tightestLevel(const RooflineRun& run, const Ceilings& ceilings);

/// What limits the run, as a heading: "L2 allows 40 GFLOP/s, and the kernel reaches 62% of that".
[[nodiscard]] Message limitOf(const RooflineRun& run, const Ceilings& ceilings,
                              const std::string& level);

/// Each run is a point, at its operations per byte from `level`. The heading is about `subject`,
/// which is one of them, or null.
[[nodiscard]] Figure rooflineFigure(const Ceilings& ceilings, std::span<const RooflineRun> runs,
                                    const RooflineRun* subject, const std::string& level);

/// The pointer chase: a load's latency against the memory that it ranges over.
[[nodiscard]] Figure latencyFigure(const Ceilings& ceilings);

} // namespace tilescope::inline experiment::inline outcome
