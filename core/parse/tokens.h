#pragma once

#include "core/base/diagnostic.h"
#include "core/base/parameters.h"

#include <exception>

namespace tilescope::inline parse {

/// Carries the first mistake out of the parser's recursion. `parseProgram` catches it.
struct ParseError : std::exception {
    explicit ParseError(Diagnostic mistake) : diagnostic(std::move(mistake)) {}

    Diagnostic diagnostic;
};

[[noreturn]] void failAt(Span span, Message message, Message hint = {});

struct Token {
    enum class Kind {
        Name,
        Number,
        String, ///< `text` is what stands between the quotes.
        Symbol,
        Pragma, ///< Followed by the line's tokens and an `End`.
        End,
    };

    Kind kind = Kind::End;
    std::string text;
    Span span;
    bool startsLine = false;
    bool followsSpace = false;

    [[nodiscard]] bool is(std::string_view word) const
    {
        return text == word && kind != Kind::String;
    }
};

/// From the start of `first` to the end of `last`, as far as they share a line.
[[nodiscard]] Span spanning(Span first, Span last);

/// `min` for `std::min`.
[[nodiscard]] std::string_view withoutStd(std::string_view name);

/// Cuts a program into tokens, without its comments. Typographic characters read as ASCII.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text);

struct ExpandedTokens {
    std::vector<Token> tokens;
    /// Each `#define` of a plain integer, as its name followed by its value. These stay names in
    /// `tokens`, since they are parameters.
    std::vector<std::vector<Token>> constants;
};

/// Runs the preprocessor directives and expands macros. No file is read: `#include` is skipped.
[[nodiscard]] ExpandedTokens expandMacros(const std::vector<Token>& tokens,
                                          const Parameters& given);

} // namespace tilescope::inline parse
