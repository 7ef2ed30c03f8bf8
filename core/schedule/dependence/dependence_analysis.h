#pragma once

#include "core/schedule/dependence/prover.h"
#include "core/schedule/dependence/uses.h"
#include "core/schedule/schedule.h"

namespace tilescope::inline schedule::inline dependence {

/// Exact dependence analysis with isl, such as which write each read sees. A set of "pairs" is a
/// map from the instances of one use to those of another.
class DependenceAnalysis {
public:
    /// If `prover` is null it creates its own, since some steps need the analysis to build their
    /// nest.
    DependenceAnalysis(const Nest& nest, Prover* prover);

    [[nodiscard]] const Prover& prover() const { return *m_prover; }

    /// Maps each instance (the values of its loops) to the subscripts that it may access. A
    /// subscript that is not affine may have any value within its extent.
    [[nodiscard]] isl::map elementsOf(const Use& use) const;
    /// Maps each instance of the use to the values of `indices` at that instance.
    [[nodiscard]] isl::map valuesAt(const Use& use, const std::vector<Index>& indices) const;

    /// The pairs in which `atA` has the same values at `a`'s instance as `atB` has at `b`'s.
    [[nodiscard]] isl::map agreeing(const Use& a, const std::vector<Index>& atA, const Use& b,
                                    const std::vector<Index>& atB) const;
    /// The pairs that may touch one element, in whatever order they run.
    [[nodiscard]] isl::map sameElementPairs(const Use& a, const Use& b) const;
    /// The pairs that may touch one element and in which `a` runs first, within one iteration of
    /// the outermost `depth` loops.
    [[nodiscard]] isl::map dependences(const Use& a, const Use& b, int depth) const;

    /// The instances of a read that may see a value from before the current iteration of the
    /// outermost `depth` loops. `uses` are all the uses of its array in that iteration.
    [[nodiscard]] isl::set upwardExposed(const Use& read, std::span<const Use> uses,
                                         int depth) const;

    /// A witness for the first of the pairs, if there is one. Its element is the one `a` touches.
    [[nodiscard]] std::optional<Witness> witnessOf(const Use& a, const Use& b,
                                                   const isl::map& pairs) const;
    /// The witness's element as text: "A[3][4]".
    [[nodiscard]] std::string elementOf(const Witness& witness) const;

private:
    const Nest& m_nest;
    std::unique_ptr<Prover> m_ownProver;
    Prover* m_prover;
};

/// The pairs in which `a` runs first because of the loop at `level` or, if `level` is their common
/// depth, because it comes first in the text.
[[nodiscard]] isl::map orderedAt(const isl::map& pairs, const Use& a, const Use& b, int level);
/// The pairs in which `a` runs first, within one iteration of the outermost `depth` loops.
[[nodiscard]] isl::map ordered(const isl::map& pairs, const Use& a, const Use& b, int depth);

/// Whether the use is a killing write: whatever the data, it replaces the element's old value.
[[nodiscard]] bool overwrites(const Use& use);

} // namespace tilescope::inline schedule::inline dependence
