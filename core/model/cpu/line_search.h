#pragma once

#include "core/model/cpu/terms.h"

namespace tilescope::inline model::inline cpu {

/// Finds when one line is touched, from the loop bounds and without running the loops.
/// It keeps the values of the loops that the caller has fixed, from the outermost inwards.
class LineSearch {
public:
    enum class End { First, Last };
    enum class Wanted { Accesses, Writes };

    /// Both must outlive it.
    LineSearch(const Plan& plan, const std::vector<AddressTerms>& addresses);

    /// From now on it is exhausted, and finds nothing more, once it has done so much more work.
    void allow(std::int64_t work) { m_mostWork = m_work + work; }

    /// Looks for accesses to these bytes by the array's sites in the node.
    void aimAt(ArrayId array, Range bytes, const PlanNode& within,
               Wanted wanted = Wanted::Accesses);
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
    /// Whether there is a touch after one instant and before another. It must be aimed likewise.
    [[nodiscard]] bool isTouchedBetween(const Instant& from, const Instant& to);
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
    [[nodiscard]] bool isWanted(int site) const;
    [[nodiscard]] bool touches(int site) const;
    /// A null instant means that the whole of that side of the node counts.
    [[nodiscard]] bool isTouchedBetween(const PlanNode& node, const Instant* from,
                                        const Instant* to);
    [[nodiscard]] std::optional<Instant> touchBeside(const PlanNode& node, const Instant& instant,
                                                     End end);
    void gather(const PlanNode& node, LoopId wanted, std::vector<Range>& found);
    /// Sets the ranges of the loops from the node down to the site. With `solvesSlopes`, each
    /// sloped one gets only the values that can reach the line, which tightens the bounds inside
    /// it. False if the site cannot touch the line.
    bool narrowLoops(const PlanNode& node, int site, bool solvesSlopes);
    void solve(int site, LoopId wanted, std::vector<Range>& found);
    /// Whether the unknowns from `at` on can add up to one of `bytes`.
    bool narrow(std::size_t at, Range bytes, std::vector<Range>& found);
    [[nodiscard]] std::optional<int> siteIn(const PlanNode& node, Range iterations, End end);
    [[nodiscard]] std::optional<int> siteAt(const PlanNode& node, std::int64_t iteration, End end);

    const Plan& m_plan;
    const std::vector<AddressTerms>& m_addresses;
    ArrayId m_array = 0;
    Range m_bytes;
    Wanted m_wanted = Wanted::Accesses;
    const PlanNode* m_within = nullptr;
    std::vector<std::int64_t> m_values;
    std::vector<Range> m_ranges;
    std::vector<Unknown> m_unknowns;
    std::vector<Range> m_solutions;
    std::int64_t m_work = 0;
    std::int64_t m_mostWork = kIndexLimit;
};

} // namespace tilescope::inline model::inline cpu
