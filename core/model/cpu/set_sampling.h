#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// The result of simulating only some of the sets.
struct SetSample {
    enum class Outcome {
        Trusted,
        Uneven,  ///< The sets differ too much for the sample to represent them.
        Stopped, ///< It would take too long, or was cancelled.
    };

    Outcome outcome = Outcome::Stopped;
    CacheCounts counts; ///< Only if it is trusted.
};

/// The largest sampling period that the CPU allows, or 0 if its sets cannot be simulated
/// independently.
[[nodiscard]] int largestSamplingPeriod(const Cpu& cpu);

/// Whether a few sets of the outer levels may overflow while all the others do not, which no check
/// on a sample can detect. When rows have a round length, each set holds its own few columns, and
/// in a triangle those columns differ in height.
[[nodiscard]] bool mayLoadSetsUnevenly(const Plan& plan, const Cpu& cpu);

struct SetSampling {
    int samplingPeriod = 4;    ///< A power of two, from 4 to `largestSamplingPeriod`.
    std::int64_t accesses = 0; ///< The approximate number in the run.
    int buckets = 0;
    /// Sampling stops once it clearly needs more than this, in units of about a nanosecond.
    double mostEffort = 0;
};

/// Simulates the whole run on one in every `samplingPeriod` sets of each level, and scales the
/// counts up. At every level, a line in those sets conflicts only with other such lines, so the
/// counts of the sampled sets are exact.
[[nodiscard]] SetSample sampleSets(const Plan& plan, const Cpu& cpu, const SetSampling& sampling,
                                   const Progress& progress);

} // namespace tilescope::inline model::inline cpu
