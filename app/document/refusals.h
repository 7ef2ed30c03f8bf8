#pragma once

#include "core/base/diagnostic.h"

namespace tilescope::inline document {

/// Words one of the reasons that `tilescope-import` has for not converting a file. `name` is that
/// of the function, the variable or the type that is to blame.
[[nodiscard]] Failure importRefusal(std::string_view reason, const std::string& name, Span span);

} // namespace tilescope::inline document
