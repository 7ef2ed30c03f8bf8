#pragma once

#include "core/schedule/step_reader.h"

namespace tilescope::inline schedule {

/// The loops that `i` or `S2.i` may mean, in source order. Fails if there is none.
[[nodiscard]] Result<std::vector<LoopId>> loopsNamed(const Nest& nest, const Word& word);

/// Throws the `ParseError` for a word that names several loops. Its hint shows how to name each.
[[noreturn]] void failAsAmbiguous(const Nest& nest, const Word& word,
                                  const std::vector<LoopId>& loops);

/// Whether a loop that takes the place of `replaced` may have this name: one that C allows, and
/// that no array has, nor another loop around or inside it.
[[nodiscard]] Result<void> checkLoopName(const Nest& nest, const std::vector<LoopId>& replaced,
                                         const Word& name);

} // namespace tilescope::inline schedule
