#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule {

/// The scalars declared outside the loop that each of its iterations writes before it reads them,
/// and whose last value nothing reads.
[[nodiscard]] std::vector<ArrayId> temporariesOf(const Nest& nest, LoopId loop);

/// Moves the declaration of one of the loop's temporaries into the loop, and adds a note.
///
///   float t;                       for i
///   for i                     =>     float t;
///     t = A[i]; B[i] = t * t;        t = A[i]; B[i] = t * t;
void privatize(Applied& applied, LoopId loop, ArrayId scalar);

/// Scalar or array expansion: gives a local array a first dimension for the iterations of the loop
/// that declares it, and adds a note. The caller moves the declaration out of the loop.
///
///   for j                          float sum[N];
///     float sum;              =>   for j
///     sum = 0;                       sum[j] = 0;
[[nodiscard]] Result<void> expand(Applied& applied, Loop& loop, ArrayId array);

} // namespace tilescope::inline schedule
