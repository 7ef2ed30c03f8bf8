#pragma once

#include "core/schedule/dependence/prover.h"
#include "core/schedule/dependence/uses.h"
#include "core/schedule/schedule.h"

namespace tilescope::inline schedule::inline dependence {

/// Asks isl which write each read sees. A "pair" takes an instance of one use to one of another.
class Flows {
public:
    /// Without a prover it makes its own, since some answers decide what a step writes.
    Flows(const Nest& nest, Prover* prover);

    [[nodiscard]] const Prover& prover() const { return *m_prover; }

    /// Takes each instance, which is the values of its loops, to the subscripts that it may use.
    /// One that is not affine may be anything within its extent.
    [[nodiscard]] isl::map elementsOf(const Use& use) const;
    /// Takes each instance to the values of the indices there.
    [[nodiscard]] isl::map valuesAt(const Use& use, const std::vector<Index>& indices) const;

    /// The pairs that may touch one element, in whatever order they run.
    [[nodiscard]] isl::map meetings(const Use& a, const Use& b) const;
    /// Those in which `a` runs first, within one iteration of the outermost `depth` loops.
    [[nodiscard]] isl::map dependences(const Use& a, const Use& b, int depth) const;

    /// The instances of a read that may see a value from before that iteration, given all the
    /// `uses` of its array there.
    [[nodiscard]] isl::set exposed(const Use& read, std::span<const Use> uses, int depth) const;

    /// Names the first of the pairs, if there is one. The element is the one that `a` touches.
    [[nodiscard]] std::optional<Witness> witnessOf(const Use& a, const Use& b,
                                                   const isl::map& pairs) const;
    /// "A[3][4]".
    [[nodiscard]] std::string elementOf(const Witness& witness) const;

private:
    const Nest& m_nest;
    std::unique_ptr<Prover> m_ownProver;
    Prover* m_prover;
};

/// The pairs in which `a` runs first because of the loop at `level`, or, if that is their common
/// depth, because of where it stands.
[[nodiscard]] isl::map orderedAt(const isl::map& pairs, const Use& a, const Use& b, int level);
/// The pairs in which `a` runs first, within one iteration of the outermost `depth` loops.
[[nodiscard]] isl::map ordered(const isl::map& pairs, const Use& a, const Use& b, int depth);

/// Whether the use gives its element a value that owes nothing to the old one, whatever the data.
[[nodiscard]] bool overwrites(const Use& use);

} // namespace tilescope::inline schedule::inline dependence
