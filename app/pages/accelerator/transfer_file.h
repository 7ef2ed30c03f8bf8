#pragma once

#include "core/experiment/study.h"

#include <QString>

namespace tilescope::inline pages::inline accelerator {

/// Writes every transfer of a study on an accelerator as CSV. The file is replaced atomically.
[[nodiscard]] Result<void> saveTransfers(const Study& study, const QString& path,
                                         const Progress& progress = {});

} // namespace tilescope::inline pages::inline accelerator
