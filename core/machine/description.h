#pragma once

#include "core/base/message.h"
#include "core/machine/machine.h"

// A machine in words, for readers who have only an exported picture or table.

namespace tilescope::inline machine {

/// "fully associative", "direct-mapped" or "4-way".
[[nodiscard]] Message associativityOf(const CacheLevel& level);

/// Its own name. A machine without one is named after the preset from which it differs in at most
/// three keys, as in "toy-cache with L1.ways=2", or else is "a custom CPU", GPU or accelerator.
[[nodiscard]] Message machineNameOf(const Machine& machine);

/// Its name and its main sizes: "toy-cache (L1: 256 B, fully associative, 16 B lines)". For the
/// host, they start with the processor's name.
[[nodiscard]] Message describeMachine(const Machine& machine);

/// The name if that says which machine it is, and else the description.
[[nodiscard]] Message identifyMachine(const Machine& machine);

} // namespace tilescope::inline machine
