#pragma once

#include "core/analysis/cursor.h"
#include "core/ir/addresses.h"
#include "core/ir/interpreter.h"

namespace tilescope::inline analysis {

class RecordedAccesses;
struct Site;

/// One read or write outside registers.
struct TracedAccess {
    const Expr* reference = nullptr;
    bool isWrite = false;
    std::int64_t address = 0;
    int recordedBytes = 0; ///< In an address trace, whose sizes do not follow from the reference.
};

/// The memory accesses of a nest on a CPU, in order. The nest must outlive it. A copy continues
/// independently from the same point, so it can serve as a checkpoint.
class Trace {
public:
    /// With inputs it computes values, in the interpreter. Without, it needs a nest that
    /// `isStatic`, and can seek.
    explicit Trace(const Nest& nest, const std::optional<Inputs>& inputs = std::nullopt);
    /// Follows an address trace, whose `namingNest` the nest is. Each of its lines counts as a
    /// statement. It can seek.
    Trace(const Nest& nest, std::shared_ptr<const RecordedAccesses> recorded);

    /// Moves to the next access; false at the end.
    [[nodiscard]] Result<bool> advance();
    /// Makes `advance` move to that position. Not for a trace that computes values.
    void seek(std::int64_t position);

    /// Makes the last of `accesses` the current one, for a caller that orders the accesses itself,
    /// as that of several cores. It cannot `advance` from there. Not for a trace that computes
    /// values.
    void moveTo(std::int64_t position, const Site& site, std::span<const std::int64_t> variables,
                std::span<const TracedAccess> accesses);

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
    /// In an address trace, the record that makes the current access.
    [[nodiscard]] std::int64_t record() const { return m_nextRecord - 1; }

private:
    struct Plan;

    [[nodiscard]] Result<bool> loadInterpreted();
    [[nodiscard]] bool loadStatic();
    [[nodiscard]] bool loadRecorded();

    std::shared_ptr<const Plan> m_plan;
    Cursor m_cursor;
    std::optional<Interpreter> m_interpreter;
    std::shared_ptr<const RecordedAccesses> m_recorded;
    std::int64_t m_nextRecord = 0;
    Executed m_executed;
    std::vector<TracedAccess> m_accesses;
    std::size_t m_done = 0;
    std::int64_t m_position = -1;
};

} // namespace tilescope::inline analysis
