#pragma once

#include "app/cli/terminal.h"
#include "core/experiment/study.h"
#include "core/model/gpu/occupancy.h"

namespace tilescope::inline cli {

/// Each counts what the study does on one kind of machine, and prints it as text or JSON.
[[nodiscard]] Result<void> simulateOn(const Cpu& cpu, const Study& study,
                                      const CountOptions& options, Terminal& terminal);
[[nodiscard]] Result<void> simulateOn(const Gpu& gpu, const Study& study,
                                      const CountOptions& options, Terminal& terminal);
[[nodiscard]] Result<void> simulateOn(const Accelerator& machine, const Study& study,
                                      const CountOptions& options, Terminal& terminal);

/// Prints `details` as JSON, with each of the study's metrics added at its path. The details are
/// what has no metric, such as names, and they hold an element for each place in a list.
[[nodiscard]] Result<void> printMetricsJson(Json details, const Study& study,
                                            const CountOptions& options, Terminal& terminal);

/// The occupancy as both `occupancy` and `simulate` print it.
[[nodiscard]] Json jsonOf(const Occupancy& occupancy);
void printOccupancy(const Occupancy& occupancy, const BlockNeeds& needs, const Gpu& gpu,
                    Terminal& terminal);

} // namespace tilescope::inline cli
