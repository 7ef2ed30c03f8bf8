#pragma once

#include "core/base/figure.h"
#include "core/experiment/study.h"

#include <map>

namespace tilescope::inline figures {

/// How figures name an array reference.
struct ReferenceLabel {
    /// As the user wrote it, unless a step made it; after its statement, if others have it too.
    std::string text;
    std::string array; ///< The program's array, whose colour it takes.
};

/// Of the scheduled nest's references that reach memory.
[[nodiscard]] std::map<ReferenceId, ReferenceLabel> referenceLabels(const Study& study);

} // namespace tilescope::inline figures
