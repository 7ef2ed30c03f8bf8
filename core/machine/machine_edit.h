#pragma once

#include "core/base/yaml/yaml.h"
#include "core/machine/machine.h"

// A machine is changed by writing it out as its file would have it, changing that, and reading it
// back. So the command line, sweeps and the machine page share the file's spellings and rules.

namespace tilescope::inline machine {

/// Every key but the machine's name, even those that have their default.
[[nodiscard]] Yaml writeMachineInFull(const Machine& machine);

/// The map's value for a key such as "fanout.x". It is added, empty, if the map lacks it.
[[nodiscard]] Yaml& entryOf(Yaml& map, const std::string& key);

/// A new value for one key of a machine.
struct KeyAssignment {
    /// "L1.ways" or "Buffer.fanout.x" for a level's key, and "machine.cores" for the others.
    std::string name;
    std::string value; ///< As in a machine file. If it is empty, the key takes its default.
};

/// Whether the name has the form of a machine's key, which no parameter's or macro's has.
[[nodiscard]] bool isMachineKeyName(std::string_view name);

/// The key's present value, as a machine file would have it. Fails, with a suggestion, if the
/// machine has no such level or key.
[[nodiscard]] Result<std::string> keyValueOf(const Machine& machine, const std::string& name);

/// Makes all the changes, and only then checks the machine, since keys such as a size and a line
/// may fit only together. Its name then tells the changes: "desktop with L1.ways=1".
[[nodiscard]] Result<Machine> withKeys(const Machine& machine,
                                       const std::vector<KeyAssignment>& assignments);

} // namespace tilescope::inline machine
