#pragma once

#include "core/model/accelerator/tiling.h"

namespace tilescope::inline model::inline accelerator {

/// What stays in the PEs while the rest streams past (Chen, Emer and Sze, ISCA 2016).
enum class Dataflow {
    WeightStationary,
    OutputStationary,
    InputStationary,
    RowStationary,
    NoLocalReuse,
};

/// The dataflows that a schedule can be written for.
inline constexpr std::array kStationaryDataflows{
    Dataflow::WeightStationary, Dataflow::OutputStationary, Dataflow::InputStationary,
    Dataflow::RowStationary};

/// As JSON and the command line spell it: "weight-stationary".
[[nodiscard]] std::string_view keyOf(Dataflow dataflow);
/// "Weight-stationary"
[[nodiscard]] Message titleOf(Dataflow dataflow);

/// How many levels lie inside a PE: those inside the innermost fan-out, or else the first.
[[nodiscard]] int levelsInPe(const Accelerator& machine);

/// A convolution's window along one subscript of its input, such as `p + r`.
struct Window {
    int filterDimension = 0;
    int outputDimension = 0;
};

/// The convolution windows, in the order of the input's subscripts: rows, then columns.
[[nodiscard]] std::vector<Window> windowsOf(const Workload& workload);

/// The operand that the PEs keep and that the innermost temporal loop leaves in place or, failing
/// that, the one whose tile is used longest.
[[nodiscard]] std::optional<int> stationaryOperand(const Tiling& tiling);

/// The dataflow according to what the PEs keep, even if they use each word only once. The mapper
/// uses this, since a layer may have no reuse at all.
[[nodiscard]] Dataflow nominalDataflowOf(const Tiling& tiling);

/// The nominal dataflow if a PE reuses the words that it keeps, and otherwise NoLocalReuse.
[[nodiscard]] Dataflow dataflowOf(const Tiling& tiling);

} // namespace tilescope::inline model::inline accelerator
