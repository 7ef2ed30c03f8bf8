#pragma once

#include "app/cli/command.h"
#include "core/machine/machine_edit.h"

namespace tilescope::inline cli {

/// Removes the texts of `-D` that set a key of the machine, and returns what they set.
[[nodiscard]] Result<std::vector<KeyAssignment>>
takeKeyAssignments(std::vector<std::string>& defines);

/// `-m` and `-D`, for a command that has a machine and no FILE.
class MachineOptions {
public:
    explicit MachineOptions(std::string usualMachine) : m_name(std::move(usualMachine)) {}

    /// `help` describes `-m`.
    [[nodiscard]] Options options(Message help);
    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] Result<Machine> read() const;

private:
    std::string m_name;
    std::vector<std::string> m_defines;
};

} // namespace tilescope::inline cli
