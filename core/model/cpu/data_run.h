#pragma once

#include "core/ir/array_values.h"
#include "core/model/cpu/loop_batch.h"

namespace tilescope::inline model::inline cpu {

/// Generates the accesses of a nest whose addresses or branches depend on data. They are the same
/// as the interpreter's, but come many times faster. The nest must outlive the run.
class DataRun {
public:
    enum class State {
        Running,
        Finished,
        Failed, ///< The interpreter fails on this nest too, and says why.
    };

    DataRun(const Nest& nest, const Plan& plan, const Inputs& inputs, const CacheLevel& first);

    /// Runs for about `mostAccesses` accesses, up to the end of an iteration, and returns how many
    /// it made. `Memory` is Hierarchy or QuickHierarchy.
    template <typename Memory>
    std::int64_t advance(Memory& memory, std::int64_t mostAccesses);

    [[nodiscard]] State state() const { return m_state; }
    /// Instances of the user's own statements so far.
    [[nodiscard]] std::int64_t statements() const;
    void addAccesses(std::span<std::int64_t> bySlot) const;

private:
    /// These two say whether to jump to the instruction's target.
    bool enterLoop(const DataInstruction& instruction);
    bool computeSlowly(const DataInstruction& instruction);
    /// Runs one batch of iterations, and returns how many accesses it made.
    template <typename Memory>
    std::int64_t runBatch(LoopBatch& batch, const DataInstruction& start, Memory& memory,
                          std::int64_t mostAccesses);

    ArrayValues m_values;
    DataProgram m_program;
    std::vector<std::int64_t> m_variables;
    std::vector<std::optional<LoopBatch>> m_batches; ///< By LoopId.
    SweepPlayer m_player;
    std::size_t m_next = 0;
    State m_state = State::Running;
};

} // namespace tilescope::inline model::inline cpu
