#pragma once

#include "core/experiment/figures/catalogue.h"
#include "core/model/locality/branches.h"

// The figures of the four localities. The catalogue has each for all references; those that take
// `only` can also show one. The study's machine is a CPU.

namespace tilescope {

using ChosenReference = std::optional<ReferenceId>;

[[nodiscard]] Result<Figure> reuseFigure(const FigureRequest& request, ChosenReference only);
[[nodiscard]] Result<Figure> missRatioFigure(const FigureRequest& request, ChosenReference only);
[[nodiscard]] Result<Figure> lineUseFigure(const FigureRequest& request);
[[nodiscard]] Result<Figure> strideFigure(const FigureRequest& request);
[[nodiscard]] Result<Figure> addressFigure(const FigureRequest& request, ChosenReference only);
[[nodiscard]] Result<Figure> branchFigure(const FigureRequest& request);
[[nodiscard]] Result<Figure> workingSetFigure(const FigureRequest& request);
[[nodiscard]] Result<Figure> workByLineFigure(const FigureRequest& request);

/// What those figures are made from, shared through the memo.
[[nodiscard]] Result<LocalityProfile> localityFor(const FigureRequest& request);
[[nodiscard]] Result<BranchLocality> branchesFor(const FigureRequest& request);

/// A figure with the source and the subtitle that suit how much of the run was looked at.
[[nodiscard]] Figure figureCovering(Coverage coverage, const Message& what, const Study& study);

/// The most rows that one of them has. The busiest are kept.
constexpr std::size_t kMostLocalityRows = 10;
/// In the order of the text.
[[nodiscard]] std::vector<ReferenceId> busiestReferences(const LocalityProfile& profile);
[[nodiscard]] std::vector<BranchProfile> busiestBranches(const BranchLocality& locality);

} // namespace tilescope
