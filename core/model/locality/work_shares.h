#pragma once

#include "core/ir/nest.h"

#include <map>

namespace tilescope::inline model::inline locality {

/// Each line's share of the work, from 0 to 1, by its number in the program's text. Work is
/// accesses plus arithmetic operations, and at least one for each run of a statement. It does not
/// run the nest, so where data decides an `if`, both sides count in full.
[[nodiscard]] std::map<int, double> workSharesByLine(const Nest& nest);

} // namespace tilescope::inline model::inline locality
