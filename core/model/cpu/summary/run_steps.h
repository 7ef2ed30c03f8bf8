#pragma once

#include "core/model/cpu/summary/core_ranges.h"

namespace tilescope::inline model::inline cpu {

/// Some nodes that follow each other, as a team runs them.
struct RunPart {
    std::span<const Node> nodes;
    CoreTeam team;
    /// If set, the nodes are this loop's body, and the team runs some of its iterations.
    const Loop* loop = nullptr;
};

/// One step of a summary.
struct RunStep {
    std::int64_t begin = 0; ///< The accesses before it, on all cores.
    RunPart part;
    std::vector<const Loop*> loops; ///< Those around `part.nodes`, outermost first.
    std::vector<RunPart> earlier;   ///< All of the run before it, oldest first.
};

/// Cuts a run of `length` accesses into steps, by the rules of pace.h. The nest `isStatic`, and the
/// steps point into it.
[[nodiscard]] std::vector<RunStep> runStepsOf(const Nest& nest, int cores, std::int64_t length);

} // namespace tilescope::inline model::inline cpu
