#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline steps {

// The steps that rearrange and annotate loops. Each reads its arguments and is a `StepKind::apply`.

/// Cuts one loop into tiles. The last tile may be short.
///
///   for i in 0..10   =>   for io in 0..3
///                           for ii in 0..min(4, 10 - 4*io)
[[nodiscard]] Result<Applied> splitStep(const StepContext& context);

/// Splits each loop, then moves the loops over tiles outside the loops within a tile.
///
///   for i  for j   =>   for io  for jo  for ii  for ji
[[nodiscard]] Result<Applied> tileStep(const StepContext& context);

/// Permutes the named loops among the positions that they occupy, distributing where needed.
///
///   for j { S1; for k S2; }   =>   for j S1;  for k for j S2;
[[nodiscard]] Result<Applied> reorderStep(const StepContext& context);

/// Splits a loop, moves the inner half to the innermost position, and unrolls it.
///
///   for i  for j   =>   for io  for j  unrolled for ii
[[nodiscard]] Result<Applied> unrollAndJamStep(const StepContext& context);

/// Fuses two adjacent loops, over the union of their ranges.
///
///   for i in 0..8 S1;  for i in 2..8 S2;   =>   for i in 0..8 { S1; if (i >= 2) S2; }
[[nodiscard]] Result<Applied> fuseStep(const StepContext& context);

///   for i { S1; S2; }   =>   for i S1;  for i S2;
[[nodiscard]] Result<Applied> fissionStep(const StepContext& context);

///   for i in 0..2  for j in 0..3  S(i, j)   =>   for ij in 0..6  S(ij / 3, ij % 3)
[[nodiscard]] Result<Applied> collapseStep(const StepContext& context);

///   for i in 0..8  S(i)   =>   for i in 2..10  S(i - 2)
[[nodiscard]] Result<Applied> shiftStep(const StepContext& context);

///   for i  for j in 0..8  S(j)   =>   for i  for j in i..i + 8  S(j - i)
[[nodiscard]] Result<Applied> skewStep(const StepContext& context);

/// A loop that counts up is mirrored, and one that counts down counts up instead.
///
///   for i in 0..8  S(i)   =>   for i in 0..8  S(7 - i)
[[nodiscard]] Result<Applied> reverseStep(const StepContext& context);

/// Marks the loop for unrolling, by a factor or fully. The code generators repeat its body.
[[nodiscard]] Result<Applied> unrollStep(const StepContext& context);

/// Marks the loop: its iterations run in SIMD lanes.
[[nodiscard]] Result<Applied> vectorizeStep(const StepContext& context);

/// Marks the loop: its iterations are shared among a CPU's threads.
[[nodiscard]] Result<Applied> parallelStep(const StepContext& context);

/// See `privatize` in scalars.h.
[[nodiscard]] Result<Applied> privatizeStep(const StepContext& context);

} // namespace tilescope::inline schedule::inline steps
