#pragma once

#include "core/figures/catalogue.h"
#include "core/model/cpu/counts.h"

namespace tilescope::inline figures {

/// The counts of `nest` on the study's CPU, with misses over time, shared through the memo. An
/// exact count is used even for an estimate, once there is one. Causes are found in short runs,
/// and in long ones only for `needsCauses`.
[[nodiscard]] Result<CacheCounts> cacheCountsFor(const Nest& nest, const FigureRequest& request,
                                                 bool needsCauses = false);

} // namespace tilescope::inline figures
