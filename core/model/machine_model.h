#pragma once

#include "core/model/metrics.h"
#include "core/model/model_input.h"
#include "core/model/playback.h"

#include <array>

namespace tilescope::inline model {

/// What a kind of machine offers. A chart, page or command names the feature that it needs.
enum class Feature {
    Caches,   ///< Its description is a `Cpu`.
    Warps,    ///< Its description is a `Gpu`.
    Mappings, ///< Its description is an `Accelerator`.
    RealRuns, ///< Code for it can be compiled and timed.
};

struct CountOptions {
    Effort effort = Effort::Exact;
    /// Whether to find the causes of cache misses, which is slow. If unset, only short runs do.
    std::optional<bool> causes;
    bool fitsTile = false; ///< Whether to count the cache lines of one tile as well.
};

/// One way in which a scheduled nest asks more of the hardware than it has.
struct LimitViolation {
    std::array<int, 3> limit{}; ///< Equal for two nests that are past the same limit.
    Diagnostic problem;
};

/// A nest on a machine: all that differs between a CPU, a GPU and an accelerator. It is cheap to
/// make, since its counts are kept in the input's cache.
class MachineModel {
public:
    explicit MachineModel(ModelInput input) : m_input(std::move(input)) {}
    virtual ~MachineModel() = default;

    [[nodiscard]] virtual bool has(Feature feature) const = 0;
    /// Adds the machine's own sizes, such as "L1.ways".
    virtual void addSizes(const MetricScope& scope) const = 0;
    /// Every figure of the run. Among the scores, traffic comes first and time last.
    [[nodiscard]] virtual Result<Metrics> metrics(const CountOptions& options,
                                                  const Progress& progress = {}) const = 0;
    /// A quick estimate that grows with the run's time, by which the tuner ranks schedules.
    [[nodiscard]] virtual Result<double> cost(const Progress& progress) const;
    /// Those that only a whole schedule shows. Each step checks the others itself.
    [[nodiscard]] virtual std::vector<LimitViolation> violations() const { return {}; }
    [[nodiscard]] virtual Result<std::unique_ptr<Playback>>
    playback(const Progress& progress = {}) const = 0;

protected:
    [[nodiscard]] const ModelInput& input() const { return m_input; }
    [[nodiscard]] const Nest& nest() const { return *m_input.nest; }

private:
    ModelInput m_input;
};

/// The model for the input's kind of machine.
[[nodiscard]] std::unique_ptr<MachineModel> makeModel(ModelInput input);

} // namespace tilescope::inline model
