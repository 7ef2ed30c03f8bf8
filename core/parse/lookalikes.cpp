#include "core/parse/lookalikes.h"

#include <array>
#include <bit>
#include <utility>

namespace tilescope::inline parse {

char32_t nextCharacter(std::string_view text, std::size_t& at)
{
    const auto lead = static_cast<unsigned char>(text[at++]);
    const int length = std::countl_one(lead);
    char32_t character = lead & (0x7f >> length);
    for (int read = 1; read < length && at < text.size() && (text[at] & 0xc0) == 0x80; ++read)
        character = character << 6 | (text[at++] & 0x3f);
    return character;
}

std::optional<std::string> asciiFor(char32_t character)
{
    static constexpr std::array<std::pair<std::u32string_view, std::string_view>, 11> kLookalikes{{
        {U"\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""},
        {U"\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u202f\u3000", " "},
        {U"\u2010\u2011\u2012\u2013\u2212", "-"},
        {U"\u2014", "--"},
        {U"\u00b7\u00d7\u2217\u22c5", "*"},
        {U"\u00f7\u2215", "/"},
        {U"\u2264\u2266\u2a7d", "<="},
        {U"\u2265\u2267\u2a7e", ">="},
        {U"\u2260", "!="},
        {U"\u201c\u201d", "\""},
        {U"\u037e", ";"},
    }};
    for (const auto& [characters, ascii] : kLookalikes)
        if (characters.find(character) != std::u32string_view::npos)
            return std::string(ascii);
    // East Asian keyboards type full-width copies of ASCII.
    if (character >= 0xff01 && character <= 0xff5e)
        return std::string{static_cast<char>(character - 0xfee0)};
    return std::nullopt;
}

} // namespace tilescope::inline parse
