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

/// The pairs of accesses that could touch the same element, among those made inside more than
/// `depth` loops. Identical accesses count once.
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

/// Keeps in `best` the conflict that is better to report. It prefers a certain one, then one in the
/// user's own statements, then the lexicographically first.
void keepFirst(std::optional<Conflict>& best, Conflict other);

/// The message for an uncertain conflict.
[[nodiscard]] Message cannotProve(const Conflict& conflict);

/// Pairs of instances, one of each site, in the same iteration of the `sharedDepth` outermost
/// loops. The nest and the sites must outlive it.
class PairSpace {
public:
    PairSpace(Prover& prover, const Nest& nest, const Site& source, const Site& sink,
              int sharedDepth);

    /// The pairs in which both accesses touch the same element.
    [[nodiscard]] isl::set touchingSameElement(const AccessPair& accesses) const;

    enum class First { Source, Sink };
    /// The subset of `pairs` in which the `first` instance runs earlier, by the lexicographic order
    /// of their times. It has one non-empty set for each entry of the times that decides the order.
    [[nodiscard]] std::vector<isl::set> ordered(const isl::set& pairs, First first,
                                                std::span<const Index> sourceTime,
                                                std::span<const Index> sinkTime) const;

    /// The lexicographically first of `pairs`, which must not be empty, in the unscheduled
    /// program's variables.
    [[nodiscard]] Conflict firstOf(const isl::set& pairs, const AccessPair& accesses) const;

private:
    [[nodiscard]] Index atSink(const Index& index) const;

    Prover& m_prover;
    const Nest& m_nest;
    const Site& m_source;
    const Site& m_sink;
    int m_sharedDepth;
    /// The source's loops, then the sink's unshared loops, under ids that no real loop has.
    PointSpace m_both;
    /// The same dimensions, under the ids of the sink's loops.
    PointSpace m_sinkSide;
    isl::set m_running;
};

} // namespace tilescope::inline schedule::inline dependence
