#pragma once

#include "app/cli/terminal.h"
#include "core/experiment/study.h"

namespace tilescope::inline cli {

struct SimulateOptions {
    bool estimates = false;
    bool findsCauses = false;
    std::string transfersFile;
};

/// Each counts what the study does on one kind of machine, and prints it as text or JSON.
[[nodiscard]] Result<void> simulateAccelerator(const Study& study, const SimulateOptions& options,
                                               Terminal& terminal);
[[nodiscard]] Result<void> simulateCpu(const Study& study, const SimulateOptions& options,
                                       Terminal& terminal);
[[nodiscard]] Result<void> simulateGpu(const Study& study, const SimulateOptions& options,
                                       Terminal& terminal);

} // namespace tilescope::inline cli
