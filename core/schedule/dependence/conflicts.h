#pragma once

#include "core/schedule/dependence/prover.h"
#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline dependence {

/// Two accesses to one array, of which at least one writes.
struct AccessPair {
    const SiteAccess* source = nullptr;
    const SiteAccess* sink = nullptr;

    [[nodiscard]] bool commutes() const { return source->commutesWith(*sink); }
    [[nodiscard]] Witness::Kind kind() const;
};

/// The pairs that could meet in one element, among the accesses made inside more than `depth`
/// loops. Accesses that are written alike count once.
[[nodiscard]] std::vector<AccessPair> accessPairsOf(const Site& source, const Site& sink,
                                                    int depth);

/// Two instances that touch one element.
struct Conflict {
    Witness witness;
    std::string elementName;
    bool isUncertain = false;
    std::optional<ReductionKind> reduction; ///< Set if the two accesses commute.
    bool involvesCopy = false;
};

/// Keeps the conflict that is the better one to tell: certain, in the user's own statements, and
/// then lexicographically first.
void keepFirst(std::optional<Conflict>& best, Conflict other);

/// What to say of a conflict that is uncertain.
[[nodiscard]] Message cannotProve(const Conflict& conflict);

/// Pairs of instances, one of each site, in the same iteration of the `sharedDepth` outermost
/// loops. The nest and the sites must outlive it.
class PairSpace {
public:
    PairSpace(Prover& prover, const Nest& nest, const Site& source, const Site& sink,
              int sharedDepth);

    /// The pairs in which both accesses touch the same cell.
    [[nodiscard]] isl::set meeting(const AccessPair& accesses) const;

    enum class First { Source, Sink };
    /// Those of the pairs in which one instance comes first, by the lexicographic order of their
    /// times. Each part is decided by one entry of the times, and none is empty.
    [[nodiscard]] std::vector<isl::set> ordered(const isl::set& pairs, First first,
                                                std::span<const Index> sourceTime,
                                                std::span<const Index> sinkTime) const;

    /// The first of the pairs, of which there is one, in the unscheduled program's variables.
    [[nodiscard]] Conflict firstOf(const isl::set& pairs, const AccessPair& accesses) const;

private:
    [[nodiscard]] Index atSink(const Index& index) const;

    Prover& m_prover;
    const Nest& m_nest;
    const Site& m_source;
    const Site& m_sink;
    int m_sharedDepth;
    /// The source's loops, then the sink's own, under numbers that no loop has.
    PointSpace m_both;
    /// The same dimensions, as the sink names them.
    PointSpace m_sinkSide;
    isl::set m_running;
};

} // namespace tilescope::inline schedule::inline dependence
