#include "core/parse/device_source.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tilescope::inline parse {
namespace {

/// The position after the brackets that open at `at`.
std::size_t pastClosing(std::span<const Token> tokens, std::size_t at, std::string_view open,
                        std::string_view close)
{
    int depth = 0;
    do
        depth += tokens[at].is(open) ? 1 : tokens[at].is(close) ? -1 : 0;
    while (++at < tokens.size() && depth > 0);
    return at;
}

std::string spelling(const Token& token)
{
    if (token.kind == Token::Kind::String)
        return "\"\"";
    if (token.is("restrict"))
        return "__restrict__";
    if (token.is("__global__"))
        return "__forceinline__";
    if (token.is("__device__") || token.is("__host__") || token.is("register"))
        return "";
    return std::string(withoutStd(token.text));
}

/// The user's own layout, as far as the spans tell it. The tokens of a macro stay apart.
std::string gapBetween(const Token& previous, const Token& token)
{
    constexpr int kWidestIndent = 40;
    if (token.span.line > previous.span.line)
        return "\n" + std::string(std::clamp(token.span.column - 1, 0, kWidestIndent), ' ');
    const bool touches = token.span.line == previous.span.line &&
                         std::ssize(previous.text) == previous.span.length &&
                         std::ssize(token.text) == token.span.length &&
                         previous.span.column + previous.span.length == token.span.column;
    // A macro of one letter may stand for a sign, which must not join the sign beside it.
    const bool couldJoin =
        previous.kind == token.kind && (token.kind != Token::Kind::Symbol || previous.is("/") ||
                                        tokenize(previous.text + token.text).size() != 2);
    return touches && !couldJoin ? "" : " ";
}

/// Each function becomes a `__device__` function.
std::string definitionText(const syntax::Definition& definition)
{
    const std::vector<Token>& tokens = definition.tokens;
    std::string text;
    bool needsQualifier = definition.isFunction;
    std::size_t header = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.kind == Token::Kind::Pragma) {
            const bool isKept = tokens[at + 1].is("unroll");
            text += isKept ? "\n#pragma" : "";
            while (tokens[++at].kind != Token::Kind::End)
                text += isKept ? " " + tokens[at].text : "";
            const bool isFollowed =
                at + 1 < tokens.size() && tokens[at + 1].span.line > tokens[at].span.line;
            text += isFollowed ? "" : "\n";
            continue;
        }
        if (token.is("template") && needsQualifier)
            header = pastClosing(tokens, at + 1, "<", ">");
        if (token.is("extern") && tokens[at + 1].kind == Token::Kind::String) {
            ++at;
            continue;
        }
        if (at >= header && std::exchange(needsQualifier, false))
            text += at == 0 ? "__device__ " : " __device__ ";
        if (token.is("__launch_bounds__"))
            at = pastClosing(tokens, at + 1, "(", ")") - 1;
        else
            text += (at == 0 ? "" : gapBetween(tokens[at - 1], token)) + spelling(token);
    }
    return text;
}

/// Its declaration, so that functions may call those that are defined after them.
std::string prototypeText(syntax::Definition definition)
{
    const auto body =
        std::ranges::find_if(definition.tokens, [](const Token& token) { return token.is("{"); });
    definition.tokens.erase(body, definition.tokens.end());
    const auto isUnrepeatable = [](const Token& token) {
        return token.is("=") || token.is("auto") || token.is("constexpr");
    };
    return std::ranges::any_of(definition.tokens, isUnrepeatable)
               ? ""
               : definitionText(definition) + ";\n";
}

} // namespace

std::string deviceSource(const syntax::Program& program, const DeviceCall& call,
                         const GlobalText& globalText)
{
    std::map<std::string, std::optional<std::string>> globals;
    std::set<const syntax::Definition*> needed;
    std::vector<std::string> pending{call.kernel->name};
    for (const Token& token : tokenize(call.name))
        pending.push_back(token.text);
    while (!pending.empty()) {
        const std::string name = std::move(pending.back());
        pending.pop_back();
        if (globals.contains(name))
            continue;
        const std::optional<std::string>& own = globals[name] = globalText(name);
        for (const Token& token : tokenize(own.value_or("")))
            pending.push_back(token.text);
        for (const syntax::Definition& definition : program.definitions)
            if (!own && definition.names.contains(name) && needed.insert(&definition).second)
                for (const Token& token : definition.tokens)
                    if (token.kind == Token::Kind::Name)
                        pending.push_back(token.text);
    }
    std::string constants;
    std::string variables;
    for (const auto& [name, own] : globals) {
        const auto isEnumerator = [&](const syntax::Definition* each) {
            return each->names.contains(name);
        };
        if (own && !own->empty() && std::ranges::none_of(needed, isEnumerator))
            (own->starts_with("constexpr") ? constants : variables) += *own + "\n";
    }
    std::string types;
    std::string prototypes;
    std::string functions;
    for (const syntax::Definition* definition : needed) {
        (definition->isFunction ? functions : types) += definitionText(*definition) + "\n\n";
        prototypes += definition->isFunction && needed.size() > 1 ? prototypeText(*definition) : "";
    }
    const std::string bounds =
        call.launchBounds.empty()
            ? ""
            : fmt::format(" __launch_bounds__({})", fmt::join(call.launchBounds, ", "));
    return fmt::format(
        "{}{}{}{}{}extern \"C\" __global__ void{} ts_written({})\n{{\n    {}({});\n}}\n", constants,
        types, variables, prototypes, functions, bounds, fmt::join(call.parameters, ", "),
        call.name, fmt::join(call.arguments, ", "));
}

} // namespace tilescope::inline parse
