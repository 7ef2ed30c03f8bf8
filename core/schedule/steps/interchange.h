#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline steps {

/// Moves a loop outside the loop around it, which is first distributed if it holds more. Exactly
/// the same instances run. Both loops keep their ids; copies of the outer one get new ones.
///
///   for i in 0..N               for j in 0..N
///     for j in 0..i + 1    =>     for i in j..N
[[nodiscard]] Result<void> moveOutwards(Applied& applied, LoopId loop);

} // namespace tilescope::inline schedule::inline steps
