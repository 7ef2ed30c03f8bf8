#pragma once

#include "core/model/playback.h"
#include "core/model/warp/model.h"

namespace tilescope {

/// Plays a nest warp by warp; its frames are `WarpFrame`s. A position is one instruction of one
/// warp. Stepping passes over those at which no lane is active.
[[nodiscard]] Result<std::unique_ptr<Playback>> makeWarpPlayback(std::shared_ptr<const Nest> nest,
                                                                 const Gpu& gpu,
                                                                 const Inputs& inputs,
                                                                 const Progress& progress = {});

} // namespace tilescope
