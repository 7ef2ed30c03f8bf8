#pragma once

#include "core/experiment/study.h"

namespace tilescope::inline exporting {

/// "Tiled matrix multiply on toy-cache, N = 16, T = 4".
[[nodiscard]] Message headingOf(const Study& study);

} // namespace tilescope::inline exporting
