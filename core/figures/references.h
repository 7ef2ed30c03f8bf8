#pragma once

#include "core/base/figure.h"
#include "core/experiment/study.h"

#include <map>

namespace tilescope::inline figures {

/// How figures name an array reference.
struct ReferenceLabel {
    /// As the user wrote it, unless a step made it. It starts with its statement's name if other
    /// statements have the same text.
    std::string text;
    std::string array; ///< The program's array, whose colour it takes.
};

/// The labels of the scheduled nest's references that access memory.
[[nodiscard]] std::map<ReferenceId, ReferenceLabel> referenceLabels(const Study& study);

} // namespace tilescope::inline figures
