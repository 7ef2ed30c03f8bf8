#pragma once

#include "app/document/document.h"

namespace tilescope::inline editor {

/// What stands under a step: why it was refused, with buttons for the ways out, or what else it
/// did. Null if there is nothing to say.
[[nodiscard]] QWidget* makeStepPanel(Document& document, const StepOutcome& step);

} // namespace tilescope::inline editor
