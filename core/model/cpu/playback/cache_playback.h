#pragma once

#include "core/base/inputs.h"
#include "core/machine/machine.h"
#include "core/model/playback.h"
#include "core/model/result_cache.h"

namespace tilescope::inline model::inline cpu {

/// The accesses of a nest on one core of a CPU, as `CacheFrame`s. It steps by access, statement,
/// miss, or an iteration of any loop. Its timeline takes its counts from `results`.
[[nodiscard]] Result<std::unique_ptr<Playback>>
makeCachePlayback(std::shared_ptr<const Nest> nest, const Cpu& cpu, const Inputs& inputs,
                  const Progress& progress = {},
                  std::shared_ptr<ResultCache> results = std::make_shared<ResultCache>());

} // namespace tilescope::inline model::inline cpu
