#pragma once

#include "core/job/ceilings.h"

#include <functional>

namespace tilescope {

/// C for the loops that find the processor's limits. It is compiled where it runs, like a kernel.
[[nodiscard]] std::string probeSource(int vectorBytes);

/// One of those loops. It works on `bytes` of `memory` in each thread, `repeats` times, and gives
/// the operations, bytes or loads that it got through.
using ProbeLoop = double(char* memory, long bytes, long repeats);

/// Takes a second or two. `loopNamed` finds the compiled loops, which start `threads` threads.
[[nodiscard]] Ceilings measureCeilings(const std::function<ProbeLoop*(const char*)>& loopNamed,
                                       int threads);

} // namespace tilescope
