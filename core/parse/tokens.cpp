#include "core/parse/tokens.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline parse {
namespace {

constexpr std::array<std::string_view, 23> kLongSymbols{
    "<<=", ">>=", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
    "<<",  ">>",  "<=", ">=", "==", "!=", "&&", "||", "->", "::", "##"};

constexpr char kForeign = '\x7f';

/// What a character from a slide or a word processor stands for; empty if it is invisible.
std::string asciiFor(char32_t character)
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
    const bool isFullWidth = character >= 0xff01 && character <= 0xff5e;
    return {isFullWidth ? static_cast<char>(character - 0xfee0) : kForeign};
}

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

class Lexer {
public:
    explicit Lexer(std::string_view source);
    std::vector<Token> tokens();

private:
    /// Where a character of `m_text` came from.
    struct Origin {
        int line;
        int column;
        char32_t character;
    };

    [[nodiscard]] Span spanOf(std::size_t from, std::size_t to) const;
    [[nodiscard]] bool skipSpace();
    [[nodiscard]] Token::Kind skipToken();

    std::string m_text; ///< ASCII only, with \n for every kind of line end.
    std::vector<Origin> m_origins;
    std::size_t m_at = 0;
    bool m_startsLine = true;
};

Lexer::Lexer(std::string_view source)
{
    int line = 1;
    int column = 1;
    for (std::size_t at = 0; at < source.size();) {
        const auto lead = static_cast<unsigned char>(source[at++]);
        const int length = std::countl_one(lead);
        char32_t character = lead & (0x7f >> length);
        for (int read = 1; read < length && at < source.size() && (source[at] & 0xc0) == 0x80;
             ++read)
            character = character << 6 | (source[at++] & 0x3f);
        if (lead == '\r' && source.substr(at).starts_with('\n'))
            continue;
        const bool endsLine = lead == '\r' || lead == '\n';
        if (length == 0)
            m_text += endsLine ? '\n' : static_cast<char>(lead);
        else
            m_text += asciiFor(character);
        m_origins.resize(m_text.size(), {line, column, character});
        line += endsLine ? 1 : 0;
        column = endsLine ? 1 : column + 1;
    }
}

Span Lexer::spanOf(std::size_t from, std::size_t to) const
{
    const Origin& first = m_origins[from];
    return {Span::Text::Program, first.line, first.column,
            m_origins[to - 1].column - first.column + 1};
}

bool Lexer::skipSpace()
{
    const std::size_t start = m_at;
    while (m_at < m_text.size()) {
        const std::string_view rest = std::string_view(m_text).substr(m_at);
        if (rest.starts_with("//")) {
            m_at += std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            const std::size_t end = rest.find("*/", 2);
            if (end == std::string_view::npos)
                failAt(spanOf(m_at, m_at + 2), msg("This comment never ends."),
                       msg("Close it with %1.", code("*/")));
            m_at += end + 2;
        } else if (rest.starts_with("\\\n")) {
            m_at += 2;
        } else if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) {
            m_startsLine = m_startsLine || rest[0] == '\n';
            ++m_at;
        } else {
            break;
        }
    }
    return m_at != start;
}

Token::Kind Lexer::skipToken()
{
    const std::string_view rest = std::string_view(m_text).substr(m_at);
    if (isDigit(rest[0]) || (rest[0] == '.' && isDigit(m_text[m_at + 1]))) {
        const bool isHex = rest.starts_with("0x") || rest.starts_with("0X");
        const auto isExponentSign = [&] {
            return (m_text[m_at] == '+' || m_text[m_at] == '-') &&
                   std::tolower(m_text[m_at - 1]) == (isHex ? 'p' : 'e');
        };
        while (isNamePart(m_text[m_at]) || m_text[m_at] == '.' || isExponentSign())
            ++m_at;
        return Token::Kind::Number;
    }
    if (rest[0] == '\'') {
        const std::size_t end = rest.find_first_of("'\n", rest.starts_with("'\\") ? 3 : 1);
        if (end != std::string_view::npos && rest[end] == '\'') {
            m_at += end + 1;
            return Token::Kind::Number;
        }
    }
    if (isNamePart(rest[0])) {
        while (isNamePart(m_text[m_at]))
            ++m_at;
        return Token::Kind::Name;
    }
    if (rest[0] == '"') {
        const std::size_t end = rest.find_first_of("\"\n", 1);
        if (end != std::string_view::npos && rest[end] == '"') {
            m_at += end + 1;
            return Token::Kind::String;
        }
    }
    if (std::isgraph(static_cast<unsigned char>(rest[0])) == 0)
        failAt(spanOf(m_at, m_at + 1),
               msg("The character %1 cannot be part of a program.",
                   fmt::format("U+{:04X}", static_cast<unsigned>(m_origins[m_at].character))),
               msg("Retype it in ASCII, or put it in a comment."));
    const auto* symbol = std::ranges::find_if(
        kLongSymbols, [&](std::string_view known) { return rest.starts_with(known); });
    m_at += symbol == kLongSymbols.end() ? 1 : symbol->size();
    return Token::Kind::Symbol;
}

std::vector<Token> Lexer::tokens()
{
    std::vector<Token> tokens;
    for (bool spaced = skipSpace(); m_at < m_text.size(); spaced = skipSpace()) {
        const std::size_t start = m_at;
        const Token::Kind kind = skipToken();
        const std::size_t quote = kind == Token::Kind::String ? 1 : 0;
        tokens.push_back({kind, m_text.substr(start + quote, m_at - start - 2 * quote),
                          spanOf(start, m_at), std::exchange(m_startsLine, false), spaced});
    }
    return tokens;
}

} // namespace

void failAt(Span span, Message message, Message hint)
{
    throw ParseError(badInput(span, std::move(message), std::move(hint)).value());
}

Span spanning(Span first, Span last)
{
    if (last.line == first.line)
        first.length = std::max(first.length, last.column + last.length - first.column);
    return first;
}

std::vector<Token> tokenize(std::string_view text)
{
    return Lexer(text).tokens();
}

} // namespace tilescope::inline parse
