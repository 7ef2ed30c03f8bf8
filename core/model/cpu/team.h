#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/walker.h"

#include <functional>

namespace tilescope::inline model::inline cpu {

/// Interleaves the cores' shares of parallel loops. The plan must outlive it.
class Team {
public:
    /// Performs a core's sweep. Returns the first level's invalidations so far, or nothing to stop.
    using Play = std::function<std::optional<std::int64_t>(const AccessSweep& sweep, int core)>;

    Team(const Plan& plan, int cores) : m_plan(plan), m_cores(cores) {}

    /// Deals the loop's iterations out in blocks, as OpenMP's static schedule does, and lets the
    /// cores take turns. A turn is one iteration of the innermost loop while they fight over lines,
    /// and doubles while they do not. False if it was stopped.
    bool run(const PlanNode& loop, std::span<const std::int64_t> variables, const Play& play);
    [[nodiscard]] int coresUsed() const { return std::max(1, static_cast<int>(m_walkers.size())); }

private:
    const Plan& m_plan;
    int m_cores;
    std::vector<Walker> m_walkers;
    std::int64_t m_invalidations = 0;
};

/// What the cores' fights over lines add to one private level.
struct Fights {
    double invalidations = 0;
    std::vector<double> missesBySlot;
};

/// Simulates the start of each parallel loop on all cores, and scales up. By level, as far out as
/// they are private. Needs the census.
[[nodiscard]] std::vector<Fights> sampleFights(const Plan& plan, Cpu cpu);

} // namespace tilescope::inline model::inline cpu
