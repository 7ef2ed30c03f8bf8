#pragma once

#include "app/pages/cpu/cores_layout.h"
#include "core/machine/machine.h"

#include <QString>

namespace tilescope::inline pages::inline cpu {

/// The core's loop values, or why it is not running.
[[nodiscard]] QString coreActivityText(const CoresFrame::Core& core);

/// The core's misses so far in the first level.
[[nodiscard]] QString coreMissesText(const CoresFrame::Core& core, const Cpu& cpu);

/// Describes the core, or the core's own cache, at a point. Empty if there is none.
[[nodiscard]] QString coresToolTip(const QPointF& point, const CoresLayout& layout,
                                   const CacheFrame& frame, const Nest& nest, const Cpu& cpu);

} // namespace tilescope::inline pages::inline cpu
