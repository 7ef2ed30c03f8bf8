#pragma once

#include "core/analysis/work_counter.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// Counts the accesses in parts of a plan without walking them, so that a walker can skip them. The
/// plan must be that of the counter's nest, which `isStatic`. Both must outlive it. `variables` are
/// always the plan's, and hold the values of the loops around the node.
class PlanCounter {
public:
    struct Part {
        std::int64_t iterations = 0;
        std::int64_t accesses = 0;
    };

    PlanCounter(const Plan& plan, const WorkCounter& counter) : m_plan(plan), m_counter(counter) {}

    [[nodiscard]] std::int64_t accessesOf(const PlanNode& node,
                                          std::span<const std::int64_t> variables) const;
    /// The first of these iterations of a loop that together make at most `mostAccesses`.
    [[nodiscard]] Part startOf(const PlanNode& loop, std::span<const std::int64_t> variables,
                               Range iterations, std::int64_t mostAccesses) const;
    /// Counts one run of a loop once, for all later questions about that loop.
    void remember(const PlanNode& loop, std::span<const std::int64_t> variables);

private:
    /// Iterations that all make the same number of accesses.
    struct EvenIterations {
        Range iterations;
        std::int64_t accessesEach = 0;
    };

    [[nodiscard]] std::vector<EvenIterations> cut(const PlanNode& loop,
                                                  std::span<const std::int64_t> variables) const;

    const Plan& m_plan;
    const WorkCounter& m_counter;
    const PlanNode* m_rememberedLoop = nullptr;
    std::vector<EvenIterations> m_remembered;
};

} // namespace tilescope::inline model::inline cpu
