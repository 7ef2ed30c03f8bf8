#pragma once

#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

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
};

/// Goes through a plan's accesses in order, a sweep at a time. The plan must outlive it.
class Walker {
public:
    /// Starts at the beginning of the plan.
    explicit Walker(const Plan& plan);

    /// Walks only iterations `begin <= v < end` of one loop, with the outer loops at `variables`.
    /// All addresses are shifted by `offsetBytes`.
    void restart(const PlanNode& loop, std::span<const std::int64_t> variables, std::int64_t begin,
                 std::int64_t end, int core = 0, std::int64_t offsetBytes = 0);

    /// The next sweep, or null at the end. It has at most `mostAccesses`, unless one iteration has
    /// more. It is valid until the next call.
    [[nodiscard]] const AccessSweep* next(std::int64_t mostAccesses);
    [[nodiscard]] std::span<const std::int64_t> variables() const { return m_variables; }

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
};

} // namespace tilescope::inline model::inline cpu
