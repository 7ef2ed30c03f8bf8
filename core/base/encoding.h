#pragma once

#include "core/base/diagnostic.h"

namespace tilescope::inline base {

/// Turns a file's bytes into UTF-8. They must be UTF-8, or UTF-16 that starts with its byte order
/// mark. Anything else is refused at the first character that is wrong, in `Span::Text::File`.
[[nodiscard]] Result<std::string> decodedText(std::string bytes);

/// Drops a byte order mark, and ends every line with a line feed alone.
[[nodiscard]] std::string withPlainLineEnds(std::string_view text);

} // namespace tilescope::inline base
