#pragma once

#include "core/machine/machine.h"
#include "core/model/accelerator/mapping.h"

namespace tilescope::inline search::inline plans {

/// The steps that turn `nest` into a mapping that the mapper found for `workloadOf(nest)`.
///
///   split k 4 k1 k0
///   reorder k1 m k0
///   bind k0 pe.y
///   stage W at k0 in RF
[[nodiscard]] std::string scheduleText(const Mapping& mapping, const Nest& nest,
                                       const Accelerator& machine);

} // namespace tilescope::inline search::inline plans
