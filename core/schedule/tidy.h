#pragma once

#include "core/nest/nest.h"

namespace tilescope {

/// Simplifies bounds and subscripts, and drops the parts of a step's guards that always hold.
/// The same instances run, in the same order.
///
///   for io in 0..4                       for io in 0..4
///     for ii in 0..min(4, 16 - 4*io)  =>   for ii in 0..4
void tidy(Nest& nest);

} // namespace tilescope
