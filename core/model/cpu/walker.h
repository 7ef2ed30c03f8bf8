#pragma once

#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

class PlanCounter;

/// The accesses of one site in an AccessSweep.
struct Stream {
    std::int64_t address = 0; ///< In the first iteration of the first row.
    std::int64_t strideBytes = 0;
    std::int64_t rowStrideBytes = 0;
    int slot = 0;
    bool isWrite = false;
};

/// A batch of strided accesses: for each row, for each iteration, one access of each stream.
struct AccessSweep {
    std::vector<Stream> streams;
    std::int64_t iterations = 1;
    std::int64_t rows = 1;
    std::int64_t statements = 0; ///< Instances of the user's statements in one iteration.
    /// If set, the sweep is empty: the walker has skipped this loop for the cores to run.
    const PlanNode* parallelLoop = nullptr;

    [[nodiscard]] std::int64_t accesses() const { return rows * iterations * std::ssize(streams); }
    /// The address of access number `access`.
    [[nodiscard]] std::int64_t addressOf(std::int64_t access) const
    {
        const Stream& stream = streams[access % std::ssize(streams)];
        const std::int64_t iteration = access / std::ssize(streams);
        return stream.address + iteration % iterations * stream.strideBytes +
               iteration / iterations * stream.rowStrideBytes;
    }
};

/// Goes through a plan's accesses in order, a sweep at a time. The plan must outlive it.
class Walker {
public:
    /// Starts at the beginning of the plan. `originOf` needs `notesOrigins`, which costs time.
    explicit Walker(const Plan& plan, bool notesOrigins = false);

    /// Walks only iterations `begin <= v < end` of one loop, with the outer loops at `variables`.
    /// All addresses are shifted by `offsetBytes`.
    void restart(const PlanNode& loop, std::span<const std::int64_t> variables, std::int64_t begin,
                 std::int64_t end, int core = 0, std::int64_t offsetBytes = 0);

    /// The next sweep, or null at the end. It has at most `mostAccesses`, unless one iteration has
    /// more. It is valid until the next call.
    [[nodiscard]] const AccessSweep* next(std::int64_t mostAccesses);
    /// Passes over at most so many accesses, without entering a parallel loop or cutting an
    /// iteration of an innermost loop. Returns how many it passed.
    std::int64_t skip(std::int64_t mostAccesses, const PlanCounter& counter);

    [[nodiscard]] std::span<const std::int64_t> variables() const { return m_variables; }
    /// What `next` last returned.
    [[nodiscard]] const AccessSweep& sweep() const { return m_sweep; }
    /// Which of the plan's sites makes access number `access` of that sweep. It also sets
    /// `variables` to the plan's variables at that access.
    int originOf(std::int64_t access, std::vector<std::int64_t>& variables) const;

private:
    struct Frame {
        const PlanNode* node = nullptr;
        std::int64_t iteration = 0;
        std::int64_t end = 0;
        std::size_t child = 0;
    };

    void clearSweep(std::int64_t iterations);
    /// Adds the node's accesses as streams, and shortens the sweep to where they stay linear.
    void collect(const PlanNode& node, LoopId along, std::optional<LoopId> across);
    void takeIterations(Frame& frame, std::int64_t mostAccesses);
    /// Takes several rows as one sweep. Returns false if a row is not linear, or is too long.
    [[nodiscard]] bool takeRows(Frame& frame, std::int64_t mostAccesses);

    const Plan* m_plan;
    std::vector<std::int64_t> m_variables;
    std::vector<Frame> m_frames;
    std::int64_t m_offsetBytes = 0;
    int m_core = 0;
    AccessSweep m_sweep;

    bool m_notesOrigins;
    /// For each stream: its site, and the variables at its first access.
    std::vector<int> m_originSites;
    std::vector<std::int64_t> m_originVariables;
    LoopId m_along = 0;             ///< The variable of the sweep's iterations.
    std::optional<LoopId> m_across; ///< That of its rows.
};

} // namespace tilescope::inline model::inline cpu
