#pragma once

#include "core/analysis/boxes.h"
#include "core/analysis/sites.h"
#include "core/ir/addresses.h"

#include <map>
#include <set>

// Footprints: what accesses touch while loop variables run over ranges of numbers. A footprint is
// given as a bounding box, as an estimated size, or line by line.
//
// Three other calculators answer questions that these cannot, and their headers say why:
// schedule/footprint.h, model/cpu/touched_boxes.h and model/accelerator/tiling.h.

namespace tilescope::inline analysis {

/// For each array, the bounding box of the elements that are touched.
using SubscriptBoxes = std::map<ArrayId, Box>;

/// `variables` holds the ranges of the loops around the nodes, by LoopId. Guards are ignored, and
/// so are references whose subscripts are not affine.
[[nodiscard]] SubscriptBoxes boxesTouchedBy(std::span<const Node> nodes, Box variables);

/// Whether an index skips values, as `2*i` does, if its terms are taken to be independent.
[[nodiscard]] bool hasGaps(const Index& index, const Box& variables);

/// About how many lines, or sectors, are touched by accesses of `accessBytes` at `address` plus
/// each of the `offsets`. It takes the address's terms to be independent, and so costs the same at
/// any size.
[[nodiscard]] double estimatedLines(const Index& address, const std::set<std::int64_t>& offsets,
                                    const Box& variables, std::int64_t accessBytes,
                                    std::int64_t lineBytes);

enum class WhichIteration { First, Middle, Last };

/// The loop's variable in that iteration, given the values of the loops around it by LoopId.
[[nodiscard]] std::int64_t valueIn(WhichIteration which, const Loop& loop,
                                   std::span<const std::int64_t> variables);

/// The cache lines that one access touches in one iteration of a loop, at a CPU's addresses. Only
/// affine `if`s are followed: any other condition is taken to let the access happen.
class LineFootprint {
public:
    /// Is given lines that are all touched. They may have been given before. False stops.
    using Visit = std::function<bool(Range lines)>;

    /// One for each access to memory in the loop, which is in the same iteration as the loops
    /// around it: all in their first, say. With no loop, they cover the whole run. They point into
    /// the table.
    [[nodiscard]] static std::vector<LineFootprint>
    allIn(const SiteTable& sites, const Loop* loop, WhichIteration which, std::int64_t lineBytes);

    [[nodiscard]] const SiteAccess& access() const { return *m_access; }

    /// Lists the lines. A loop that leaves the address alone is not run, and the loop that moves it
    /// least is one range, so a tile of a matrix takes a step a row. False if `visit` stops it, if
    /// it takes more than `mostSteps`, or if data picks the element.
    [[nodiscard]] bool list(std::int64_t mostSteps, const Visit& visit) const;

    /// A rough stand-in for lines that cannot be listed: from the first line that the access can
    /// reach to the last, but no more lines than it has runs.
    [[nodiscard]] Range roughLines() const;

private:
    class Lister;

    const Site* m_site = nullptr;
    const SiteAccess* m_access = nullptr;
    std::optional<Index> m_address; ///< Missing if data picks the element.
    Range m_arrayBytes;
    std::int64_t m_lineBytes = 1;
    std::size_t m_depth = 0; ///< How many of the site's loops stand still.
    /// The values of those loops, by LoopId. Missing if one of them has no iteration.
    std::optional<std::vector<std::int64_t>> m_variables;
};

} // namespace tilescope::inline analysis
