#pragma once

#include "core/model/cache/terms.h"

namespace tilescope {

/// Finds when one line is touched, from the loop bounds and without running the loops.
/// It keeps the values of the loops that the caller has fixed, from the outermost inwards.
class LineSearch {
public:
    enum class End { First, Last };

    /// Both must outlive it. It finds nothing more once it has done `mostWork`.
    LineSearch(const Plan& plan, const std::vector<AddressTerms>& addresses, std::int64_t mostWork);

    /// Looks for accesses to these bytes by the array's sites in the node.
    void aimAt(ArrayId array, Range bytes, const PlanNode& within);
    void fix(const PlanNode& node, std::int64_t iteration);

    /// Empty if a guard keeps the body from running. The loops around it must be fixed.
    [[nodiscard]] Range iterations(const PlanNode& node) const;
    /// Stretches of `iterations`, in order, outside which the line is surely not touched.
    [[nodiscard]] std::vector<Range> candidates(const PlanNode& node, Range iterations);
    /// The first or last touch in some iterations of a node. Leaves the loops around that fixed.
    [[nodiscard]] std::optional<Instant> touchIn(const PlanNode& node, Range iterations, End end);

    /// The first touch after an instant's statement, or the last one before it. It must be aimed
    /// at the whole plan.
    [[nodiscard]] std::optional<Instant> touchBeside(const Instant& instant, End end);
    /// The two successive touches at the middle of the outermost loop that goes round between two
    /// given ones. Nothing if there is no such loop.
    [[nodiscard]] std::optional<std::pair<Instant, Instant>> middleGap(const Instant& first,
                                                                       const Instant& last);

    /// Steps done so far, each about a nanosecond.
    [[nodiscard]] std::int64_t work() const { return m_work; }
    [[nodiscard]] bool isExhausted() const { return m_work > m_mostWork; }

private:
    /// A term that is still free, and what the terms after it can add.
    struct Unknown {
        std::int64_t strideBytes = 0;
        Range values;
        bool isWanted = false;
        Range restBytes;
    };

    [[nodiscard]] bool isRelevant(const PlanNode& node) const;
    [[nodiscard]] bool isRelevant(int site) const;
    [[nodiscard]] std::optional<Instant> touchBeside(const PlanNode& node, const Instant& instant,
                                                     End end);
    void gather(const PlanNode& node, LoopId wanted, std::vector<Range>& found);
    void solve(int site, LoopId wanted, std::vector<Range>& found);
    /// Whether the unknowns from `at` on can add up to one of `bytes`.
    bool narrow(std::size_t at, Range bytes, std::vector<Range>& found);
    [[nodiscard]] std::optional<int> siteIn(const PlanNode& node, Range iterations, End end);
    [[nodiscard]] std::optional<int> siteAt(const PlanNode& node, std::int64_t iteration, End end);

    const Plan& m_plan;
    const std::vector<AddressTerms>& m_addresses;
    ArrayId m_array = 0;
    Range m_bytes;
    const PlanNode* m_within = nullptr;
    std::vector<std::int64_t> m_values;
    std::vector<Range> m_ranges;
    std::vector<Unknown> m_unknowns;
    std::int64_t m_work = 0;
    std::int64_t m_mostWork;
};

} // namespace tilescope
