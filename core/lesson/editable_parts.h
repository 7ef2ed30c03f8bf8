#pragma once

#include "core/experiment/editable.h"
#include "core/lesson/lesson.h"

namespace tilescope::inline lesson {

/// What a gesture may change in a step: nothing while its question is open, and otherwise only what
/// its panels show and its challenge allows.
[[nodiscard]] Editable editableIn(const LessonStep& step, bool isAsking);

} // namespace tilescope::inline lesson
