#pragma once

#include "core/schedule/sites.h"

namespace tilescope::inline schedule::inline dependence {

/// One read or write in the text, and where it stands.
struct Use {
    const Site* site = nullptr;
    SiteAccess access;
    /// The nodes that lead to its statement or its `if`, outermost first, and last that node.
    std::vector<Position> path;
    int order = 0; ///< Its position among the accesses of its site.

    [[nodiscard]] const Expr& reference() const { return *access.reference; }
    [[nodiscard]] ArrayId array() const { return access.reference->array; }
    [[nodiscard]] bool isInCondition() const;
    /// The loops around the use, outermost first.
    [[nodiscard]] std::span<const Loop* const> loops() const
    {
        return std::span(site->loops).first(access.depth);
    }
};

/// A range of consecutive nodes in a block. It runs once in each iteration of the loops around it.
struct Region {
    Block* block = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<const Loop*> outer; ///< The loops around it, outermost first.

    [[nodiscard]] std::span<Node> nodes() const
    {
        return std::span(*block).subspan(begin, end - begin);
    }
    [[nodiscard]] int depth() const { return static_cast<int>(outer.size()); }
    [[nodiscard]] bool holds(const Use& use) const;
    [[nodiscard]] bool declares(ArrayId array) const;
    /// Inserts nodes before and after the region. The region still covers only its old nodes.
    void surround(Block before, Block after);
};

/// The region of the loop's body or, without a loop, of the whole nest.
[[nodiscard]] Region bodyOf(Nest& nest, std::optional<LoopId> loop);
/// The loop itself, with all its iterations.
[[nodiscard]] Region regionOf(Nest& nest, LoopId loop);

/// All uses of a nest, in source order. They are valid until the nest changes.
class UseTable {
public:
    explicit UseTable(const Nest& nest);
    UseTable(const UseTable&) = delete;
    UseTable& operator=(const UseTable&) = delete;

    [[nodiscard]] const std::vector<Use>& all() const { return m_uses; }
    [[nodiscard]] std::vector<Use> of(ArrayId array) const;
    [[nodiscard]] std::vector<Use> of(ArrayId array, const Region& region) const;

private:
    std::vector<Site> m_sites;
    std::vector<Use> m_uses;
};

/// How many loops enclose both uses.
[[nodiscard]] int commonDepth(const Use& a, const Use& b);
/// Whether `b` can follow `a` within one iteration of the loops around both.
[[nodiscard]] bool precedesInText(const Use& a, const Use& b);

} // namespace tilescope::inline schedule::inline dependence
