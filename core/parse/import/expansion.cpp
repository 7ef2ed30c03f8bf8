// libclang cannot print what a macro expands to, but the preprocessor can: `#x` makes a string of
// it. So each use is put into such a probe, in a copy of the files that keeps only their # lines.

#include "core/parse/import/expansion.h"

#include "core/base/text.h"
#include "core/parse/import/defines.h"
#include "core/parse/import/library.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace tilescope::inline parse::c {
namespace {

constexpr std::string_view kProbe = "tilescope_probe_";

/// Whether a definition is one number, or all in parentheses. `#define N 8 + 1` is neither.
bool isOneOperand(const std::vector<Word>& definition)
{
    int depth = 0;
    for (std::size_t at = 1; at + 1 < definition.size(); ++at) {
        depth += definition[at].text == "(" ? 1 : definition[at].text == ")" ? -1 : 0;
        if (depth == 0)
            return false;
    }
    return true;
}

Parameters sizesIn(const Unit& unit)
{
    Parameters sizes;
    std::set<std::string> others;
    std::set<std::string> inFiles;
    for (const CXCursor& macro : unit.topLevel()) {
        if (macro.kind != CXCursor_MacroDefinition || nameOf(macro).starts_with("__"))
            continue;
        const std::string name = nameOf(macro);
        const auto value = integerOfMacro(unit, macro);
        // A file may override the command line. A macro that the files redefine is not a size.
        const bool isRepeat = !extentOf(macro).file.empty() && !inFiles.insert(name).second;
        if (value.value_or(0) <= 0 || !isOneOperand(unit.wordsOf(macro)) ||
            (isRepeat && value != valueOf(sizes, name)))
            others.insert(name);
        else
            setValue(sizes, name, *value);
    }
    std::erase_if(sizes, [&](const Parameter& size) { return others.contains(size.name); });
    return sizes;
}

/// The outermost uses of macros in code, in each file's order.
std::vector<Extent> usesIn(const Unit& unit, const std::set<std::string>& kept)
{
    std::vector<Extent> uses;
    for (const CXCursor& use : unit.topLevel())
        if (use.kind == CXCursor_MacroExpansion && !kept.contains(nameOf(use)))
            uses.push_back(extentOf(use));
    std::ranges::sort(uses, {}, [](const Extent& use) { return std::tie(use.file, use.begin); });
    const auto inner = std::ranges::unique(uses, &Extent::holds);
    uses.erase(inner.begin(), inner.end());
    std::erase_if(uses, [&](const Extent& use) { return !unit.sources().contains(use.file); });
    for (const auto& [file, text] : unit.sources())
        for (const Directive& directive : unit.directives(file))
            std::erase_if(uses, [&](const Extent& use) { return directive.extent.holds(use); });
    return uses;
}

Sources probesFor(const Unit& unit, const std::vector<Extent>& uses,
                  const std::set<std::string>& kept)
{
    std::string hide;
    std::string restore;
    for (const std::string& name : kept) {
        hide += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
        restore += fmt::format("#pragma pop_macro(\"{}\")\n", name);
    }
    Sources probes;
    for (const auto& [file, text] : unit.sources()) {
        std::map<unsigned, std::string> pieces;
        const auto textOf = [&source = text](const Extent& part) {
            return source.substr(part.begin, part.end - part.begin);
        };
        // Any other pragma may need a statement after it, and would swallow the next probe.
        for (const Directive& line : unit.directives(file))
            if (line.words.empty() || line.words[0] != "pragma" || line.isPragma("once") ||
                line.isPragma("push_macro") || line.isPragma("pop_macro"))
                pieces[line.extent.begin] = textOf(line.extent) + "\n";
        for (std::size_t at = 0; at < uses.size(); ++at)
            if (uses[at].file == file)
                pieces[uses[at].begin] =
                    fmt::format("{}#line {}\nconst char* {}{} = TILESCOPE_EXPAND({});\n{}", hide,
                                uses[at].line, kProbe, at, textOf(uses[at]), restore);
        std::string& probe = probes[file];
        for (const auto& [offset, piece] : pieces)
            probe += piece;
    }
    return probes;
}

std::optional<std::string> stringIn(CXCursor variable)
{
    CXEvalResult value = clang_Cursor_Evaluate(variable);
    if (value == nullptr)
        return std::nullopt;
    std::optional<std::string> text;
    if (clang_EvalResult_getKind(value) == CXEval_StrLiteral)
        text = clang_EvalResult_getAsStr(value);
    clang_EvalResult_dispose(value);
    return text;
}

/// `-X` must not become `--1`.
bool wouldJoin(char before, char after)
{
    return (isNamePart(before) && isNamePart(after)) ||
           (before == after && std::string_view("+-&|<>=").find(after) != std::string_view::npos) ||
           (before == '/' && after == '*');
}

void replaceUse(std::string& text, const Extent& use, std::string expansion)
{
    if (!expansion.empty() && use.begin > 0 && wouldJoin(text[use.begin - 1], expansion.front()))
        expansion.insert(0, " ");
    if (!expansion.empty() && wouldJoin(expansion.back(), text[use.end]))
        expansion += ' ';
    expansion.append(std::count(text.begin() + use.begin, text.begin() + use.end, '\n'), '\n');
    text.replace(use.begin, use.end - use.begin, expansion);
}

} // namespace

Expansion expandAllButSizes(const Unit& unit, const std::string& file,
                            const std::vector<std::string>& arguments)
{
    Expansion result{unit.sources(), sizesIn(unit)};
    std::set<std::string> kept;
    for (const Parameter& size : result.sizes)
        kept.insert(size.name);
    for (const CXCursor& use : unit.topLevel())
        if (use.kind == CXCursor_MacroExpansion && isInLibrary(clang_getCursorReferenced(use)) &&
            isNamedConstant(nameOf(use)))
            kept.insert(nameOf(use));
    const std::vector<Extent> uses = usesIn(unit, kept);
    if (uses.empty())
        return result;

    std::vector<std::string> probing = arguments;
    probing.emplace_back("-DTILESCOPE_QUOTE(...)=#__VA_ARGS__");
    probing.emplace_back("-DTILESCOPE_EXPAND(...)=TILESCOPE_QUOTE(__VA_ARGS__)");
    const Unit probed(file, probing, probesFor(unit, uses, kept));
    std::map<std::size_t, std::string, std::greater<>> lastFirst;
    for (const CXCursor& probe : probed.topLevel())
        if (probe.kind == CXCursor_VarDecl && nameOf(probe).starts_with(kProbe))
            if (const auto text = stringIn(probe))
                lastFirst.emplace(std::stoul(nameOf(probe).substr(kProbe.size())), *text);
    // A use that stayed would hide its operators, so it is made an error.
    for (std::size_t at = 0; at < uses.size(); ++at)
        lastFirst.emplace(at, "macro_that_cannot_be_expanded");
    for (const auto& [at, text] : lastFirst)
        replaceUse(result.sources[uses[at].file], uses[at], text);
    return result;
}

} // namespace tilescope::inline parse::c
