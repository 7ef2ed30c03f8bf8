#pragma once

#include "core/ir/nest.h"
#include "kernels/codegen/job.h"

namespace tilescope::inline codegen {

/// A `Program` with buffers but no source: the nest's non-local arrays and scalars, and `alsoKept`.
/// Their addresses are those that the models use, modulo the size of a huge page, so a distant
/// `place` costs no memory and maps to the same cache sets.
[[nodiscard]] Program memoryOf(const Nest& nest, std::int64_t alignmentBytes,
                               const std::vector<ArrayId>& alsoKept = {});

} // namespace tilescope::inline codegen
