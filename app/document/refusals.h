#pragma once

#include "core/base/diagnostic.h"

namespace tilescope::inline document {

/// The message for one of `tilescope-import`'s reasons for not converting a file. `name` is the
/// function, the variable or the type that is to blame.
[[nodiscard]] Failure importRefusal(std::string_view reason, const std::string& name, Span span);

} // namespace tilescope::inline document
