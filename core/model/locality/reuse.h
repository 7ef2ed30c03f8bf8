#pragma once

#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "core/machine/machine.h"

#include <map>
#include <unordered_map>

namespace tilescope::inline model::inline locality {

/// An access's reuse distance is the number of other lines touched since its own line was. A fully
/// associative LRU cache hits exactly when that is below its capacity (Mattson et al., 1970).
class ReuseDistances {
public:
    /// Empty at a line's first touch.
    [[nodiscard]] std::optional<std::int64_t> access(std::int64_t line);

private:
    [[nodiscard]] std::int64_t marksUpTo(std::size_t time) const;

    std::unordered_map<std::int64_t, std::size_t> m_lastTouches;
    /// A Fenwick tree over time, with a 1 at each line's last touch (Bennett and Kruskal, 1975).
    std::vector<std::int32_t> m_marks{0};
};

/// The cache sizes at which reuse is judged, in lines of the first level, ascending: each level's
/// own, and the powers of two up to the size of the nest's arrays, or 2^22 lines.
[[nodiscard]] std::vector<std::int64_t> reuseCapacities(const Nest& nest, const Cpu& cpu);

/// The histogram bucket of a reuse distance: the first capacity that would hit, or one past the
/// last if none would.
[[nodiscard]] std::size_t bucketOf(std::optional<std::int64_t> distance,
                                   const std::vector<std::int64_t>& capacities);

/// Each reference's accesses by bucket.
using ReuseHistograms = std::map<ReferenceId, std::vector<std::int64_t>>;

/// For a run too long to trace: estimates the misses at each capacity, and takes the differences.
[[nodiscard]] Result<ReuseHistograms> estimateReuses(const Nest& nest, const Cpu& cpu,
                                                     const Progress& progress = {});

} // namespace tilescope::inline model::inline locality
