#pragma once

#include "core/analysis/address_trace.h"
#include "core/base/inputs.h"
#include "core/base/progress.h"
#include "core/model/locality/line_use.h"
#include "core/model/locality/reuse.h"

#include <map>

namespace tilescope::inline model::inline locality {

/// How much of a run a result is based on.
enum class Coverage {
    Whole,
    Sampled, ///< Intervals from all over the run.
    Start,   ///< Only its beginning, since data decides the rest.
};

struct LocalityOptions {
    Inputs inputs;
    std::int64_t mostAccesses = 4'000'000; ///< A longer run is sampled.
    /// If the nest names an address trace's regions, the trace. It is followed from its start.
    std::shared_ptr<const RecordedAccesses> trace;
};

/// One access, for a plot of address against time.
struct TimedAddress {
    std::int64_t position = 0;
    std::int64_t address = 0;
};

/// The locality of one array reference of the text.
struct ReferenceProfile {
    struct Stride {
        std::int64_t bytes = 0;
        double share = 0; ///< Of all steps.

        /// The inner of two short loops makes only about half of the steps.
        [[nodiscard]] bool isSteady() const { return share >= 0.4; }
    };

    std::int64_t accesses = 0; ///< Only the accesses that were sampled.
    /// The accesses in each bucket of `LocalityProfile::capacities`. Empty unless the run was
    /// followed from its start.
    std::vector<std::int64_t> reuses;
    FetchedLines lineUse;
    /// How often each stride, in bytes, occurs between successive addresses. After a thousand
    /// different strides, new ones count only in `steps`.
    std::map<std::int64_t, std::int64_t> strides;
    std::int64_t steps = 0;
    std::vector<TimedAddress> firstAccesses; ///< Up to `kPlottedAccesses`.

    /// The reference must have made at least one step.
    [[nodiscard]] Stride commonestStride() const;
};

/// Temporal, spatial and equidistant locality, in lines of a CPU's first level, as one core sees
/// it.
struct LocalityProfile {
    static constexpr std::int64_t kPlottedAccesses = 1024;

    Coverage coverage = Coverage::Whole;
    std::int64_t accesses = 0;
    std::vector<std::int64_t> capacities;               ///< As `reuseCapacities` gives them.
    std::map<ReferenceId, ReferenceProfile> references; ///< Only those that reach memory.
};

[[nodiscard]] Result<LocalityProfile> profileLocality(const Nest& nest, const Cpu& cpu,
                                                      const LocalityOptions& options = {},
                                                      const Progress& progress = {});

} // namespace tilescope::inline model::inline locality
