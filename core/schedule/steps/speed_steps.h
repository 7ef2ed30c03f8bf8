#pragma once

#include "core/schedule/step.h"

// The steps that close the last gap in speed to a tuned library. docs/speed.md has their syntax.

namespace tilescope::inline schedule::inline steps {

/// `round_up ii`: a short last tile runs at full length, on buffers that are padded with zeros.
/// What the extra iterations compute is either never used, or zero.
///
///   for ii in 0..n: A_tile[ii] = ...        if (n < 6) for a in 0..6: A_tile[a] = 0
///   for ii in 0..n: use A_tile[ii]    =>    for ii in 0..n: A_tile[ii] = ...
///                                           for ii in 0..6: use A_tile[ii]
Result<Applied> roundUpStep(const StepContext& context);

/// `widen A`: each thread copies 16 adjacent bytes to or from a buffer with one instruction.
///
///   for x in threads                    for x in threads
///     for r in 0..4:             =>       vector for v in 0..4:
///       copy element 256*r + x              copy element 4*x + v
Result<Applied> widenStep(const StepContext& context);

/// `tensorize ji ki` on a CPU, `tensorize ii ji ki` on a GPU: gives the loops one of the shapes of
/// core/analysis/tensor.h, and marks them.
Result<Applied> tensorizeStep(const StepContext& context);

/// Whether each loop that is marked for an instruction still has its shape.
[[nodiscard]] Result<void> checkTensorLoops(const Nest& nest);

} // namespace tilescope::inline schedule::inline steps
