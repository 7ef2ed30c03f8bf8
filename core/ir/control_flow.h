#pragma once

#include "core/ir/nest.h"

// What jumps do to a nest, and the limits that stop a run which would not end. Everything that runs
// a nest keeps to these limits, and reports them with these diagnostics.

namespace tilescope::inline ir {

/// The most recursive calls that may be unfinished at one time.
constexpr int kMostCallDepth = 10'000;

/// Whether the loop stands for a function that calls itself.
[[nodiscard]] bool isRecursive(const Loop& loop);

/// Whether a jump in the nodes can keep them from running to their end: it leaves a loop around
/// them, ends the thread, or aborts.
[[nodiscard]] bool canJumpOut(std::span<const Node> nodes);

/// Whether the loop's bounds tell how often its body runs: it is Counted, and no jump ends it
/// early.
[[nodiscard]] bool runsAllTrips(const Loop& loop);

/// What each call of a recursive function has its own copy of.
struct CallState {
    std::vector<LoopId> loops;
    std::vector<ArrayId> locals;
};

[[nodiscard]] CallState callStateOf(const Loop& function);

/// Whether an open loop changes nothing that its jumps depend on. If such a loop gets through one
/// iteration, it never ends, unless another thread ends it.
[[nodiscard]] bool ignoresItsProgress(const Loop& loop);

/// For an open loop that `ignoresItsProgress`, or has run `Loop::kMostOpenTrips` times.
[[nodiscard]] Diagnostic endlessLoop(const Loop& loop);
/// For a call of `function` that is deeper than `kMostCallDepth`.
[[nodiscard]] Diagnostic recursionTooDeep(const Jump& call, const Loop& function);
[[nodiscard]] Diagnostic abortedAt(const Jump& abort);
/// For a `Launch` that is to be run without a GPU's threads.
[[nodiscard]] Diagnostic launchNeedsThreads(const Loop& launch);

} // namespace tilescope::inline ir
