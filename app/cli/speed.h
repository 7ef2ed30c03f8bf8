#pragma once

#include "app/cli/json.h"
#include "app/cli/terminal.h"
#include "core/search/speed/bench.h"

namespace tilescope::inline cli {

/// What every command says of a run: whether it was right, where it ran, and how fast.
[[nodiscard]] Json speedJson(const Measurement& measurement);

/// `tune` on a CPU or a GPU: saves the best schedule, and prints it. Ctrl-C ends the search early.
[[nodiscard]] Result<void>
tuneByRunning(const Study& study, const RunOptions& options, double seconds, Terminal& terminal,
              const std::function<Result<void>(const std::string&)>& save);

} // namespace tilescope::inline cli
