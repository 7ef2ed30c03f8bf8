#include "core/parse/literals.h"

#include "core/base/text.h"
#include "core/parse/tokens.h"

#include <charconv>
#include <memory>

namespace tilescope::inline parse {
namespace {

[[noreturn]] void failAsNoNumber(std::string_view spelling, Span span)
{
    failAt(span, msg("%1 is not a number.", code(spelling)),
           msg("Write numbers as %1 or %2, and products as %3.", code("12"), code("0.5f"),
               code("2*i")));
}

/// The code of what stands between the quotes, if that is one character.
std::optional<int> characterCode(std::string_view text)
{
    constexpr std::string_view kEscapes = "abefnrtv\\'\"?";
    constexpr std::string_view kEscaped = "\a\b\x1b\f\n\r\t\v\\'\"?";
    if (text.size() == 1 && text[0] != '\x7f')
        return text[0];
    if (text.size() < 2 || text[0] != '\\')
        return std::nullopt;
    if (text.size() == 2 && kEscapes.find(text[1]) != std::string_view::npos)
        return kEscaped[kEscapes.find(text[1])];
    const bool isHex = text[1] == 'x';
    const char* end = text.data() + text.size();
    unsigned char byte = 0;
    const auto [rest, error] =
        std::from_chars(text.data() + (isHex ? 2 : 1), end, byte, isHex ? 16 : 8);
    if (error != std::errc() || rest != end || (!isHex && text.size() > 4))
        return std::nullopt;
    return byte < 128 ? byte : byte - 256; // A char is signed.
}

template <typename Real>
std::optional<double> realIn(std::string_view digits, std::chars_format format)
{
    Real real = 0;
    const char* end = std::to_address(digits.end());
    const auto [rest, error] = std::from_chars(std::to_address(digits.begin()), end, real, format);
    return error == std::errc() && rest == end ? std::optional<double>(real) : std::nullopt;
}

/// `text` is the spelling in small letters.
Expr realExpr(std::string_view text, std::string_view spelling, Span span)
{
    if (text.ends_with('l'))
        failAt(span,
               msg("%1 is a %2, which is not supported.", code(spelling), code("long double")),
               msg("Remove the %1 to make it a %2.", code("L"), code("double")));
    const bool isHex = text.starts_with("0x");
    const bool isFloat = text.ends_with('f');
    const auto format = isHex ? std::chars_format::hex : std::chars_format::general;
    text.remove_prefix(isHex ? 2 : 0);
    text.remove_suffix(isFloat ? 1 : 0);
    const auto real = isFloat ? realIn<float>(text, format) : realIn<double>(text, format);
    if (!real && isFloat && realIn<double>(text, format))
        failAt(span, msg("%1 is outside the range of a %2.", code(spelling), code("float")),
               msg("Remove the %1 to make it a %2.", code("f"), code("double")));
    if (!real)
        failAsNoNumber(spelling, span);
    return {.kind = Expr::Kind::Real,
            .type = isFloat ? ScalarType::F32 : ScalarType::F64,
            .real = *real,
            .span = span};
}

/// It has the first type that holds it and that its suffix allows (C11, 6.4.4.1).
Expr integerExpr(std::string_view text, std::string_view spelling, Span span)
{
    const int base = text.starts_with("0x")   ? 16
                     : text.starts_with("0b") ? 2
                     : text.starts_with('0')  ? 8
                                              : 10;
    text.remove_prefix(base == 16 || base == 2 ? 2 : 0);
    const char* end = std::to_address(text.end());
    std::uint64_t number = 0;
    const auto [rest, error] = std::from_chars(std::to_address(text.begin()), end, number, base);
    const std::string_view suffix(rest, end);
    if (error == std::errc::invalid_argument ||
        suffix.find_first_not_of("ul") != std::string_view::npos)
        failAsNoNumber(spelling, span);
    const bool mustBeUnsigned = suffix.find('u') != std::string_view::npos;
    const bool mustBeLong = suffix.find('l') != std::string_view::npos;
    using enum ScalarType;
    for (const ScalarType type : {I32, U32, I64, U64}) {
        const bool isAllowed =
            (isUnsigned(type) ? mustBeUnsigned || base != 10 : !mustBeUnsigned) &&
            (sizeBytes(type) == 8 || !mustBeLong);
        const int spareBits = 64 - 8 * sizeBytes(type) + (isUnsigned(type) ? 0 : 1);
        if (error == std::errc() && isAllowed && number <= UINT64_MAX >> spareBits)
            return integerLiteral({.integer = static_cast<std::int64_t>(number)}, type, span);
    }
    failAt(span, msg("%1 is too large.", code(spelling)), msg("Use smaller sizes."));
}

} // namespace

Expr integerLiteral(Value value, ScalarType type, Span span)
{
    if (value.integer < kLargestIndex && value.integer > (isUnsigned(type) ? -1 : -kLargestIndex))
        return {.type = type, .index = value.integer, .span = span};
    return {.kind = Expr::Kind::Integer, .type = type, .integer = value.integer, .span = span};
}

std::optional<Value> integerIn(const Expr& expr)
{
    if (expr.kind == Expr::Kind::Integer)
        return Value{.integer = expr.integer};
    if (expr.kind == Expr::Kind::Index && expr.index.isConstant())
        return Value{.integer = expr.index.constant()};
    return std::nullopt;
}

Expr literalExpr(std::string_view spelling, Span span)
{
    if (spelling.starts_with('\'')) {
        const auto character = characterCode(spelling.substr(1, spelling.size() - 2));
        if (!character)
            failAt(span, msg("A character constant must hold one ASCII character."),
                   msg("Write it as %1 or %2.", code("'a'"), code("'\\n'")));
        return {.index = *character, .span = span};
    }
    const std::string text = lowerCase(spelling);
    const bool isReal =
        text.find_first_of(text.starts_with("0x") ? "p" : ".e") != std::string::npos;
    return isReal ? realExpr(text, spelling, span) : integerExpr(text, spelling, span);
}

} // namespace tilescope::inline parse
