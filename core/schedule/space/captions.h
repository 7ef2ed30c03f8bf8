#pragma once

#include "core/schedule/space/space.h"

namespace tilescope::inline schedule::inline space {

/// The aspect of an iteration space that the view explains.
enum class SpaceTopic { Dependences, Order, Wavefronts };

struct SpaceCaption {
    Message headline;
    Message detail;
};

/// The caption of the drawing. `focus` is a position in `points`, if the user has chosen one.
[[nodiscard]] SpaceCaption captionOf(const IterationSpace& space, SpaceTopic topic,
                                     std::optional<int> focus);

/// The point to explain until the user picks one: of those with most arrows, the most central.
[[nodiscard]] int typicalPointOf(const IterationSpace& space);

/// Which part of the program is drawn: "at k = 0". Empty if it is all.
[[nodiscard]] Message sliceTextOf(const IterationSpace& space);

/// What one end of the refusal's witness does: "i = 1, j = 0 reads A[0][1]".
[[nodiscard]] Message witnessLabelOf(const IterationSpace& space, bool isSource);

/// The dependence's kinds as text: "flow, anti".
[[nodiscard]] Message kindsOf(const IterationSpace::Dependence& dependence);

} // namespace tilescope::inline schedule::inline space
