#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline model {

/// One element of an array, or of a buffer that a step made.
struct ArrayElement {
    ArrayId array = 0;
    std::vector<std::int64_t> subscripts;

    bool operator==(const ArrayElement&) const = default;
};

} // namespace tilescope::inline model
