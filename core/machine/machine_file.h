#pragma once

#include "core/base/yaml/yaml.h"
#include "core/machine/machine.h"

namespace tilescope::inline machine {

/// Reads a machine file's text (docs/files.md).
[[nodiscard]] Result<Machine> parseMachine(std::string_view text);
/// Reads a machine that is written out inside another file.
[[nodiscard]] Result<Machine> readMachine(const Yaml& map);

/// Keys that have their default are left out.
[[nodiscard]] std::string machineText(const Machine& machine);
[[nodiscard]] Yaml writeMachine(const Machine& machine);

/// A cache level with the usual latency and bandwidth for its position, which is 0 for L1.
[[nodiscard]] CacheLevel defaultCacheLevel(std::size_t position);

} // namespace tilescope::inline machine
