#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

/// 5184 reads "5,184".
[[nodiscard]] std::string withCommas(std::int64_t count);

/// 32768 reads "32 KiB", and 48 "48 B".
[[nodiscard]] std::string bytesText(std::int64_t bytes);

/// A figure for a heading, to two or three digits: 9 reads "9", 2.44 "2.4", and 123.4 "123".
[[nodiscard]] std::string roundedText(double value);

[[nodiscard]] std::string lowerCase(std::string_view text);

[[nodiscard]] std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// The known word that `word` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string> nearestWord(std::string_view word,
                                                     const std::vector<std::string>& known);

} // namespace tilescope
