#pragma once

#include "core/base/progress.h"
#include "core/ir/nest.h"

#include <map>

namespace tilescope::inline model::inline locality {

/// Each line's share of the work, from 0 to 1, by its number in the program's text. Work is
/// accesses plus arithmetic operations, and at least one for each run of a statement. It does not
/// run the nest, so where data decides an `if`, both sides count in full.
///
/// A nest with jumps is run on the inputs, for at most some millions of accesses. It has no shares
/// if that fails or is cancelled, or if it has a `Launch`.
[[nodiscard]] std::map<int, double> workSharesByLine(const Nest& nest, const Inputs& inputs = {},
                                                     const Progress& progress = {});

/// The share of the accesses and operations that lie outside parallel loops.
[[nodiscard]] Result<double> serialShareOfWork(const Nest& nest, const Inputs& inputs,
                                               const Progress& progress = {});

} // namespace tilescope::inline model::inline locality
