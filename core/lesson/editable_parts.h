#pragma once

#include "core/experiment/editable.h"
#include "core/lesson/controls.h"

namespace tilescope::inline lesson {

/// What a gesture may change in a step that offers gestures: what its challenge allows and, if it
/// shows the schedule or the sliders, only what the student can see change there.
[[nodiscard]] Editable editableIn(const LessonStep& step, const LessonControls& controls);

} // namespace tilescope::inline lesson
