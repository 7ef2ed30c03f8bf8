#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/walker.h"

#include <functional>

namespace tilescope::inline model::inline cpu {

/// Interleaves the cores' blocks of a parallel loop. The plan must outlive it.
class CoreInterleaver {
public:
    /// Performs a core's sweep. Returns the first level's invalidations so far, or nothing to stop.
    using Play = std::function<std::optional<std::int64_t>(const AccessSweep& sweep, int core)>;

    CoreInterleaver(const Plan& plan, int cores) : m_plan(plan), m_cores(cores) {}

    /// Divides the loop's iterations into blocks, as OpenMP's static schedule does, and runs the
    /// cores round-robin. The quantum is one iteration of the innermost loop while the cores
    /// invalidate each other's lines, and doubles while they do not. Returns false if stopped.
    bool run(const PlanNode& loop, std::span<const std::int64_t> variables, const Play& play);
    [[nodiscard]] int coresUsed() const { return std::max(1, static_cast<int>(m_walkers.size())); }

private:
    const Plan& m_plan;
    int m_cores;
    std::vector<Walker> m_walkers;
    std::int64_t m_invalidations = 0;
};

/// The invalidations and coherence misses of one private level.
struct CoherenceMisses {
    double invalidations = 0;
    std::vector<double> missesBySlot;
};

/// Simulates the start of each parallel loop on all cores, and scales the counts up. The result has
/// one entry for each private level. Needs the plan's execution counts.
[[nodiscard]] std::vector<CoherenceMisses> sampleCoherenceMisses(const Plan& plan, Cpu cpu);

} // namespace tilescope::inline model::inline cpu
