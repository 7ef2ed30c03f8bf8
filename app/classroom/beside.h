#pragma once

#include "core/lesson/lesson.h"

namespace tilescope::inline classroom {

/// What stands beside the picture while presenting.
struct Beside {
    using Part = bool Beside::*;

    bool words = false; ///< A lesson's text, at the left. The rest is at the right.
    bool code = false;
    bool chart = false;
    bool sizes = false;

    /// Switches one of the four. The code and the chart take each other's place.
    void toggle(Beside::Part part);
    [[nodiscard]] int wordsWidth() const;
    [[nodiscard]] int sideWidth() const;

    bool operator==(const Beside&) const = default;
};

/// What a step opens with: what the presenter has `chosen`, unless the step needs more. A task
/// needs its words, an open question its code, a challenge its controls, and any step what it
/// points at or has just revealed.
[[nodiscard]] Beside besideAt(const LessonStep& step, bool isAsking, Beside chosen);

/// What may be shown. While a question is open, that is only what its step shows, since anything
/// else could give the answer away.
[[nodiscard]] Beside besideAllowed(const StepView& view, bool isAsking);

/// The view with only those panels, and at most the one chart, that `beside` asks for. Where the
/// view has none, they are the code that runs, the sizes and the featured chart.
[[nodiscard]] StepView narrowedTo(const Beside& beside, StepView view, bool isAsking);

} // namespace tilescope::inline classroom
