#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline codegen {

/// Adds `_` to each name that C, C++, CUDA, their headers' macros or the generated code might use.
/// A user's names are only ever parameters, locals and fields, so they may hide any other function.
[[nodiscard]] Nest withSafeNames(Nest nest);

} // namespace tilescope::inline codegen
