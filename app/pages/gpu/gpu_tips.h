#pragma once

#include "app/pages/gpu/gpu_layout.h"

namespace tilescope::inline pages::inline gpu {

/// The array under a point, or null.
[[nodiscard]] const ArraySpot* spotAt(const QPointF& point, const GpuLayout& layout);

/// Says what the element, sector, lane or bank under a point is. Empty if there is none.
[[nodiscard]] Message tipAt(const QPointF& point, const WarpFrame& frame, const Nest& nest,
                            const GpuLayout& layout);

} // namespace tilescope::inline pages::inline gpu
