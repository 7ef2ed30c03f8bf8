#pragma once

#include <optional>
#include <string>
#include <string_view>

// Programs and schedules are often pasted from slides, which replace ASCII by similar characters.

namespace tilescope::inline parse {

/// Decodes the UTF-8 character that starts at `at`, and moves `at` past it.
[[nodiscard]] char32_t nextCharacter(std::string_view text, std::size_t& at);

/// The ASCII that a character outside ASCII stands for, which is "" if it is invisible.
[[nodiscard]] std::optional<std::string> asciiFor(char32_t character);

} // namespace tilescope::inline parse
