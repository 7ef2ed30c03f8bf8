#pragma once

#include "core/analysis/sites.h"
#include "core/analysis/trace.h"
#include "core/model/cpu/core_interleaver.h"

namespace tilescope::inline model::inline cpu {

/// One core's part of one run of a parallel loop.
struct CoreBlock {
    const Loop* loop = nullptr;
    Range values; ///< Of the loop's variable.
};

/// The accesses of a nest on several cores, one at a time. They come from the same plan and the
/// same CoreInterleaver as those of the counts, so the two are one run. The nest must outlive it. A
/// copy continues independently from the same point.
class ParallelRun {
public:
    /// A core's latest access.
    struct Place {
        const Site* site = nullptr; ///< Null until it has made one in the present part of the run.
        std::vector<std::int64_t> variables; ///< The nest's, by LoopId.
        std::vector<TracedAccess> accesses;  ///< Those of the statement, up to this one.
        int planSite = 0;
    };

    /// Nothing if the counts take the nest on one core.
    [[nodiscard]] static std::optional<ParallelRun> of(const Nest& nest, int cores);

    /// Moves to the next access; false at the end. `invalidations` are those of the first level so
    /// far, which decide the length of the cores' turns.
    [[nodiscard]] bool advance(std::int64_t invalidations);
    /// Moves from the start to a little before a position, taking the cores to have made equally
    /// many accesses. From there on, they take turns of one iteration. The nest must be static.
    void seek(std::int64_t position);

    /// The number of the current access; -1 before the first.
    [[nodiscard]] std::int64_t position() const { return m_position; }
    /// The core that makes it.
    [[nodiscard]] int core() const { return m_core; }
    /// Its `PlanSite::slot`.
    [[nodiscard]] int slot() const;
    /// The first core that made an access in the present round of turns.
    [[nodiscard]] int leader() const { return m_leader; }
    /// No core beyond these ever has work.
    [[nodiscard]] int coreCount() const { return static_cast<int>(m_places.size()); }
    [[nodiscard]] const Place& placeOf(int core) const { return m_places[core]; }
    /// Nothing outside a parallel loop, or if the loop has too few iterations for this core.
    [[nodiscard]] std::optional<CoreBlock> blockOf(int core) const;
    /// Whether the core has done all of its block.
    [[nodiscard]] bool hasFinished(int core) const;
    /// Moves a trace of the nest to the core's latest access.
    void show(int core, Trace& trace) const;

    /// The arrays that are declared inside a parallel loop, and how far apart their copies lie.
    [[nodiscard]] std::vector<ArrayId> arraysOfEachCore() const;
    [[nodiscard]] std::int64_t copyDistanceBytes() const;

private:
    struct Program;

    ParallelRun(std::shared_ptr<const Program> program, int cores);
    [[nodiscard]] const Walker& walker() const
    {
        return m_loop ? m_interleaver.walkerOf(m_core) : m_serial;
    }
    [[nodiscard]] bool loadSweep(std::int64_t invalidations);
    void startLoop(const PlanNode* loop);

    std::shared_ptr<const Program> m_program;
    int m_cores;
    Walker m_serial; ///< The code outside parallel loops, which core 0 runs.
    CoreInterleaver m_interleaver;
    const PlanNode* m_loop = nullptr; ///< The parallel loop that is running.
    std::vector<Place> m_places;
    std::int64_t m_position = -1;
    int m_core = 0;
    int m_leader = 0;
    std::int64_t m_sweepAccesses = 0;
    std::int64_t m_done = 0;               ///< Of the sweep's accesses.
    std::vector<std::int64_t> m_variables; ///< The plan's, at the current access.
};

} // namespace tilescope::inline model::inline cpu
