#pragma once

#include "core/figures/catalogue.h"
#include "core/model/locality/branches.h"

// The figures of the four kinds of locality. In the catalogue each covers all references; those
// that take `only` can also show a single one. The study's machine must be a CPU.

namespace tilescope::inline figures {

using ChosenReference = std::optional<ReferenceId>;

[[nodiscard]] Result<Figure> reuseFigure(const FigureRequest& request, ChosenReference only);
[[nodiscard]] Result<Figure> missRatioFigure(const FigureRequest& request, ChosenReference only);
[[nodiscard]] Result<Figure> lineUseFigure(const FigureRequest& request);
[[nodiscard]] Result<Figure> strideFigure(const FigureRequest& request);
[[nodiscard]] Result<Figure> addressFigure(const FigureRequest& request, ChosenReference only);
[[nodiscard]] Result<Figure> branchFigure(const FigureRequest& request);
[[nodiscard]] Result<Figure> workingSetFigure(const FigureRequest& request);
[[nodiscard]] Result<Figure> workByLineFigure(const FigureRequest& request);

/// Accesses by reuse distance.
struct Reuses {
    using Histogram = std::vector<std::int64_t>;

    Coverage coverage = Coverage::Whole;
    /// The upper end of each bucket. One more bucket holds first touches.
    std::vector<std::int64_t> capacityBytes;
    ReuseHistograms histograms;
    Histogram total;
};

/// The last bucket that a level holds.
[[nodiscard]] std::size_t bucketOfLevel(const Reuses& reuses, const CacheLevel& level);
/// The share of the accesses in the buckets after `bucket`, which miss at that capacity.
[[nodiscard]] double missRatio(const Reuses::Histogram& histogram, std::size_t bucket);

/// A working set in bytes, beside the machine's caches.
struct LoopFootprint {
    std::string loop; ///< Empty for the whole run.
    std::vector<std::pair<std::string, std::int64_t>> arrayBytes;
    std::int64_t bytes = 0;
    std::optional<std::size_t> level; ///< The innermost level that holds it.
    bool isExact = true;

    [[nodiscard]] Message label() const
    {
        return loop.empty() ? msg("whole run") : msg("one %1", code(loop));
    }
};

/// What those figures are made from, kept in the study's cache.
[[nodiscard]] Result<Reuses> reusesFor(const FigureRequest& request, ChosenReference only);
[[nodiscard]] Result<std::vector<LoopFootprint>> footprintsFor(const FigureRequest& request);
[[nodiscard]] Result<LocalityProfile> localityFor(const FigureRequest& request);
[[nodiscard]] Result<BranchLocality> branchesFor(const FigureRequest& request);

/// A figure with the source and the subtitle that suit how much of the run was looked at.
[[nodiscard]] Figure figureCovering(Coverage coverage, const Message& what, const Study& study);

/// "+64 B".
[[nodiscard]] std::string strideText(std::int64_t bytes);

/// The most rows in a locality figure. The most frequently executed ones are kept.
constexpr std::size_t kMostLocalityRows = 10;
/// The most frequently executed references and branches, in source order.
[[nodiscard]] std::vector<ReferenceId> busiestReferences(const LocalityProfile& profile);
[[nodiscard]] std::vector<BranchProfile> busiestBranches(const BranchLocality& locality);

} // namespace tilescope::inline figures
