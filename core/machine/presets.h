#pragma once

#include "core/base/message.h"
#include "core/machine/machine.h"

#include <string_view>

namespace tilescope::inline machine {

/// This computer and the files in resources/machines: CPUs, then GPUs, then accelerators.
[[nodiscard]] std::vector<std::string> presetNames();

/// Ignores case. The machine's `name` is the preset's.
[[nodiscard]] std::optional<Machine> presetMachine(std::string_view name);

/// The caches and the cores of the fastest kind that this program may use. Latencies are the
/// defaults.
[[nodiscard]] const Machine& hostMachine();

/// One machine for each kind of core: "host", then "host-2" and so on.
[[nodiscard]] const std::vector<Machine>& hostMachines();

/// What a user of `hostMachine` should know that it leaves out or assumes.
[[nodiscard]] std::vector<Message> hostCaveats();

} // namespace tilescope::inline machine
