#pragma once

#include "app/document/document.h"
#include "core/experiment/scores.h"

namespace tilescope::inline exporting {

/// Writes a PDF on A4: the program, the schedule with its verdicts, the totals, the pictures at the
/// document's moment, every chart that has something to show, the real run if there was one, the
/// kept versions and the machine.
/// The document has a study. The event loop runs meanwhile.
[[nodiscard]] Result<void> exportReport(const QString& path, Document& document, Effort effort,
                                        const Progress& progress);

} // namespace tilescope::inline exporting
