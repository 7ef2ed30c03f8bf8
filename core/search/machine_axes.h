#pragma once

#include "core/search/sweep.h"

namespace tilescope::inline search {

/// A key of a machine that is worth sweeping, with values that make a valid machine.
struct MachineAxis {
    Message label; ///< "L1 size".
    SweepAxis axis;
};

/// Each cache's size, ways, line and replacement policy; each buffer's words and PEs; or a GPU's
/// sector, banks and L2.
[[nodiscard]] std::vector<MachineAxis> machineAxesOf(const Machine& machine);

/// The machine's own value on the axis of one of its keys, if the axis could have it.
[[nodiscard]] std::optional<std::int64_t> valueOnAxis(const Machine& machine,
                                                      const SweepAxis& axis);

/// As `SweepAxis::textOf`, but a size has its unit, and loses no digit: "48 KiB", "100 B".
[[nodiscard]] std::string valueLabel(const SweepAxis& axis, std::int64_t value);

/// "toy-cache, with L1.ways varied", or just `machine` if no axis is one of its keys.
[[nodiscard]] Message withVariedKeys(const Message& machine, const std::vector<SweepAxis>& axes);

} // namespace tilescope::inline search
