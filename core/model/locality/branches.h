#pragma once

#include "core/model/locality/profile.h"

namespace tilescope::inline model::inline locality {

/// One `if`, or the test of one loop, and how a two-bit saturating counter of its own predicts it
/// (Smith, 1981). The counter starts at "weakly taken".
struct BranchProfile {
    struct Outcome {
        bool isTaken = false;
        bool wasPredicted = false;
    };
    static constexpr std::size_t kKeptOutcomes = 48;

    std::string text; ///< "if (A[i] > 3)" or "for i".
    std::optional<LoopId> loop;
    std::int64_t runs = 0;
    std::int64_t taken = 0;
    std::int64_t predicted = 0;
    std::vector<Outcome> firstOutcomes;
};

struct BranchLocality {
    Coverage coverage = Coverage::Whole;
    std::vector<BranchProfile> branches; ///< Those that ran, in the order of the text.
};

/// Profiles each branch. Vectorised and fully unrolled loops have no branch, and nor does `?:`. In
/// a long run, it follows only the first `options.mostAccesses` statements and tests.
[[nodiscard]] Result<BranchLocality> profileBranches(const Nest& nest,
                                                     const LocalityOptions& options = {},
                                                     const Progress& progress = {});

} // namespace tilescope::inline model::inline locality
