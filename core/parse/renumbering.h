#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline parse {

/// Keeps the arrays in `order`, numbered as they stand there. The nest uses no others.
void reorderArrays(Nest& nest, const std::vector<ArrayId>& order);

/// Numbers the loops and the references from 0 without gaps, in the order that they have.
void renumberLoopsAndReferences(Nest& nest);

} // namespace tilescope::inline parse
