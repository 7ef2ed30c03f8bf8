#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/machine_model.h"

namespace tilescope::inline model::inline cpu {

/// The input's machine is a CPU.
class CpuModel final : public MachineModel {
public:
    using MachineModel::MachineModel;

    /// With the misses over time, so that one simulation serves the charts and the timeline too.
    /// It may have the causes of misses even if the options do not ask for them.
    [[nodiscard]] Result<CacheCounts> counts(const CountOptions& options,
                                             const Progress& progress) const;
    /// What `counts` would give at once, if that has been counted already.
    [[nodiscard]] std::optional<CacheCounts> knownCounts(Effort effort, bool needsCauses) const;

    [[nodiscard]] bool has(Feature feature) const override;
    void addSizes(const MetricScope& scope) const override;
    [[nodiscard]] Result<Metrics> metrics(const CountOptions& options,
                                          const Progress& progress) const override;
    [[nodiscard]] Result<std::unique_ptr<Playback>>
    playback(const Progress& progress) const override;

private:
    [[nodiscard]] const Cpu& cpu() const { return *input().machine.as<Cpu>(); }
};

} // namespace tilescope::inline model::inline cpu
