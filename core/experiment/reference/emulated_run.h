#pragma once

#include "core/experiment/reference/reference.h"

namespace tilescope::inline experiment::inline reference {

struct EmulationLimits {
    /// For each of the two programs. It also limits the elements of their arrays, to a tenth.
    std::int64_t statements = 1'000'000'000;
    /// For all the work, since loops that depend on data cannot be counted in advance.
    double seconds = RunOptions().timeLimitSeconds;
};

/// Runs the study and its reference in the interpreter, and gives the checksums and the verdict of
/// a real run, by the same rules. It needs no compiler and no GPU, and measures no time. A kernel
/// with a fault, such as a race, is refused. The result is kept in the study's cache.
[[nodiscard]] Result<Measurement> emulatedRun(const Study& study, const Reference& expected,
                                              const EmulationLimits& limits = {},
                                              const Progress& progress = {});

} // namespace tilescope::inline experiment::inline reference
