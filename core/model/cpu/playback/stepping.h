#pragma once

#include "core/model/cpu/playback/snapshot.h"

namespace tilescope::inline model::inline cpu {

/// Finds the next place to stop in a run of `length` accesses. Each function gives the first start
/// after `position` or, going back, the last one before it; failing that, an end of the run.
struct Stepper {
    const Setting& setting;
    Replay& replay;
    std::int64_t length;
    const Progress& progress;

    [[nodiscard]] Result<std::int64_t> toStatement(std::int64_t position, bool forwards) const;
    [[nodiscard]] Result<std::int64_t> toMiss(std::int64_t position, bool forwards) const;
    [[nodiscard]] Result<std::int64_t> toIteration(const Loop& loop, std::int64_t position,
                                                   bool forwards) const;
};

} // namespace tilescope::inline model::inline cpu
