#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope::inline base {

/// 5184 reads "5,184".
[[nodiscard]] std::string withCommas(std::int64_t count);

/// 32768 reads "32 KiB", and 48 "48 B".
[[nodiscard]] std::string bytesText(std::int64_t bytes);

/// A number for a heading, to two or three digits: 9 reads "9", 2.44 "2.4", and 123.4 "123".
[[nodiscard]] std::string roundedText(double value);

[[nodiscard]] std::string lowerCase(std::string_view text);

/// Without the white space at either end.
[[nodiscard]] std::string trimmedText(std::string_view text);

/// The characters in UTF-8 text, which is what a `Span` counts.
[[nodiscard]] int characterCount(std::string_view text);

/// Each line, without its line feed. A line feed at the very end starts no further line.
[[nodiscard]] std::vector<std::string> textLines(std::string_view text);

/// Splits the text at white space.
[[nodiscard]] std::vector<std::string> textWords(std::string_view text);

/// Whether a name in C may have this character: a letter, a digit or `_`.
[[nodiscard]] bool isNamePart(unsigned char character);

/// The next position of `word` that is not part of a longer name, or `npos`.
[[nodiscard]] std::size_t findWord(std::string_view text, std::string_view word, std::size_t from);
[[nodiscard]] bool hasWord(std::string_view text, std::string_view word);

[[nodiscard]] std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// The known word that `word` is most likely a typo for, if any is close.
[[nodiscard]] std::optional<std::string> nearestWord(std::string_view word,
                                                     const std::vector<std::string>& known);

} // namespace tilescope::inline base
