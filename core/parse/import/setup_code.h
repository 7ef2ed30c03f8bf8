#pragma once

#include "core/parse/import/kernel.h"

namespace tilescope::inline parse::c {

/// Cuts a function that also allocates, times or prints down to its work. `kernel` comes as the
/// whole body. Refuses a statement that can be neither converted nor left out without changing
/// what that work computes, and a loop that may be the work itself.
void leaveOutChores(EffectFinder& finder, Kernel& kernel);

/// The statements of a function's body that stand between its calls of a timer, or hold such calls.
[[nodiscard]] Cursors timedStatements(EffectFinder& finder, CXCursor function);

} // namespace tilescope::inline parse::c
