#pragma once

#include "core/model/cpu/terms.h"

namespace tilescope::inline model::inline cpu {

/// Finds when one cache line is accessed, from the loop bounds and without running the loops. It
/// keeps the values of the loops that the caller has fixed, from the outermost inwards.
class LineSearch {
public:
    enum class End { First, Last };
    enum class Wanted { Accesses, Writes };

    /// The plan and the addresses must outlive the search.
    LineSearch(const Plan& plan, const std::vector<AddressTerms>& addresses);

    /// Allows `work` more steps. After those the search is exhausted, and finds nothing more.
    void allow(std::int64_t work) { m_mostWork = m_work + work; }

    /// Sets what to search for: accesses to these bytes, by the array's sites in `within`.
    void setTarget(ArrayId array, Range bytes, const PlanNode& within,
                   Wanted wanted = Wanted::Accesses);
    void fix(const PlanNode& node, std::int64_t iteration);

    /// The node's iterations; none if a guard fails. The loops around it must be fixed.
    [[nodiscard]] Range iterations(const PlanNode& node) const;
    /// Sub-ranges of `iterations`, in order, outside which the line is certainly not accessed.
    [[nodiscard]] std::vector<Range> candidates(const PlanNode& node, Range iterations);
    /// The first or last access to the line in some iterations of a node. It leaves the loops
    /// around that access fixed at its iteration.
    [[nodiscard]] std::optional<AccessInstance> touchIn(const PlanNode& node, Range iterations,
                                                        End end);

    /// The first access to the line after the instance's statement, or the last one before it. The
    /// target must cover the whole plan.
    [[nodiscard]] std::optional<AccessInstance> touchBeside(const AccessInstance& instance,
                                                            End end);
    /// Whether the line is accessed between `from` and `to`. The target must cover the whole plan.
    [[nodiscard]] bool isTouchedBetween(const AccessInstance& from, const AccessInstance& to);
    /// The two successive accesses to the line at the middle of the outermost loop that advances
    /// between `first` and `last`. Nothing if there is no such loop.
    [[nodiscard]] std::optional<std::pair<AccessInstance, AccessInstance>>
    middleGap(const AccessInstance& first, const AccessInstance& last);

    /// Steps done so far, each about a nanosecond.
    [[nodiscard]] std::int64_t work() const { return m_work; }
    [[nodiscard]] bool isExhausted() const { return m_work > m_mostWork; }

private:
    /// A term of the address whose value is not fixed, and the bytes that later terms can add.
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
    /// A null `from` means the start of the node, and a null `to` its end.
    [[nodiscard]] bool isTouchedBetween(const PlanNode& node, const AccessInstance* from,
                                        const AccessInstance* to);
    [[nodiscard]] std::optional<AccessInstance>
    touchBeside(const PlanNode& node, const AccessInstance& instance, End end);
    void gather(const PlanNode& node, LoopId wanted, std::vector<Range>& found);
    /// Sets the ranges of the loops from the node down to the site. With `solvesTriangular`, each
    /// triangular loop gets only the values that can reach the line, which tightens the bounds
    /// inside it. Returns false if the site cannot access the line.
    bool narrowLoops(const PlanNode& node, int site, bool solvesTriangular);
    void solve(int site, LoopId wanted, std::vector<Range>& found);
    /// Whether the unknowns from `at` on can add up to a value in `bytes`.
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
