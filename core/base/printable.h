#pragma once

#include <string>
#include <string_view>

namespace tilescope::inline base {

/// UTF-8 text with U+FFFD in place of each character that XML forbids, or that a terminal would
/// obey: the control characters other than tabs and line ends, U+FFFE and U+FFFF.
[[nodiscard]] std::string printableText(std::string_view text);

} // namespace tilescope::inline base
