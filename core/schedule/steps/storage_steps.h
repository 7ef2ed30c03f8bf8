#pragma once

#include "core/schedule/step.h"

// The steps that decide where data lives and which hardware runs a loop. docs/storage.md has their
// syntax. After each, every read sees the same write as before, or the step reports a violation.

namespace tilescope::inline schedule::inline steps {

/// `bind i thread.x`: marks the loop.
Result<Applied> bindStep(const StepContext& context);

/// `drop_barrier 2`: derives the barriers now, takes one out, and lets no more be added.
Result<Applied> dropBarrierStep(const StepContext& context);

/// `stage A B at ko in shared`: see `makeBuffer`. On an accelerator it only marks the loop.
Result<Applied> stageStep(const StepContext& context);

/// `layout A 1 0`, `pad A 1` and `place A 0x1100` change addresses, and no subscript.
/// `place W in constant` and `place A in texture` change how a GPU reads them.
Result<Applied> layoutStep(const StepContext& context);
Result<Applied> padStep(const StepContext& context);
Result<Applied> placeStep(const StepContext& context);

/// `panel B_tile 1 by 64`:   B_tile[k][j]   =>   B_tile[j / 64][k][j % 64]
Result<Applied> panelStep(const StepContext& context);

/// `fold t 3`:   t[y][x]   =>   t[y % 3][x]
Result<Applied> foldStep(const StepContext& context);
/// The transformation of `foldStep`, once its arguments are parsed.
[[nodiscard]] std::optional<LegalityViolation> fold(Nest& nest, ArrayId array, int dimension,
                                                    std::int64_t rows, Prover* prover);

/// `compute_at t yo`: each tile computes all that it reads, so the halos are computed twice.
///
///   for y: t[y] = f(y)                 for yo
///   for yo                       =>      for y in 8*yo..8*yo + 10: t_tile[y - 8*yo] = f(y)
///     for yi: g(t[y], t[y + 2])          for yi: g(t_tile[yi], t_tile[yi + 2])
Result<Applied> computeAtStep(const StepContext& context);

/// `slide t along y`: each iteration computes only the new rows, into a ring buffer.
///
///   for y: t[y] = f(y)                 for y
///   for y: g(t[y], t[y + 2])     =>      for new rows r: t_window[r % 3] = f(r)
///                                        g(t_window[y % 3], t_window[(y + 2) % 3])
Result<Applied> slideStep(const StepContext& context);

/// `prefetch A at i ahead 8`: each iteration first touches the lines that a later one will use.
Result<Applied> prefetchStep(const StepContext& context);

/// `double_buffer A`: each iteration fills one half of the buffer for the next, and uses the other.
///
///   for ko                       fill half 0 for ko = 0
///     fill for ko        =>      for ko
///     use it                       fill half (ko + 1) % 2 for ko + 1
///                                  use half ko % 2
///
/// Shared memory is filled by way of registers: the loads come before the work, the stores after.
Result<Applied> doubleBufferStep(const StepContext& context);

/// `pipeline A by 3`: like `double_buffer`, with a ring of 3 tiles in shared memory. Each iteration
/// starts the copies for the one after the next, and the hardware finishes them asynchronously.
Result<Applied> pipelineStep(const StepContext& context);

/// `atomic S1`: marks updates as indivisible, so that they do not race with each other.
Result<Applied> atomicStep(const StepContext& context);

/// `partial s over io`: gives each iteration a sum of its own, so that they can run in parallel.
///
///   for io                       for p: s_partial[p] = 0
///     for ii: s += a[i]    =>    for io: for ii: s_partial[io] += a[i]
///                                for p: s += s_partial[p]
Result<Applied> partialStep(const StepContext& context);

/// Fails if two arrays have bytes in common, as they may after `place` and a step that makes one
/// larger.
[[nodiscard]] Result<void> checkOverlaps(const Nest& nest);

} // namespace tilescope::inline schedule::inline steps
