#pragma once

#include "core/model/gpu/model.h"
#include "core/model/playback.h"

namespace tilescope::inline model::inline gpu {

/// How many steps a playback emulates, if accesses or branches depend on data.
constexpr std::int64_t kPlaybackSteps = kQuickSteps;

/// One count of the requests, such as their sectors, for each array over time.
[[nodiscard]] Result<Timeline> timelineOf(const WarpModel& model, std::int64_t WarpTally::* amount,
                                          std::int64_t mostStretches,
                                          const Progress& progress = {});

} // namespace tilescope::inline model::inline gpu
