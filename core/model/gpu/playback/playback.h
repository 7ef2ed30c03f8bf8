#pragma once

#include "core/model/gpu/model.h"
#include "core/model/playback.h"

namespace tilescope::inline model::inline gpu {

/// How many statements a playback interprets, if accesses or branches depend on data.
constexpr std::int64_t kPlaybackSteps = 1'000'000;

/// One count of the requests, such as their sectors, for each array over time.
[[nodiscard]] Result<Timeline> timelineOf(const WarpModel& model, std::int64_t WarpTally::* amount,
                                          std::int64_t mostStretches,
                                          const Progress& progress = {});

/// A playback of a nest warp by warp; its frames are `WarpFrame`s. A position is one instruction of
/// one warp. Stepping skips the positions at which no lane is active.
[[nodiscard]] Result<std::unique_ptr<Playback>> makeWarpPlayback(std::shared_ptr<const Nest> nest,
                                                                 const Gpu& gpu,
                                                                 const Inputs& inputs,
                                                                 const Progress& progress = {});

} // namespace tilescope::inline model::inline gpu
