#pragma once

#include "core/machine/machine.h"

#include <string_view>

namespace tilescope {

/// "host" and the files in resources/machines: CPUs, then GPUs, then accelerators.
[[nodiscard]] std::vector<std::string> presetNames();

/// Ignores case. The machine's `name` is the preset's.
[[nodiscard]] std::optional<Machine> presetMachine(std::string_view name);

/// This computer's caches and cores, as hwloc reports them. Latencies are the defaults.
[[nodiscard]] const Machine& hostMachine();

} // namespace tilescope
