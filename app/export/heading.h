#pragma once

#include "core/experiment/study.h"

namespace tilescope::inline exporting {

/// The experiment's title in the current language. Empty if it has none, or is still "Untitled".
[[nodiscard]] std::string titleTextOf(const Experiment& experiment);

/// "Tiled matrix multiply on toy-cache, N = 16, T = 4".
[[nodiscard]] Message headingOf(const Study& study);

} // namespace tilescope::inline exporting
