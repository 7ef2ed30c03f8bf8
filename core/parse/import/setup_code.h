#pragma once

#include "core/parse/import/kernel.h"

namespace tilescope::inline parse::c {

/// Removes a function's setup code (allocation, timing, printing) from `kernel`, which initially is
/// the whole body. Refuses a statement that can be neither converted nor left out without changing
/// what the kernel computes, and a loop that may be the kernel itself.
void leaveOutSetupCode(EffectFinder& finder, Kernel& kernel);

/// The statements of a function's body that stand between its calls of a timer, or hold such calls.
[[nodiscard]] Cursors timedStatements(EffectFinder& finder, CXCursor function);

} // namespace tilescope::inline parse::c
