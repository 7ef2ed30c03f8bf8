#pragma once

#include "core/ir/array_values.h"
#include "core/model/cpu/counts.h"
#include "core/model/cpu/loop_batch.h"

namespace tilescope::inline model::inline cpu {

/// The `Memory` of a DataRun whose accesses are only counted.
struct NoCaches {
    static bool access(std::int64_t, bool, int, int) { return true; }
};

/// Generates the accesses of a nest whose addresses or branches depend on data. They are the same
/// as the interpreter's, but come many times faster. The nest must outlive the run.
class DataRun {
public:
    enum class State {
        Running,
        Finished,
        CutShort,
        Failed,
    };

    DataRun(const Nest& nest, const Plan& plan, const Inputs& inputs, const CacheLevel& first);

    /// Call this first. It runs the set-up code if the accesses depend on what that computes. The
    /// run is cut short soon after `mostAccesses`.
    [[nodiscard]] Result<void> start(std::int64_t mostAccesses, const Progress& progress);

    /// Runs for about `mostAccesses` accesses, up to the end of an iteration, and returns how many
    /// it made. `Memory` is Hierarchy, QuickHierarchy or NoCaches.
    template <typename Memory>
    std::int64_t advance(Memory& memory, std::int64_t mostAccesses);

    [[nodiscard]] State state() const { return m_state; }
    /// Why the run has failed. For some faults it must repeat the run in the interpreter.
    [[nodiscard]] Failure failure(const Progress& progress) const;
    [[nodiscard]] std::int64_t accesses() const { return m_accesses; }
    [[nodiscard]] RunCounts runCounts() const;
    /// Instances of the user's own statements so far.
    [[nodiscard]] std::int64_t statements() const;
    void addAccesses(std::span<std::int64_t> bySlot) const;

private:
    /// An unfinished call.
    struct Call {
        const DataProgram::CallSite* site = nullptr;
        DataInstruction* next = nullptr;
    };

    /// These two return the next instruction.
    DataInstruction* enterCall(DataInstruction& instruction);
    DataInstruction* leaveCall();
    /// Ends a call of `advance`, and returns `accesses`.
    std::int64_t pause(const DataInstruction* next, std::int64_t accesses, std::int64_t iterations);
    [[nodiscard]] Diagnostic tooLong() const;
    /// These two say whether to jump to the instruction's target.
    bool enterLoop(const DataInstruction& instruction);
    bool computeSlowly(const DataInstruction& instruction);
    /// Runs one batch of iterations, and returns how many accesses it made.
    template <typename Memory>
    std::int64_t runBatch(LoopBatch& batch, const DataInstruction& start, Memory& memory,
                          std::int64_t mostAccesses);

    const Nest& m_nest;
    Inputs m_inputs;
    ArrayValues m_values;
    DataProgram m_program;
    std::vector<std::int64_t> m_variables;
    std::vector<std::optional<LoopBatch>> m_batches; ///< By LoopId.
    SweepPlayer m_player;
    std::size_t m_next = 0;
    State m_state = State::Running;
    std::optional<Diagnostic> m_failure;

    std::vector<Call> m_calls;
    std::vector<std::int64_t> m_savedNumbers; ///< The callers' registers and loop variables.
    std::vector<ArrayValues::Saved> m_savedArrays;

    std::int64_t m_accesses = 0;
    std::int64_t m_iterations = 0; ///< Of all loops, and calls too.
    std::int64_t m_mostAccesses = kIndexLimit;
    std::int64_t m_mostSteps;
};

} // namespace tilescope::inline model::inline cpu
