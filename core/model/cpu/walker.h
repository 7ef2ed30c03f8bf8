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

/// Many accesses at once: `rows` times `iterations` times, each stream in turn.
struct AccessSweep {
    std::vector<Stream> streams;
    std::int64_t iterations = 1;
    std::int64_t rows = 1;
    std::int64_t statements = 0; ///< The user's own, in one iteration.
    /// If set, the sweep is empty, and the walker has passed over this loop for the cores to run.
    const PlanNode* sharedLoop = nullptr;

    [[nodiscard]] std::int64_t accesses() const { return rows * iterations * std::ssize(streams); }
};

/// Goes through a plan's accesses in order, a sweep at a time. The plan must outlive it.
class Walker {
public:
    /// Stands at the start of the plan.
    explicit Walker(const Plan& plan);

    /// Walks iterations `begin <= v < end` of one loop instead, with those around it as given.
    /// All addresses are moved by `offsetBytes`.
    void restart(const PlanNode& loop, std::span<const std::int64_t> variables, std::int64_t begin,
                 std::int64_t end, int core = 0, std::int64_t offsetBytes = 0);

    /// Has at most `mostAccesses`, unless one iteration has more. Null at the end.
    /// The answer lasts until the next call.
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
    /// False if the rows are not sweeps, or are too long.
    [[nodiscard]] bool takeRows(Frame& frame, std::int64_t mostAccesses);

    const Plan* m_plan;
    std::vector<std::int64_t> m_variables;
    std::vector<Frame> m_frames;
    std::int64_t m_offsetBytes = 0;
    int m_core = 0;
    AccessSweep m_sweep;
};

} // namespace tilescope::inline model::inline cpu
