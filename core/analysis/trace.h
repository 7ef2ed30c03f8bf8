#pragma once

#include "core/analysis/cursor.h"
#include "core/ir/addresses.h"
#include "core/ir/interpreter.h"

namespace tilescope::inline analysis {

/// One read or write outside registers.
struct TracedAccess {
    const Expr* reference = nullptr;
    bool isWrite = false;
    std::int64_t address = 0;
};

/// The memory accesses of a nest on a CPU, in order. The nest must outlive it. A copy continues
/// independently from the same point, so it can serve as a checkpoint.
class Trace {
public:
    /// With inputs it computes values, in the interpreter. Without, it needs a nest that
    /// `isStatic`, and can seek.
    explicit Trace(const Nest& nest, const std::optional<Inputs>& inputs = std::nullopt);

    /// Moves to the next access; false at the end.
    [[nodiscard]] Result<bool> advance();
    /// Makes `advance` move to that position. Not for a trace that computes values.
    void seek(std::int64_t position);

    /// The number of the current access; -1 before the first.
    [[nodiscard]] std::int64_t position() const { return m_position; }
    [[nodiscard]] const TracedAccess& access() const { return m_accesses[m_done - 1]; }
    /// The current statement's or condition's accesses up to the current one.
    [[nodiscard]] std::span<const TracedAccess> accessesSoFar() const
    {
        return std::span(m_accesses).first(m_done);
    }
    /// The current statement or test. Its `touches` are filled only if values are computed.
    [[nodiscard]] const Executed& executed() const { return m_executed; }
    [[nodiscard]] std::span<const std::int64_t> variables() const;
    /// Null unless values are computed. It has already finished the current statement.
    [[nodiscard]] const Interpreter* interpreter() const
    {
        return m_interpreter ? &*m_interpreter : nullptr;
    }

private:
    struct Plan;

    [[nodiscard]] Result<bool> loadInterpreted();
    [[nodiscard]] bool loadStatic();

    std::shared_ptr<const Plan> m_plan;
    Cursor m_cursor;
    std::optional<Interpreter> m_interpreter;
    Executed m_executed;
    std::vector<TracedAccess> m_accesses;
    std::size_t m_done = 0;
    std::int64_t m_position = -1;
};

} // namespace tilescope::inline analysis
