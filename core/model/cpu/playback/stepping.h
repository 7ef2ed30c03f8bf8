#pragma once

#include "core/model/cpu/playback/snapshot.h"

namespace tilescope::inline model::inline cpu {

/// Finds where a step of the playback ends, in a run of `length` accesses. Each function returns
/// the start of the first unit after `position` or, going back, of the last one before it. If there
/// is none, it returns that end of the run.
struct Stepper {
    const PlaybackContext& context;
    CacheHistory& history;
    std::int64_t length;
    const Progress& progress;

    [[nodiscard]] Result<std::int64_t> toStatement(std::int64_t position, bool forwards) const;
    [[nodiscard]] Result<std::int64_t> toMiss(std::int64_t position, bool forwards) const;
    [[nodiscard]] Result<std::int64_t> toIteration(const Loop& loop, std::int64_t position,
                                                   bool forwards) const;
};

} // namespace tilescope::inline model::inline cpu
