#pragma once

#include "core/model/gpu/counts.h"
#include "core/model/machine_model.h"

namespace tilescope::inline model::inline gpu {

/// The input's machine is a GPU.
class GpuModel final : public MachineModel {
public:
    using MachineModel::MachineModel;

    [[nodiscard]] Result<WarpCounts> counts(Effort effort, const Progress& progress) const;

    [[nodiscard]] bool has(Feature feature) const override;
    void addSizes(const MetricScope& scope) const override;
    [[nodiscard]] Result<Metrics> metrics(const CountOptions& options,
                                          const Progress& progress) const override;
    /// The busiest of the pipes, in cycles of a multiprocessor. Too few warps leave them idle.
    [[nodiscard]] Result<double> cost(const Progress& progress) const override;
    [[nodiscard]] Result<std::unique_ptr<Playback>>
    playback(const Progress& progress) const override;

private:
    [[nodiscard]] const Gpu& gpu() const { return *input().machine.as<Gpu>(); }
};

} // namespace tilescope::inline model::inline gpu
