#include "core/parse/directives.h"
#include "core/parse/tokens.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace tilescope::inline parse {
namespace {

using Tokens = std::vector<Token>;
using TokenRun = std::span<const Token>;

constexpr int kDeepestExpansion = 256;
constexpr std::size_t kMostExpandedTokens = 1'000'000;

constexpr std::string_view kRestOfArguments = "__VA_ARGS__";

struct Macro {
    bool takesArguments = false;
    std::vector<std::string> parameters;
    Tokens body;
    bool isExpanding = false; ///< As in C, a macro does not expand inside itself.
};

/// `20` or `(1 << 10)`, but not `10 + 10`, which binds differently when it is pasted in.
bool isPlainInteger(TokenRun body)
{
    int depth = 0;
    for (const Token& token : body) {
        const bool isInteger = token.kind == Token::Kind::Number &&
                               (token.text.starts_with("0x") ||
                                token.text.find_first_of(".eEfF") == std::string::npos);
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if ((!isInteger && token.kind != Token::Kind::Symbol) ||
            (depth == 0 && &token != &body.back()))
            return false;
    }
    return !body.empty() && (body.size() > 1 || body[0].kind == Token::Kind::Number);
}

/// The arguments of the call whose name is at `at`, which moves to the closing bracket.
std::vector<TokenRun> argumentsOf(TokenRun tokens, std::size_t& at)
{
    const Token& name = tokens[at];
    std::vector<TokenRun> arguments;
    std::size_t start = at + 2;
    int depth = 0;
    for (at = start; at < tokens.size(); ++at) {
        const bool closes = tokens[at].is(")");
        if (depth == 0 && (closes || tokens[at].is(","))) {
            if (!closes || at > start || !arguments.empty())
                arguments.push_back(tokens.subspan(start, at - start));
            if (closes)
                return arguments;
            start = at + 1;
        }
        depth += tokens[at].is("(") ? 1 : closes ? -1 : 0;
    }
    failAt(name.span, msg("This call of %1 never ends.", code(name.text)),
           msg("Close it with %1.", code(")")));
}

class Expander {
public:
    explicit Expander(const Parameters& given) : m_given(given) {}
    ExpandedTokens run(TokenRun tokens);

private:
    /// An `#if` whose `#endif` has not come yet.
    struct Conditional {
        Span span;
        bool isActive = false;
        bool wasActive = false; ///< Some branch has been taken, so no later one will be.
    };

    [[nodiscard]] bool isActive() const { return m_open.empty() || m_open.back().isActive; }
    [[nodiscard]] bool holds(const Token& directive, TokenRun test);
    void followConditional(const Token& directive, TokenRun test);
    void follow(TokenRun line);
    void define(const Token& name, TokenRun rest);
    void expand(TokenRun tokens, Tokens& output, int depth);
    Tokens bodyAt(const Token& use, const Macro& macro, std::span<const TokenRun> arguments,
                  int depth);
    void chargeExpansion(std::size_t tokens, const Token& use, int depth);

