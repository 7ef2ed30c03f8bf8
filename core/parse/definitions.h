#pragma once

#include <map>
#include <optional>
#include <string>

namespace tilescope::inline parse {

/// The names that a text gives a value by `#define` or in a declaration outside all braces, each
/// with the tokens of that value. It reads no grammar, so it serves for text that is half typed.
/// Nothing if the text cannot be cut into tokens.
[[nodiscard]] std::optional<std::map<std::string, std::string>>
definitionsIn(std::string_view text);

} // namespace tilescope::inline parse
