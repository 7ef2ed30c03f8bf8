#pragma once

#include "app/document/document.h"

namespace tilescope::inline editor {

/// The panel under a step: why it was refused, with buttons for the repairs, or what else it did.
/// Null if there is nothing to say.
[[nodiscard]] QWidget* makeStepPanel(Document& document, const StepOutcome& step);

} // namespace tilescope::inline editor
