#pragma once

#include "app/document/document.h"

class QWidget;

// What the window says of the check of a CUDA kernel.

namespace tilescope::inline editor {

/// The fault in sentences, for the editor to show under its line. There must be one.
[[nodiscard]] QWidget* makeFaultPanel(Document& document);

/// One line that names the fault, with the button that plays it. It hides while there is none.
[[nodiscard]] QWidget* makeFaultStrip(Document& document);

/// Says what was checked if there is no fault, and shows the progress of a long check.
[[nodiscard]] QWidget* makeCheckLine(Document& document);

} // namespace tilescope::inline editor
