#pragma once

#include "core/base/diagnostic.h"

namespace tilescope::inline document {

/// The message for one of `tilescope-import`'s reasons for not converting a file. `name` is the
/// function, the variable or the type that is to blame.
[[nodiscard]] Diagnostic importRefusal(std::string_view reason, const std::string& name, Span span);

/// The message for one of its notes. `names` are the subjects of all notes with this reason.
[[nodiscard]] Diagnostic importNote(std::string_view reason, const std::string& names, Span span);

} // namespace tilescope::inline document
