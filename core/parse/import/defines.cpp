#include "core/parse/import/defines.h"

#include "core/base/text.h"
#include "core/parse/parser.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

namespace tilescope::inline parse::c {
namespace {

/// The macros defined in the user's files, rather than on the command line.
Cursors macrosIn(const Unit& unit)
{
    Cursors macros = unit.topLevel();
    std::erase_if(macros, [&](CXCursor macro) {
        return macro.kind != CXCursor_MacroDefinition ||
               !unit.sources().contains(extentOf(macro).file);
    });
    return macros;
}

/// The `u` and `l` that give the numbers in a definition their type.
std::string suffixIn(const std::vector<Word>& definition)
{
    std::string text;
    for (const Word& word : definition | std::views::drop(1))
        text += word.text.starts_with('\'') ? "" : lowerCase(word.text);
    return std::string(text.find('u') == std::string::npos ? "" : "u") +
           (text.find('l') == std::string::npos ? "" : "l");
}

/// As in `constexpr int N = 400;`, which a template's argument may depend on.
bool isPlainConstant(CXCursor declaration)
{
    const auto value =
        declaration.kind == CXCursor_VarDecl ? initialiserOf(declaration) : std::nullopt;
    return value && clang_isConstQualifiedType(clang_getCursorType(declaration)) != 0 &&
           value->kind != CXCursor_InitListExpr && integerOf(*value) &&
           extentOf(*value).begin > nameExtentOf(declaration).end;
}

} // namespace

std::optional<std::int64_t> integerOfMacro(const Unit& unit, CXCursor macro)
{
    if (clang_Cursor_isMacroFunctionLike(macro) != 0)
        return std::nullopt;
    // The loop language decides what counts as a plain integer, and works out its value.
    std::string line = "#define X";
    for (const Word& word : unit.wordsOf(macro) | std::views::drop(1))
        line += " " + word.text;
    const Result<ParsedProgram> parsed = parseProgram(line);
    return parsed ? valueOf(parsed->parameters, "X") : std::nullopt;
}

std::set<std::string> namesDefinedIn(const Unit& unit)
{
    std::set<std::string> names;
    for (const CXCursor& macro : macrosIn(unit))
        names.insert(nameOf(macro));
    for (const CXCursor& top : unit.topLevel())
        forEachIn(top, [&](CXCursor part) {
            if (clang_isDeclaration(part.kind) != 0)
                names.insert(nameOf(part));
        });
    return names;
}

std::optional<Sources> withGivenValues(const Unit& unit, const Parameters& given)
{
    Cursors macros = macrosIn(unit);
    std::ranges::copy_if(unit.topLevel(), std::back_inserter(macros), isPlainConstant);
    std::ranges::sort(macros, std::greater(), [](CXCursor macro) { return extentOf(macro).begin; });
    const auto repeats = std::ranges::unique(macros, {}, extentOf);
    macros.erase(repeats.begin(), repeats.end());
    Sources sources = unit.sources();
    for (const CXCursor& macro : macros) {
        const auto value = valueOf(given, nameOf(macro));
        if (value && isVariable(macro)) {
            const Extent old = extentOf(*initialiserOf(macro));
            std::string& text = sources.at(old.file);
            const auto lines = std::count(text.begin() + old.begin, text.begin() + old.end, '\n');
            text.replace(old.begin, old.end - old.begin,
                         std::to_string(*value).append(lines, '\n'));
        }
        if (!value || isVariable(macro) || integerOfMacro(unit, macro).value_or(*value) == *value)
            continue;
        const std::vector<Word> words = unit.wordsOf(macro);
        const unsigned begin = words.front().extent.end;
        std::string& text = sources.at(words.front().extent.file);
        const std::string old = text.substr(begin, words.back().extent.end - begin);
        std::string number = *value < 0 ? fmt::format(" ({}{})", *value, suffixIn(words))
                                        : fmt::format(" {}{}", *value, suffixIn(words));
        text.replace(begin, old.size(), number.append(std::ranges::count(old, '\n'), '\n'));
    }
    return sources == unit.sources() ? std::nullopt : std::optional(std::move(sources));
}

std::vector<std::string> unusedNames(const Unit& unit, const std::vector<std::string>& defines,
                                     const Parameters& given)
{
    std::set<std::string> used = unit.macrosUsed();
    for (const auto& [file, text] : unit.sources())
        for (const Word& word : unit.wordsIn(Extent{file, 0, static_cast<unsigned>(text.size())}))
            used.insert(word.text);
    for (const std::string& define : defines)
        if (const std::size_t equals = define.find('='); equals != std::string::npos)
            for (const std::string& other : defines)
                if (const std::string name = other.substr(0, other.find_first_of("=("));
                    hasWord(define.substr(equals), name))
                    used.insert(name);
    for (const CXCursor& macro : macrosIn(unit))
        if (!valueOf(given, nameOf(macro)) || !integerOfMacro(unit, macro))
            if (unit.wordsOf(macro).size() > 1)
                used.erase(nameOf(macro));
    std::vector<std::string> unused;
    for (const std::string& define : defines)
        if (const std::string name = define.substr(0, define.find_first_of("=("));
            used.insert(name).second)
            unused.push_back(name);
    return unused;
}

} // namespace tilescope::inline parse::c
