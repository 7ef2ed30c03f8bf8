#pragma once

#include "app/widgets/highlighter.h"
#include "core/experiment/study.h"

namespace tilescope::inline editor {

/// The names in the program through which only one array is ever accessed, such as a kernel's or a
/// helper's parameters.
[[nodiscard]] PointerTargets pointerTargetsOf(const Study& study);

} // namespace tilescope::inline editor
