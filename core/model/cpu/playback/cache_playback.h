#pragma once

#include "core/base/inputs.h"
#include "core/machine/machine.h"
#include "core/model/playback.h"

namespace tilescope::inline model::inline cpu {

/// The accesses of a nest on one core of a CPU, as `CacheFrame`s. It steps by access, statement,
/// miss, or an iteration of any loop.
[[nodiscard]] Result<std::unique_ptr<Playback>> makeCachePlayback(std::shared_ptr<const Nest> nest,
                                                                  const Cpu& cpu,
                                                                  const Inputs& inputs,
                                                                  const Progress& progress = {});

} // namespace tilescope::inline model::inline cpu
