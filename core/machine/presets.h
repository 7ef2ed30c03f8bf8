#pragma once

#include "core/base/message.h"
#include "core/machine/machine.h"

#include <string_view>

namespace tilescope::inline machine {

/// This computer and the files in resources/machines: CPUs, then GPUs, then accelerators.
[[nodiscard]] std::vector<std::string> presetNames();

/// Ignores case. The machine's `name` is the preset's.
[[nodiscard]] std::optional<Machine> presetMachine(std::string_view name);

/// This computer's fastest kind of core, with its caches, as far as this program may use them. The
/// latencies are the defaults.
[[nodiscard]] const Machine& hostMachine();

/// One machine for each kind of core: "host", then "host-2" and so on.
[[nodiscard]] const std::vector<Machine>& hostMachines();

/// Notes for the user on what `hostMachine` leaves out or assumes.
[[nodiscard]] std::vector<Message> hostCaveats();

} // namespace tilescope::inline machine
