#pragma once

#include "core/search/plans/plans.h"

namespace tilescope::inline search::inline plans {

/// A stacked bar for each dataflow that has a plan, and one for `current`.
[[nodiscard]] Figure dataflowEnergyFigure(const std::vector<DataflowPlan>& plans,
                                          const std::optional<MapperPlan>& current);
/// Likewise, stacked bars of the words that are read or updated outside the PEs.
[[nodiscard]] Figure dataflowTrafficFigure(const std::vector<DataflowPlan>& plans,
                                           const std::optional<MapperPlan>& current,
                                           const Accelerator& machine);

/// Energy against cycles: the Pareto front with one point chosen, the mappings tried near it, and
/// `current`.
[[nodiscard]] Figure frontFigure(const MapperResult& result, const MappingCost& chosen,
                                 Objective objective, const std::optional<MapperPlan>& current);

/// A cell for each layer (x) and dataflow (y): its cost relative to the layer's best mapping.
/// Layers of `network` that are not planned yet stay empty.
[[nodiscard]] Figure layerFigure(const NetworkPlans& plans, const Network& network);
/// What each dataflow costs if every layer must use it.
[[nodiscard]] Figure fixedDataflowFigure(const NetworkPlans& plans);

} // namespace tilescope::inline search::inline plans
