#pragma once

#include "core/experiment/study.h"
#include "core/search/mapper/mapper.h"
#include "core/search/plans/network.h"

namespace tilescope::inline search::inline plans {

/// A mapping that the mapper chose, ready to show or to use.
struct MapperPlan {
    Mapping mapping;
    AcceleratorCounts counts;
    Dataflow dataflow = Dataflow::NoLocalReuse; ///< As recognised from the mapping.
    std::string schedule;

    [[nodiscard]] MappingCost cost() const { return {counts.energyPj, counts.cycles}; }
};

/// Builds the plan for a mapping of `workloadOf(nest)`.
[[nodiscard]] MapperPlan planOf(const Mapping& mapping, const Nest& nest,
                                const Accelerator& machine);

/// The study's own schedule as a plan, if the model can count it and the machine can run it.
[[nodiscard]] std::optional<MapperPlan> currentPlan(const Study& study);

/// The study with the plan's schedule in place of its own. The mapper knows the hardware's limits
/// but not the program's dependences, so this refuses a plan that breaks one.
[[nodiscard]] Result<Study> studyOf(const MapperPlan& plan, const Study& study,
                                    const Progress& progress = {});

/// The best plan with one dataflow for an unscheduled nest. Row-stationary is refused unless the
/// nest is a convolution.
[[nodiscard]] Result<MapperPlan> planDataflow(const Nest& nest, const Accelerator& machine,
                                              Dataflow dataflow, Objective objective,
                                              const Progress& progress = {});

/// The best plan with one dataflow, or why there is none.
struct DataflowPlan {
    Dataflow dataflow = Dataflow::WeightStationary;
    Result<MapperPlan> plan;
};

/// `planDataflow` for each of `kStationaryDataflows`.
[[nodiscard]] Result<std::vector<DataflowPlan>> planDataflows(const Nest& nest,
                                                              const Accelerator& machine,
                                                              Objective objective,
                                                              const Progress& progress = {});

struct LayerPlans {
    Layer layer;
    std::string program;
    MapperPlan best;
    std::vector<DataflowPlan> byDataflow; ///< In `kStationaryDataflows` order, if requested.

    /// The index in `byDataflow` of the dataflow that suits the layer best.
    [[nodiscard]] std::optional<std::size_t> winner(Objective objective) const;
    /// The cost of the dataflow with this index, relative to `best`. Empty if it has no plan.
    [[nodiscard]] std::optional<double> relativeCostOf(std::size_t dataflow,
                                                       Objective objective) const;
};

struct NetworkPlans {
    std::string name;
    Objective objective = Objective::Product;
    std::vector<LayerPlans> layers;

    /// The sum of the costs of the layers' best plans.
    [[nodiscard]] MappingCost total() const;
    /// The total cost if every layer uses the dataflow with this index in `byDataflow`, relative to
    /// the total of the best plans. Empty if some layer cannot use that dataflow.
    [[nodiscard]] std::optional<double> relativeCostOf(std::size_t dataflow) const;
};

struct NetworkOptions {
    MapperOptions mapper;
    bool comparesDataflows = false;
    /// Called after each layer, on the search's thread.
    std::function<void(const NetworkPlans&)> onLayer;
};

/// Maps each layer by itself, with its inputs and outputs in the last level.
[[nodiscard]] Result<NetworkPlans> planNetwork(const Network& network, const Accelerator& machine,
                                               const NetworkOptions& options = {},
                                               const Progress& progress = {});

} // namespace tilescope::inline search::inline plans
