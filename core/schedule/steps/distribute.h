#pragma once

#include "core/schedule/step.h"
#include "core/schedule/tree.h"

namespace tilescope::inline schedule::inline steps {

/// Cuts a loop's body before each of the `cuts` (ascending positions), and gives each part a copy
/// of the loop. A local array that several parts use is expanded and declared before the loops. The
/// part that starts at `bare`, if given, gets no declarations and keeps the loop's id; otherwise
/// the first part keeps the id.
///
///   for i { S1; S2; }   =>   for i S1;  for i S2;
[[nodiscard]] Result<void> distribute(Applied& applied, const Place& loop,
                                      const std::vector<std::size_t>& cuts,
                                      std::optional<std::size_t> bare = {});

/// Takes a loop out of the `if` that it stands directly in, and puts the test inside it.
/// It fails if the `if` writes what its condition reads.
///
///   if (c) { S1; for i S2; }   =>   if (c) S1;  for i if (c) S2;
[[nodiscard]] Result<void> liftOutOfIf(Nest& nest, LoopId loop);

} // namespace tilescope::inline schedule::inline steps
