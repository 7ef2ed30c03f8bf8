#pragma once

#include "core/analysis/footprint.h"
#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "core/machine/machine.h"

#include <map>

namespace tilescope::inline model::inline locality {

/// The lines that one iteration of a loop touches. A cache that holds them all keeps what the next
/// iteration uses again.
struct WorkingSet {
    const Loop* loop = nullptr;            ///< Null for the whole run.
    std::map<ArrayId, std::int64_t> lines; ///< A buffer has its own entry.
    /// False if it is only rough: data decides the accesses, or they were too many to list.
    bool isExact = true;

    [[nodiscard]] std::int64_t totalLines() const;
};

/// Of one iteration of a loop in a nest without jumps, or of the whole run if `loop` is null.
[[nodiscard]] WorkingSet workingSetOf(const SiteTable& sites, const Loop* loop,
                                      WhichIteration which, std::int64_t lineBytes);

/// The working set of the whole run, and then of each loop that accesses memory, in source order.
/// Each is the largest of three iterations: with that loop and those around it all at their first,
/// their middle and their last. The results point into the nest.
///
/// A nest with jumps is run on the inputs instead, and each working set is the largest of all
/// iterations. Of a long run only the start is followed. Loops around a recursive call are left
/// out.
[[nodiscard]] Result<std::vector<WorkingSet>> workingSets(const Nest& nest, std::int64_t lineBytes,
                                                          const Inputs& inputs = {},
                                                          const Progress& progress = {});

struct HeldWorkingSet {
    WorkingSet set;                   ///< In the lines of the first level.
    std::optional<std::size_t> level; ///< The innermost cache that is large enough, if one is.
};

/// The `workingSets`, and where they fit. Each level is judged by its own line size.
[[nodiscard]] Result<std::vector<HeldWorkingSet>>
heldWorkingSets(const Nest& nest, const Cpu& cpu, const Inputs& inputs, const Progress& progress);

} // namespace tilescope::inline model::inline locality
