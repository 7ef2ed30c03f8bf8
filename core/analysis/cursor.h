#pragma once

#include "core/analysis/work_counter.h"

namespace tilescope::inline analysis {

/// Goes through the statement instances of a nest that `isStatic`, without computing values, and
/// can jump anywhere without passing through what lies between. The nest must outlive it.
class Cursor {
public:
    explicit Cursor(const Nest& nest);

    /// Moves to the next instance and returns its statement; null at the end.
    [[nodiscard]] const Statement* next();
    /// Makes `next` return the instance that holds access number `position`. Returns how many of
    /// that instance's accesses come before it.
    std::int64_t seek(std::int64_t position, const WorkCounter& counter);

    /// The loop variables, by LoopId, of the instance that `next` last returned.
    [[nodiscard]] std::span<const std::int64_t> variables() const { return m_variables; }
    void setVariables(std::span<const std::int64_t> values)
    {
        m_variables.assign(values.begin(), values.end());
    }

private:
    /// A block that is being run.
    struct Level {
        const Block* block = nullptr;
        std::size_t nextNode = 0;
        const Loop* loop = nullptr; ///< If the block is its body.
        std::int64_t iterationsLeft = 0;
    };

    void enter(const Node& node, std::int64_t iteration);

    const Block* m_body;
    std::vector<Level> m_stack;
    std::vector<std::int64_t> m_variables;
};

} // namespace tilescope::inline analysis
