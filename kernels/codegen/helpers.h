#pragma once

#include "core/base/scalar_type.h"
#include "kernels/codegen/style.h"

#include <string>

namespace tilescope::inline codegen {

/// The type as C spells it. A `char` of the loop language is signed on every processor.
[[nodiscard]] std::string typeText(ScalarType type);

/// "f32x8" for eight floats.
[[nodiscard]] std::string vectorName(ScalarType type, int lanes);
[[nodiscard]] bool isVectorName(std::string_view name);

/// The headers, types, macros and small functions that the code mentions, and no others.
[[nodiscard]] std::string helpersFor(std::string_view code, const Style& style);
/// Puts those before a source, and drops the empty line after its last function.
void addHelpers(std::string& source, const Style& style);

/// What headers would give to CUDA that the user wrote: the types and constants that it mentions.
[[nodiscard]] std::string preludeFor(std::string_view written, bool isStandalone);

} // namespace tilescope::inline codegen
