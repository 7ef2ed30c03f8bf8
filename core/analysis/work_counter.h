#pragma once

#include "core/analysis/work.h"
#include "core/ir/ranges.h"

#include <unordered_map>

namespace tilescope::inline analysis {

/// Counts the work in parts of one nest, which must outlive it. It finds stretches of a loop's
/// iterations that all do the same amount, so whole tiles cost one count, however many there are.
class WorkCounter {
public:
    /// Receives `count` iterations from number `first` on, which each do `each`. Return false to
    /// stop.
    using Visit = std::function<bool(std::int64_t first, std::int64_t count, const Work& each)>;

    explicit WorkCounter(const Nest& nest);

    /// `variables` holds the values of the loops around the part, by LoopId. Those of the loops
    /// inside it are used as scratch.
    [[nodiscard]] Work of(const Block& block, std::vector<std::int64_t>& variables) const;
    [[nodiscard]] Work of(const Node& node, std::vector<std::int64_t>& variables) const;
    /// Goes through the loop's iterations in order, a stretch at a time.
    void forEachStretch(const Loop& loop, std::vector<std::int64_t>& variables,
                        const Visit& visit) const;

private:
    /// What, inside a loop, makes one iteration's work differ from another's.
    struct Shape {
        std::vector<Index> forms; ///< Inner loops' widths, and their starts where those matter.
        std::vector<const Expr*> conditions;
        std::vector<const Loop*> outer;
        std::vector<const Loop*> inner;
        /// The work varies throughout the loop, as in a triangular nest, and not only at an edge.
        bool isTriangular = false;
    };

    void findShapes(const Block& block, std::vector<const Loop*>& outer);
    void chooseSampling(const Nest& nest);
    [[nodiscard]] bool isUniform(const Loop& loop, const std::vector<std::int64_t>& variables,
                                 Range values) const;
    bool visitStretches(const Loop& loop, std::vector<std::int64_t>& variables, Range iterations,
                        std::int64_t grain, const Visit& visit) const;

    const Nest& m_nest;
    std::vector<Shape> m_shapes; ///< By LoopId.
    std::unordered_map<const Statement*, Work> m_statementWork;
    /// A loop whose iterations differ is sampled at no more than about this many of them.
    std::int64_t m_mostSamples = kIndexLimit;
};

} // namespace tilescope::inline analysis
