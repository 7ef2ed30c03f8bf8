#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/walker.h"

#include <functional>

namespace tilescope::inline model::inline cpu {

/// The iterations that one of `cores` cores gets of a parallel loop, as under OpenMP's static
/// schedule: equal blocks, and one more of the leftover iterations for each of the first cores.
[[nodiscard]] Range blockOfCore(Range iterations, int core, int cores);

/// Interleaves the cores' blocks of a parallel loop, for the counts and for the playback. The cores
/// take turns. A turn is one iteration of the innermost loop while the cores invalidate each
/// other's lines, and doubles while they do not, which is quicker to simulate. It stays below a
/// 256th of what a core has done so far, so that no core gets far ahead.
///
/// The plan must outlive it. A copy continues independently from the same point.
class CoreInterleaver {
public:
    /// Performs a core's sweep. Returns the first level's invalidations so far, or nothing to stop.
    using Play = std::function<std::optional<std::int64_t>(const AccessSweep& sweep, int core)>;

    /// `notesOrigins` is passed on to the cores' walkers.
    CoreInterleaver(const Plan& plan, int cores, bool notesOrigins = false)
        : m_plan(&plan), m_cores(cores), m_notesOrigins(notesOrigins)
    {
    }

    /// Plays one whole run of a parallel loop. Returns false if stopped.
    bool run(const PlanNode& loop, std::span<const std::int64_t> variables, const Play& play);

    /// Starts a run of a parallel loop, which `next` goes through.
    void start(const PlanNode& loop, std::span<const std::int64_t> variables);
    /// The next sweep, which `core()` makes, or null at the loop's end. `invalidations` are those
    /// of the first level so far.
    [[nodiscard]] const AccessSweep* next(std::int64_t invalidations);
    /// Straight after `start`, passes over at most so many accesses, as many on each core that has
    /// them. Returns how many it passed.
    std::int64_t skip(std::int64_t mostAccesses, const PlanCounter& counter);

    /// Lets the turns grow as they do late in a long run.
    void allowLongTurns() { m_played = kIndexLimit; }
    /// From now on, every turn is one iteration.
    void keepTurnsShort() { m_keepsTurnsShort = true; }

    [[nodiscard]] int core() const { return m_core; }
    [[nodiscard]] const Walker& walkerOf(int core) const { return m_walkers[core]; }
    /// Whether the core's block of the present loop has been found to have no more accesses.
    [[nodiscard]] bool hasFinished(int core) const
    {
        return core >= std::ssize(m_isFinished) || m_isFinished[core];
    }
    [[nodiscard]] int coresUsed() const { return std::max(1, static_cast<int>(m_walkers.size())); }

private:
    const Plan* m_plan;
    int m_cores;
    bool m_notesOrigins;
    bool m_keepsTurnsShort = false;
    std::vector<Walker> m_walkers;
    std::int64_t m_played = 0; ///< The accesses of all parallel loops so far.
    std::int64_t m_invalidations = 0;

    const PlanNode* m_loop = nullptr;
    Range m_iterations;
    std::vector<bool> m_isFinished; ///< For each core that has a block of this loop.
    int m_core = 0;
    std::int64_t m_turnAccesses = 1;
    std::int64_t m_accessesLeft = 0; ///< In the present turn.
    std::int64_t m_invalidationsBeforeRound = 0;
    bool m_isRoundBusy = false;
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
