#pragma once

#include "core/ir/nest.h"
#include "kernels/codegen/job.h"

namespace tilescope::inline codegen {

/// A program without its source: the nest's arrays and scalars that are not local, and `alsoKept`.
/// They lie where the models put them, give or take whole huge pages, so a `place` far away costs
/// no memory and hits the same cache sets.
[[nodiscard]] Program memoryOf(const Nest& nest, std::int64_t alignmentBytes,
                               const std::vector<ArrayId>& alsoKept = {});

} // namespace tilescope::inline codegen
