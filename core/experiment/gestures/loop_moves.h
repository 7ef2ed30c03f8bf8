#pragma once

#include "core/experiment/gestures/gesture.h"

// What dragging a loop of the scheduled nest to the place of another writes.

namespace tilescope::inline experiment::inline gestures {

/// Whether steps can name the loop: it is counted, and not in a kernel written in CUDA.
[[nodiscard]] bool canMoveLoop(const Study& study, LoopId loop);

/// The counted loop directly around `loop`, or the first one inside it.
[[nodiscard]] std::optional<LoopId> neighbourOf(const Nest& nest, LoopId loop, bool isOutwards);

/// Moves `loop` to the place of `target`, and the loops between them by one place. It is refused
/// unless one of the two lies inside the other. If the last step that rearranges loops is a
/// `reorder`, that step is rewritten, so that dragging to and fro does not pile up steps.
///
///   for i, for j, for k   with k moved to i   =>   reorder k i j
[[nodiscard]] Result<Rewrites> moveLoop(const Study& study, LoopId loop, LoopId target);

} // namespace tilescope::inline experiment::inline gestures
