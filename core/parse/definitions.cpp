#include "core/parse/definitions.h"

#include "core/parse/tokens.h"

namespace tilescope::inline parse {

std::optional<std::map<std::string, std::string>> definitionsIn(std::string_view text)
{
    std::vector<Token> tokens;
    try {
        tokens = tokenize(text);
    } catch (const ParseError&) {
        return std::nullopt;
    }
    std::map<std::string, std::string> definitions;
    int depth = 0;
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        const Token& before = tokens[at - 1];
        depth += before.is("{") || before.is("(") ? 1 : 0;
        depth -= before.is("}") || before.is(")") ? 1 : 0;
        const bool isMacro = before.is("define");
        const bool isDeclared = depth == 0 && tokens[at + 1].is("=") &&
                                (before.kind == Token::Kind::Name || before.is(","));
        if (tokens[at].kind != Token::Kind::Name || !(isMacro || isDeclared))
            continue;
        const auto endsValue = [&](const Token& token) {
            return token.kind == Token::Kind::End || token.startsLine || token.is(";") ||
                   token.is(",");
        };
        for (std::size_t next = at + (isMacro ? 1 : 2);
             next < tokens.size() && !endsValue(tokens[next]); ++next)
            definitions[tokens[at].text] += tokens[next].text;
    }
    return definitions;
}

} // namespace tilescope::inline parse
