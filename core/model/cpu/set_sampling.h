#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// What came of simulating only some of the sets.
struct SetSample {
    enum class Outcome {
        Trusted,
        Uneven,  ///< The sets are too unlike each other for these to stand for all.
        Stopped, ///< It would take too long, or was cancelled.
    };

    Outcome outcome = Outcome::Stopped;
    CacheCounts counts; ///< Only if it is trusted.
};

/// The largest sparseness that the CPU allows, or 0 if its sets cannot be simulated apart.
[[nodiscard]] int mostSparseness(const Cpu& cpu);

/// Whether a few of the outer levels' sets may overflow while all the others have room, which no
/// check of a sample can show. With rows of a round length, each set gets its own few columns, and
/// in a triangle these differ in height.
[[nodiscard]] bool mayFavourFewSets(const Plan& plan, const Cpu& cpu);

struct SetSampling {
    int sparseness = 4;        ///< A power of two, from 4 to `mostSparseness`.
    std::int64_t accesses = 0; ///< About how many the run makes.
    int buckets = 0;
    /// It stops once it is clear that it would take longer, in about nanoseconds.
    double mostEffort = 0;
};

/// Simulates the whole run on one in every `sparseness` sets of each level, and scales the counts
/// up. A line in those sets meets only other such lines at every level, so their counts are exact.
[[nodiscard]] SetSample sampleSets(const Nest& nest, const Plan& plan, const Cpu& cpu,
                                   const SetSampling& sampling, const Progress& progress);

} // namespace tilescope::inline model::inline cpu
