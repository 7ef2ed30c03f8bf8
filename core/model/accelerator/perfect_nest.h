#pragma once

#include "core/analysis/inequalities.h"
#include "core/model/accelerator/dimensions.h"

namespace tilescope::inline model::inline accelerator {

/// One statement and the loops around it, each loop seen as counting from 0 in steps of 1. The
/// nest must outlive it.
class PerfectNest {
public:
    [[nodiscard]] static Result<PerfectNest> of(const Nest& nest);

    [[nodiscard]] const Statement& statement() const { return *m_statement; }
    /// Outermost first.
    [[nodiscard]] const std::vector<const Loop*>& loops() const { return m_loops; }
    /// The loops, grouped by the range that they count through together.
    [[nodiscard]] const std::vector<LoopDimension>& dimensions() const { return m_dimensions; }
    /// Empty unless the index is linear.
    [[nodiscard]] std::optional<LinearForm> formOf(const Index& index) const;

private:
    [[nodiscard]] Result<void> enter(const Loop& loop);
    /// Notes that the statement runs only where these are at least 0. False if they are not linear.
    [[nodiscard]] bool require(const Constraints& atLeastZero);
    [[nodiscard]] Index inCounters(const Index& index) const;

    const Statement* m_statement = nullptr;
    std::vector<const Loop*> m_loops;
    std::vector<Index> m_variables;   ///< By LoopId, in terms of the counters, numbered by depth.
    std::vector<LinearForm> m_limits; ///< The statement runs where none of these is positive.
    std::vector<LoopDimension> m_dimensions;
};

} // namespace tilescope::inline model::inline accelerator
