#include "core/parse/tokens.h"

#include "core/base/text.h"
#include "core/parse/lookalikes.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline parse {
namespace {

constexpr std::array<std::string_view, 23> kLongSymbols{
    "<<=", ">>=", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
    "<<",  ">>",  "<=", ">=", "==", "!=", "&&", "||", "->", "::", "##"};

constexpr char kForeign = '\x7f';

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
        const char lead = source[at];
        const char32_t character = nextCharacter(source, at);
        if (lead == '\r' && source.substr(at).starts_with('\n'))
            continue;
        const bool endsLine = lead == '\r' || lead == '\n';
        if (static_cast<unsigned char>(lead) < 0x80)
            m_text += endsLine ? '\n' : lead;
        else
            m_text += asciiFor(character).value_or(std::string{kForeign});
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
        // A qualified name, such as `std::min`, is one token.
        while (isNamePart(m_text[m_at]))
            m_at += m_text.compare(m_at + 1, 2, "::") == 0 ? 3 : 1;
        return Token::Kind::Name;
    }
    if (rest[0] == '"') {
        std::size_t end = rest.find_first_of("\"\n\\", 1);
        while (end != std::string_view::npos && rest[end] == '\\')
            end = rest.find_first_of("\"\n\\", end + 2);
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

std::string_view withoutStd(std::string_view name)
{
    constexpr std::string_view kPrefix = "std::";
    return name.starts_with(kPrefix) ? name.substr(kPrefix.size()) : name;
}

std::vector<Token> tokenize(std::string_view text)
{
    return Lexer(text).tokens();
}

} // namespace tilescope::inline parse
