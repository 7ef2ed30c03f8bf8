#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <fmt/format.h>
#include <iterator>
#include <sstream>

namespace tilescope::inline base {
namespace {

/// Edits that turn one word into the other; swapping two neighbours is one edit.
std::size_t editDistance(const std::string& a, const std::string& b)
{
    std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                table[i][j] = i + j;
                continue;
            }
            table[i][j] = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                                    table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                table[i][j] = std::min(table[i][j], table[i - 2][j - 2] + 1);
        }
    }
    return table[a.size()][b.size()];
}

} // namespace

std::string withCommas(std::int64_t count)
{
    std::string digits = std::to_string(count);
    const int first = count < 0 ? 1 : 0;
    for (int at = static_cast<int>(digits.size()) - 3; at > first; at -= 3)
        digits.insert(at, ",");
    return digits;
}

std::string bytesText(std::int64_t bytes)
{
    static constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 1024 && unit + 1 < kUnits.size(); ++unit)
        size /= 1024;
    return roundedText(size) + " " + kUnits[unit];
}

std::string roundedText(double value)
{
    if (std::abs(value) >= 99.5 && std::abs(value) < 1e18)
        return withCommas(std::llround(value));
    return fmt::format("{:.2g}", value);
}

std::string lowerCase(std::string_view text)
{
    std::string result(text);
    for (char& letter : result)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return result;
}

std::string trimmedText(std::string_view text)
{
    constexpr std::string_view kWhiteSpace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
    return std::string(text.substr(0, text.find_last_not_of(kWhiteSpace) + 1));
}

int characterCount(std::string_view text)
{
    // UTF-8 continues a character with bytes of the form 10xxxxxx.
    return static_cast<int>(
        std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::vector<std::string> textLines(std::string_view text)
{
    std::vector<std::string> lines;
    std::istringstream stream{std::string(text)};
    for (std::string line; std::getline(stream, line);)
        lines.push_back(line);
    return lines;
}

std::vector<std::string> textWords(std::string_view text)
{
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<std::string>(stream), {}};
}

bool isNamePart(unsigned char character)
{
    return std::isalnum(character) != 0 || character == '_';
}

std::size_t findWord(std::string_view text, std::string_view word, std::size_t from)
{
    const auto isInName = [&](std::size_t at) { return at < text.size() && isNamePart(text[at]); };
    std::size_t at = text.find(word, from);
    while (at != std::string::npos && (isInName(at - 1) || isInName(at + word.size())))
        at = text.find(word, at + 1);
    return at;
}

bool hasWord(std::string_view text, std::string_view word)
{
    return findWord(text, word, 0) != std::string::npos;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    return fmt::format("{}", fmt::join(parts, separator));
}

std::optional<std::string> nearestWord(std::string_view word, const std::vector<std::string>& known)
{
    constexpr std::size_t kLongestWord = 64; // the comparison takes quadratic time
    const std::string typed = lowerCase(word.substr(0, kLongestWord));
    std::optional<std::string> best;
    std::size_t bestDistance = typed.size() / 3 + 2;
    for (const std::string& candidate : known) {
        const std::size_t distance =
            editDistance(typed, lowerCase(candidate.substr(0, kLongestWord)));
        if (distance < bestDistance && distance < typed.size()) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return best;
}

} // namespace tilescope::inline base
