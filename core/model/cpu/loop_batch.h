#pragma once

#include "core/model/cpu/data_program.h"
#include "core/model/cpu/sweep_player.h"

namespace tilescope::inline model::inline cpu {

/// Runs up to 64 iterations of an innermost loop at once, in SIMD style: each instruction is
/// executed for all iterations, under a mask of those that reach it.
///
/// That is correct only while no iteration changes a value that another one uses. So the stores are
/// buffered, and only the iterations before the first such change are committed. A running maximum
/// seldom changes, and a shortest path seldom gets shorter, so most batches commit whole.
class LoopBatch {
public:
    static constexpr int kLanes = 64;

    /// A batch for the loop whose Batch instruction is at `start`. Nothing unless all the loop's
    /// references are affine.
    [[nodiscard]] static std::optional<LoopBatch> of(const DataProgram& program, int start);

    /// Runs at most `most` further iterations, and returns how many. The caller must perform their
    /// accesses, which are `sweep` under `masks`, and then run one more iteration itself.
    int run(DataProgram& program, ArrayValues& values, std::span<std::int64_t> variables,
            std::int64_t most);

    [[nodiscard]] const AccessSweep& sweep() const { return m_sweep; }
    [[nodiscard]] std::span<const std::uint64_t> masks() const { return m_streamMasks; }

private:
    using Column = std::array<Value, kLanes>;

    /// The elements of a Load or a Store, lane by lane.
    struct Elements {
        std::int64_t first = 0;
        std::int64_t stride = 0;
    };
    /// One instruction of the body, and what the present batch knows of it.
    struct Step {
        DataInstruction* instruction = nullptr;
        Column* result = nullptr; ///< For a Store, the buffered values.
        const Column* a = nullptr;
        const Column* b = nullptr;
        std::uint64_t mask = 0;
        Elements elements;
    };

    LoopBatch(const DataProgram& program, int start, int end);

    void prepare(DataProgram& program, std::span<const std::int64_t> variables);
    /// Returns the lanes that take the instruction's jump.
    std::uint64_t execute(Step& step, ArrayValues& values, std::span<std::int64_t> variables);
    void load(const Step& step, ArrayValues& values, Column& into);
    void computeByLane(const Step& step, std::span<std::int64_t> variables);
    [[nodiscard]] bool isSeenByOthers(const Step& store) const;
    void findConflicts(const DataProgram& program, ArrayValues& values);
    void commit(const DataProgram& program, ArrayValues& values, int lanes);

    int m_start;
    LoopId m_variable;
    std::int64_t m_step;
    std::vector<int> m_columnOf; ///< By register.
    std::vector<Column> m_columns;
    std::vector<int> m_inputs;  ///< Registers that the body reads before it sets them.
    std::vector<int> m_carried; ///< The inputs that the body also assigns: scalars.
    std::vector<Step> m_steps;  ///< The last is the Repeat, where jumps may land.

    int m_lanes = 0;
    std::int64_t m_firstValue = 0; ///< Of the loop's variable.
    std::uint64_t m_conflicts = 0; ///< Lanes that must be run alone.
    std::int64_t m_pause = 0;      ///< Iterations to run singly after batches that were cut short.
    std::int64_t m_nextPause = 0;
    AccessSweep m_sweep;
    std::vector<std::uint64_t> m_streamMasks;
};

} // namespace tilescope::inline model::inline cpu
