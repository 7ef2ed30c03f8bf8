#pragma once

#include "core/model/accelerator/counts.h"
#include "core/model/machine_model.h"

namespace tilescope::inline model::inline accelerator {

struct CountedMapping {
    Mapping mapping;
    AcceleratorCounts counts;
};

/// The input's machine is an accelerator.
class AcceleratorModel final : public MachineModel {
public:
    using MachineModel::MachineModel;

    /// The counts are exact at any size, and quick.
    [[nodiscard]] Result<CountedMapping> counts() const;

    [[nodiscard]] bool has(Feature feature) const override { return feature == Feature::Mappings; }
    void addSizes(const MetricScope& scope) const override;
    [[nodiscard]] Result<Metrics> metrics(const CountOptions& options,
                                          const Progress& progress) const override;
    /// Of the buffers' capacities and the network. A later `bind` shrinks each PE's tile, so no
    /// single step can check those.
    [[nodiscard]] std::vector<LimitViolation> violations() const override;
    [[nodiscard]] Result<std::unique_ptr<Playback>>
    playback(const Progress& progress) const override;

private:
    [[nodiscard]] const Accelerator& machine() const { return *input().machine.as<Accelerator>(); }
};

} // namespace tilescope::inline model::inline accelerator
