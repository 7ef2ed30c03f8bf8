#pragma once

#include "app/document/document.h"

namespace tilescope::inline editor {

class ScheduleEditor;

/// The panel under a step: why it was refused, with buttons for the repairs, or what else it did.
/// Null if there is nothing to say.
[[nodiscard]] QWidget* makeStepPanel(Document& document, const StepOutcome& step);

/// Says in plain words what the selected step does. If the step is not applied, so that it has no
/// change of its own to show, a small example is shown before and after it. It also gives the
/// steps their tool tips.
[[nodiscard]] QWidget* makeSelectedStepCard(ScheduleEditor& schedule);

} // namespace tilescope::inline editor
