#pragma once

#include "core/analysis/inequalities.h"
#include "core/ir/ranges.h"

namespace tilescope::inline analysis {

/// The loops and conditions around the parser's current position, and the ranges that they imply.
class LoopContext {
public:
    /// Adds the variable of a loop whose bounds are not yet known.
    void addVariable();
    /// The loop must stay where it is until `leaveLoop`.
    void enterLoop(const Loop& loop);
    void leaveLoop() { m_loops.pop_back(); }
    /// Enters code that runs only if the condition is true (`holds`), or only if it is false.
    void enterTest(const Expr& condition, bool holds);
    void leaveTest() { m_tests.pop_back(); }

    [[nodiscard]] const std::vector<const Loop*>& loops() const { return m_loops; }
    [[nodiscard]] const std::vector<Range>& ranges() const { return m_ranges; }

    /// The index's range here. It is tighter than `rangeOf`: it knows that j < i in a triangular
    /// nest.
    [[nodiscard]] Range rangeHere(const Index& index) const;

private:
    [[nodiscard]] std::int64_t highestInLoops(Index index) const;
    [[nodiscard]] std::int64_t highest(const Index& index) const;

    std::vector<const Loop*> m_loops;
    std::vector<Constraints> m_tests; ///< What follows from each test.
    std::vector<Range> m_ranges;
};

/// Sets a loop's bounds from its first value, its step and C's test. False if the test does not
/// stop a loop that runs that way.
[[nodiscard]] bool setBounds(Loop& loop, const Index& start, const Expr& test);

} // namespace tilescope::inline analysis
