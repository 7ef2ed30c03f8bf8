#pragma once

#include "core/ir/simt/run_state.h"
#include "core/ir/warp_functions.h"

#include <memory>

namespace tilescope::inline ir::inline simt {

/// Evaluates expressions and runs statements for many threads at once. Values lie in numbered
/// slots, by thread. An evaluation into a slot may overwrite all slots above it.
class LaneEvaluator {
public:
    /// No block has more than `mostThreads`.
    LaneEvaluator(RunState& state, int mostThreads) : m_state(state), m_mostThreads(mostThreads) {}

    void run(const Statement& statement, const ThreadList& threads);
    /// Sorts the threads by a condition, whose value stays in `slot`.
    void split(const Expr& condition, const ThreadList& threads, int slot, ThreadList& holding,
               ThreadList& failing);
    const Value* evaluate(const Index& index, const ThreadList& threads, int slot);
    [[nodiscard]] Undefined* undefinedIn(int slot) { return slotAt(slot).undefined.data(); }

private:
    struct Slot {
        std::vector<Value> values;
        std::vector<Undefined> undefined; ///< Kept up only in a kernel that has shuffles.
        std::array<ThreadList, 2> sides;  ///< Of a `?:`, `&&` or `||`.
    };

    Slot& slotAt(int slot)
    {
        while (slot >= m_slotCount)
            addSlot();
        return *m_slots[slot];
    }
    Value* valuesIn(int slot) { return slotAt(slot).values.data(); }
    void addSlot();
    void clearUndefined(const ThreadList& threads, int slot);
    void mergeUndefined(const ThreadList& threads, int slot, int from);

    // lane_evaluator.cpp
    Value* evaluate(const Expr& expr, const ThreadList& threads, int slot);
    void convert(ScalarType from, ScalarType to, const ThreadList& threads, int slot);
    void addTerm(const Index::Term& term, const ThreadList& threads, int slot);
    /// Applies the operator to the values in `slot` and, if it has two operands, the next slot.
    void apply(Operator op, ScalarType type, Span span, const ThreadList& threads, int slot);
    void choose(const Expr& expr, const ThreadList& threads, int slot);
    void call(const Expr& expr, const ThreadList& threads, int slot);

    // lane_memory.cpp
    void locate(const Expr& reference, bool isWrite, const ThreadList& threads, int slot);
    void leaveBounds(const Expr& reference, bool isWrite, const ThreadList& threads, int slot);
    /// Moves values between `slot` and the elements that `elementSlot` numbers.
    template <bool IsWrite>
    void transfer(const Expr& reference, const ThreadList& threads, int elementSlot, int slot);
    void report(const Expr& reference, bool isWrite, const ThreadList& threads, int elementSlot);
    void load(const Expr& reference, const ThreadList& threads, int slot);
    void computeValue(const Statement& statement, const ThreadList& threads);
    void runAtomic(const Statement& statement, const ThreadList& threads);

    // warp_operations.cpp
    void callWarpFunction(WarpFunction function, const Expr& call, const ThreadList& threads,
                          int slot);
    void shuffle(WarpFunction function, const Expr& call, std::span<const int> warp, int slot);
    void combineBlock(WarpFunction function, const ThreadList& threads, int slot);
    void combineLanes(WarpFunction function, const Expr& call, std::span<const int> warp, int slot);

    RunState& m_state;
    int m_mostThreads;
    std::vector<std::unique_ptr<Slot>> m_slots;
    int m_slotCount = 0;
    const Statement* m_statement = nullptr; ///< Null in a test.
    bool m_reportsAccesses = true;
};

} // namespace tilescope::inline ir::inline simt