    const Parameters& m_given;
    std::map<std::string, Macro> m_macros;
    std::set<std::string> m_constants;
    std::set<std::string> m_defined;
    std::vector<Conditional> m_open;
    std::size_t m_spent = 0;
    ExpandedTokens m_result;
};

ExpandedTokens Expander::run(TokenRun tokens)
{
    const auto isDirective = [](const Token& token) { return token.startsLine && token.is("#"); };
    for (auto from = tokens.begin(); from != tokens.end();) {
        const bool directive = isDirective(*from);
        const auto to = std::find_if(from + 1, tokens.end(), [&](const Token& token) {
            return directive ? token.startsLine : isDirective(token);
        });
        if (directive && to != from + 1)
            follow({from + 1, to});
        else if (!directive && isActive())
            expand({from, to}, m_result.tokens, 0);
        from = to;
    }
    if (!m_open.empty())
        failAt(m_open.back().span, msg("This %1 never ends.", code("#if")),
               msg("Close it with %1.", code("#endif")));
    return std::move(m_result);
}

bool Expander::holds(const Token& directive, TokenRun test)
{
    const auto isDefined = [&](const Token& name) {
        return m_defined.contains(name.text) || valueOf(m_given, name.text);
    };
    if (test.size() == 1 && directive.text.ends_with("def"))
        return isDefined(test[0]) == directive.is("ifdef");
    Tokens answered;
    for (std::size_t at = 0; at < test.size(); ++at) {
        const std::size_t brackets = at + 3 < test.size() && test[at + 1].is("(") ? 1 : 0;
        answered.push_back(test[at]);
        if (!test[at].is("defined") || at + 1 == test.size())
            continue;
        answered.back() = {Token::Kind::Number, isDefined(test[at + 1 + brackets]) ? "1" : "0",
                           test[at].span};
        at += 1 + 2 * brackets;
    }
    Tokens expanded;
    expand(answered, expanded, 0);
    return directiveHolds(directive, expanded, m_result.constants, m_given);
}

void Expander::followConditional(const Token& directive, TokenRun test)
{
    if (directive.text.starts_with("if"))
        m_open.push_back({.span = directive.span, .wasActive = !isActive()});
    if (m_open.empty())
        failAt(directive.span,
               msg("This %1 has no %2 before it.", code("#" + directive.text), code("#if")),
               msg("Remove it."));
    Conditional& open = m_open.back();
    if (directive.is("endif")) {
        m_open.pop_back();
        return;
    }
    open.isActive = !open.wasActive && (directive.is("else") || holds(directive, test));
    open.wasActive = open.wasActive || open.isActive;
}

void Expander::follow(TokenRun line)
{
    const Token& directive = line.front();
    const TokenRun rest = line.subspan(1);
    const bool namesMacro = !rest.empty() && rest[0].kind == Token::Kind::Name;
    if (directive.is("if") || directive.is("ifdef") || directive.is("ifndef") ||
        directive.is("elif") || directive.is("else") || directive.is("endif")) {
        followConditional(directive, rest);
    } else if (!isActive() || directive.is("include")) {
        return;
    } else if (directive.is("pragma")) {
        m_result.tokens.push_back({Token::Kind::Pragma, "#pragma", directive.span});
        expand(rest, m_result.tokens, 0);
        m_result.tokens.push_back({Token::Kind::End, "", line.back().span});
    } else if (directive.is("define") && namesMacro) {
        define(rest[0], rest.subspan(1));
    } else if (directive.is("undef") && namesMacro) {
        m_macros.erase(rest[0].text);
        m_defined.erase(rest[0].text);
    } else {
        failAt(
            directive.span, msg("This %1 line is not understood.", code("#" + directive.text)),
            msg("Write a size as %1, and a comment after %2.", code("#define N 20"), code("//")));
    }
}

void Expander::define(const Token& name, TokenRun rest)
{
    m_defined.insert(name.text);
    Macro macro{.takesArguments = !rest.empty() && rest[0].is("(") && !rest[0].followsSpace};
    if (macro.takesArguments) {
        for (; !rest.empty() && !rest[0].is(")"); rest = rest.subspan(1))
            if (rest[0].kind == Token::Kind::Name ||
                (rest[0].is(".") && rest.size() > 1 && rest[1].is(")")))
                macro.parameters.emplace_back(rest[0].is(".") ? kRestOfArguments : rest[0].text);
        rest = rest.subspan(rest.empty() ? 0 : 1);
    } else if (rest.size() > 1 && (rest[0].is("=") || (rest.size() == 2 && rest[1].is(";")))) {
        failAt(name.span, msg("A %1 takes no %2 and no %3.", code("#define"), code("="), code(";")),
               msg("Write it as %1.", code("#define " + name.text + " 20")));
    } else if (isPlainInteger(rest) && m_constants.insert(name.text).second) {
        m_macros.erase(name.text);
        Tokens& constant = m_result.constants.emplace_back(1, name);
        constant.insert(constant.end(), rest.begin(), rest.end());
        return;
    } else if (valueOf(m_given, name.text)) {
        return;
    }
    macro.body.assign(rest.begin(), rest.end());
    m_macros[name.text] = std::move(macro);
}

void Expander::chargeExpansion(std::size_t tokens, const Token& use, int depth)
{
    m_spent += tokens;
    if (depth > kDeepestExpansion || m_spent > kMostExpandedTokens)
        failAt(use.span, msg("The macro %1 expands too far.", code(use.text)),
               msg("Write the repetition as a loop."));
}

Tokens Expander::bodyAt(const Token& use, const Macro& macro, std::span<const TokenRun> arguments,
                        int depth)
{
    if (arguments.size() != macro.parameters.size())
        failAt(use.span, msg("%1 takes %2 arguments, not %3.", code(use.text),
                             macro.parameters.size(), arguments.size()));
    Tokens body;
    for (std::size_t at = 0; at < macro.body.size(); ++at) {
        Token token = macro.body[at];
        token.span = use.span;
        const auto parameter = std::ranges::find(macro.parameters, token.text);
        const bool isParameter = parameter != macro.parameters.end();
        const TokenRun piece =
            isParameter ? arguments[parameter - macro.parameters.begin()] : TokenRun(&token, 1);
        chargeExpansion(piece.size() + 1, use, depth);
        const std::size_t first = body.size();
        const bool isPasted = at + 1 < macro.body.size() && macro.body[at + 1].is("##");
        const bool isJoined = at > 0 && macro.body[at - 1].is("##") && !body.empty();
        if (isJoined && body.back().is(",") && token.is(kRestOfArguments)) {
            body.resize(body.size() - (piece.empty() ? 1 : 0));
            expand(piece, body, depth + 1);
        } else if (isJoined && !piece.empty()) {
            body.back().text += piece.front().text;
            chargeExpansion(body.back().text.size(), use, depth);
            body.insert(body.end(), piece.begin() + 1, piece.end());
        } else if (isParameter && at > 0 && macro.body[at - 1].is("#")) {
            // Nothing reads a string's text.
            body.back() = {Token::Kind::String, "", use.span};
        } else if (isParameter && !isPasted) {
            expand(piece, body, depth + 1);
        } else if (!token.is("##")) {
            body.insert(body.end(), piece.begin(), piece.end());
        }
        if (first < body.size())
            body[first].followsSpace = at == 0 ? use.followsSpace : token.followsSpace;
    }
    return body;
}

void Expander::expand(TokenRun tokens, Tokens& output, int depth)
{
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        Token use = tokens[at];
        const auto found = use.kind == Token::Kind::Name ? m_macros.find(use.text) : m_macros.end();
        const bool isCalled = at + 1 < tokens.size() && tokens[at + 1].is("(");
        if (found == m_macros.end() || found->second.isExpanding ||
            (found->second.takesArguments && !isCalled)) {
            output.push_back(std::move(use));
            continue;
        }
        Macro& macro = found->second;
        auto arguments = macro.takesArguments ? argumentsOf(tokens, at) : std::vector<TokenRun>();
        if (const std::size_t count = macro.parameters.size();
            count > 0 && macro.parameters.back() == kRestOfArguments) {
            if (arguments.size() > count)
                arguments[count - 1] = {arguments[count - 1].begin(), arguments.back().end()};
            arguments.resize(count);
        }
        use.span = spanning(use.span, tokens[at].span);
        const Tokens body = bodyAt(use, macro, arguments, depth);
        macro.isExpanding = true;
        expand(body, output, depth + 1);
        macro.isExpanding = false;
    }
}

} // namespace

ExpandedTokens expandMacros(const std::vector<Token>& tokens, const Parameters& given)
{
    return Expander(given).run(tokens);
}

} // namespace tilescope::inline parse
