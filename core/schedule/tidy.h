#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline schedule {

/// Simplifies bounds and subscripts, and drops the parts of a step's guards that always hold.
/// The same instances run, in the same order.
///
///   for io in 0..4                       for io in 0..4
///     for ii in 0..min(4, 16 - 4*io)  =>   for ii in 0..4
void tidy(Nest& nest);

} // namespace tilescope::inline schedule
