#include "core/parse/import/translator.h"

#include "core/base/text.h"
#include "core/ir/language_tables.h"
#include "core/parse/import/refusal.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <ranges>
#include <stdexcept>

namespace tilescope::inline parse::c {
namespace {

constexpr std::size_t kMostLines = 5'000;
constexpr std::string_view kSpaces = " \t\r";

std::size_t indentOf(const std::string& text)
{
    return std::min(text.find_first_not_of(' '), text.size());
}

std::string withoutTabs(std::string text)
{
    for (std::size_t at = text.find('\t'); at != std::string::npos; at = text.find('\t', at))
        text.replace(at, 1, 8 - at % 8, ' ');
    return text;
}

std::string withoutComments(std::string text)
{
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const bool isBlock = text[at + 1] == '*';
        if (text[at] != '/' || (!isBlock && text[at + 1] != '/'))
            continue;
        const std::size_t end = std::min(text.find(isBlock ? "*/" : "\n", at + 2), text.size());
        text.replace(at, end - at + (isBlock ? 2 : 0), " ");
    }
    return text;
}

std::string oneLine(const Lines& lines)
{
    std::string all;
    for (const Line& line : lines)
        all += line.text + '\n';
    std::vector<std::string> parts = textLines(withoutComments(all));
    std::ranges::transform(parts, parts.begin(), trimmedText);
    std::erase(parts, "");
    return joined(parts, " ");
}

/// A size has the type of the expression that it stands for.
SizeTypes typesOf(const Unit& unit, const Parameters& sizes)
{
    SizeTypes types;
    for (const CXCursor& top : unit.topLevel()) {
        forEachIn(top, [&](CXCursor part) {
            if (clang_isExpression(part.kind) != 0 && valueOf(sizes, unit.textOf(part)))
                types.emplace(unit.textOf(part), scalarName(typeOf(ignoringParens(part))));
        });
    }
    for (const Parameter& size : sizes)
        types.emplace(size.name, size.value == static_cast<int>(size.value) ? "int" : "long");
    return types;
}

bool opensLevel(CXCursor code)
{
    return code.kind == CXCursor_ForStmt || code.kind == CXCursor_IfStmt;
}

} // namespace

Lines tidied(const Lines& lines)
{
    Lines tidy;
    std::set<std::size_t> indents;
    for (Line line : lines) {
        line.text.erase(line.text.find_last_not_of(kSpaces) + 1);
        const std::string spaced = withoutTabs(line.text);
        if (!spaced.empty() && spaced[indentOf(spaced)] != '#')
            indents.insert(indentOf(spaced));
        if (!line.text.empty() || (!tidy.empty() && !tidy.back().text.empty()))
            tidy.push_back(std::move(line));
    }
    if (!tidy.empty() && tidy.back().text.empty())
        tidy.pop_back();
    const std::size_t margin = indents.empty() ? 0 : *indents.begin();
    std::size_t level = 0;
    for (const std::size_t indent : indents)
        level = std::gcd(level, indent - margin);
    for (Line& line : tidy) {
        const std::size_t old = std::min(line.text.find_first_not_of(kSpaces), line.text.size());
        const std::size_t depth = std::max(indentOf(withoutTabs(line.text)), margin) - margin;
        const std::size_t indent = level > 2 ? depth * 2 / level : depth;
        line.text.replace(0, old, indent, ' ');
        line.source.column = static_cast<int>(old) - static_cast<int>(indent) + 1;
    }
    return tidy;
}

Translator::Translator(EffectFinder& finder, const Kernel& kernel, Parameters sizes,
                       Parameters given)
    : m_finder(finder),
      m_unit(finder.unit()),
      m_kernel(kernel),
      m_parameters(std::move(sizes)),
      m_given(std::move(given)),
      m_sizeTypes(typesOf(m_unit, m_parameters)),
      m_effects(finder.of(kernel.statements)),
      m_start(startOf(finder, kernel, m_sizeTypes, m_given)),
      m_texts(m_unit.sources())
{
    for (auto& [file, text] : m_texts) {
        for (const Word& word : m_unit.wordsIn({file, 0, static_cast<unsigned>(text.size())}))
            m_words.insert(word.text);
        for (const Extent& range : m_unit.skipped(file))
            blank(text, range.begin, range.end);
        for (const Directive& directive : m_unit.directives(file)) {
            if (text[directive.extent.begin] == '#' && !directive.words.empty() &&
                directive.words[0] == "include")
                m_includes.push_back(directive.extent);
            // OpenMP's lines stay, since the parser says what to write in their place.
            if (!directive.isPragma("omp") && !directive.isPragma("unroll"))
                blank(text, directive.extent.begin, directive.extent.end);
        }
    }
    for (const CXCursor& top : m_unit.topLevel())
        forEachIn(top, [&](CXCursor part) {
            if (part.kind == CXCursor_FieldDecl)
                m_fields.insert(nameOf(part));
        });
    for (const Parameter& size : m_parameters)
        m_claimed.insert(size.name);
    // C has no word `half`, so a file may call a variable that.
    for (const std::string_view type : namedTypes() | std::views::keys)
        m_claimed.emplace(type);
    for (const CXCursor& statement : kernel.statements)
        collectReachable(statement, false);
}

void Translator::collectReachable(CXCursor code, bool isInHelper)
{
    if (code.kind == CXCursor_UnaryExpr)
        return;
    // All calls of a helper share its statics, so those are declared once, at the top.
    if (code.kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclExternalStorage(code) == 0 &&
        !(isStatic(code) && (isInHelper || !hasElements(typeOf(code)))))
        m_internalIds.insert(idOf(code));
    if (code.kind == CXCursor_DeclRefExpr)
        m_uses.push_back(clang_getCursorReferenced(code));
    for (const CXCursor& child : childrenOf(code))
        collectReachable(child, isInHelper);
    const auto helper = helperOf(code);
    if (helper && m_internalIds.insert(idOf(helper->function)).second) {
        for (const CXCursor& parameter : argumentsOf(helper->function))
            m_arguments.insert(*m_internalIds.insert(idOf(parameter)).first);
        collectReachable(helper->body, true);
    }
}

Extent Translator::withSemicolon(CXCursor statement) const
{
    Extent extent = extentOf(statement);
    const std::string& text = m_texts.at(extent.file);
    const std::size_t next = text.find_first_not_of(" \t\r\n", extent.end);
    if (next != std::string::npos && text[next] == ';')
        extent.end = next + 1;
    return extent;
}

Lines Translator::copy(const Extent& extent, const Edits& edits) const
{
    for (const Extent& include : m_includes)
        if (extent.holds(include))
            refuse("text", "#include", include);
    const std::string& text = m_texts.at(extent.file);
    Lines lines{{"", extent}};
    Extent source = extent;
    for (unsigned at = extent.begin; at < extent.end;) {
        const auto edit = edits.find(at);
        if (edit == edits.end() || edit->second.end == at) {
            source.line += text[at] == '\n' ? 1 : 0;
            if (text[at] == '\n')
                lines.push_back({"", source});
            else
                lines.back().text += text[at];
            ++at;
            continue;
        }
        const std::string margin(indentOf(withoutTabs(lines.back().text)), ' ');
        for (const Line& line : edit->second.replacement) {
            if (&line == &edit->second.replacement.front())
                lines.back().text += line.text;
            else
                lines.push_back({margin + line.text, line.source});
        }
        source.line += std::count(text.begin() + at, text.begin() + edit->second.end, '\n');
        at = edit->second.end;
    }
    if (lines.size() > kMostLines)
        throw std::length_error("the kernel is too long once its functions are written out");
    return lines;
}

std::string Translator::textOf(CXCursor code, Names names)
{
    Edits edits;
    collectEdits(code, names, edits);
    return oneLine(copy(extentOf(code), edits));
}

std::string Translator::freshName(std::string wanted) const
{
    while (m_words.contains(wanted) || m_claimed.contains(wanted))
        wanted += "_";
    return wanted;
}

/// Names a local so that it hides no name in the text of a global or of a helper's argument.
std::string Translator::localName(CXCursor variable, const Names& names)
{
    const auto isInArguments = [&](const std::string& name) {
        return std::ranges::any_of(names, [&](const auto& entry) {
            return m_arguments.contains(entry.first) && hasWord(entry.second, name);
        });
    };
    // Outside all loops, an integer with a value is a parameter, and those have one value each.
    const bool isParameter =
        m_depth == 0 && initialiserOf(variable) && isWideInteger(scalarName(typeOf(variable)));
    std::string name = nameOf(variable);
    while ((m_claimed.contains(name) && (m_depth == 0 || !m_hideable.contains(name))) ||
           isInArguments(name) || (isParameter && !m_topLevel.insert(name).second))
        name = freshName(name.append("_"));
    return name;
}

void Translator::editName(CXCursor use, const Names& names, Edits& edits)
{
    const CXCursor target = clang_getCursorReferenced(use);
    const Extent extent = extentOf(use);
    if (target.kind == CXCursor_FunctionDecl)
        return;
    if (m_unit.textOf(use) != nameOf(target) ||
        (!isVariable(target) && target.kind != CXCursor_EnumConstantDecl))
        refuse("text",
               m_unit.textOf(use).empty() ? nameOf(target) : std::string(m_unit.textOf(use)),
               extent);
    const auto own = names.find(idOf(target));
    edits[extent.begin] = {extent.end, {{own != names.end() ? own->second : externalName(target)}}};
}

bool Translator::editOne(CXCursor code, Names& names, Edits& edits)
{
    Extent extent = extentOf(code);
    const auto replace = [&](const std::string& text) {
        edits[extent.begin] = {extent.end, {{text}}};
        return true;
    };
    const auto isInternal = [&](CXCursor part) {
        return part.kind == CXCursor_VarDecl && m_internalIds.contains(idOf(part));
    };
    switch (code.kind) {
    case CXCursor_DeclRefExpr:
        editName(code, names, edits);
        return true;
    case CXCursor_DeclStmt:
        // Types are written out where they are used, and the other variables at the top.
        return std::ranges::none_of(childrenOf(code), isInternal) && replace("");
    case CXCursor_VarDecl:
        if (!isInternal(code))
            refuse("text", nameOf(code), extent);
        std::ignore = typeText(shapeOf(m_unit, code).element, extent);
        // A static array of the kernel starts at 0. Those of `main` are the program's data.
        if (isStatic(code) && m_unit.textOf(code).ends_with(']') && !initialiserOf(code) &&
            m_effects.read.contains(idOf(code)) && m_kernel.inputFills.empty() &&
            nameOf(m_kernel.function) != "main")
            edits[extent.end - 1] = {extent.end, {{"] = {0}"}}};
        extent = nameExtentOf(code);
        replace(names[idOf(code)] = localName(code, names));
        return false;
    case CXCursor_TypeRef: {
        if (hasElements(typeOf(code)))
            refuse("type", spellingOf(typeOf(code)), extent);
        const std::string_view before =
            std::string_view(m_texts.at(extent.file)).substr(0, extent.begin);
        const std::size_t end = before.find_last_not_of(kSpaces) + 1;
        if (before.substr(0, end).ends_with("enum"))
            extent.begin = end - std::string_view("enum").size();
        return replace(typeText(typeOf(code), extent));
    }
    case CXCursor_UnaryExpr: {
        const auto size =
            sizeText(m_unit, code, [&](CXCursor length) { return textOf(length, names); });
        if (!size)
            refuse("text", std::string(m_unit.textOf(code)), extent);
        return replace(*size);
    }
    case CXCursor_CallExpr:
        return editCall(code, names, edits);
    case CXCursor_ReturnStmt:
        // The parser passes over the value of a last `return`.
        if (const Effects effects = m_finder.of({code});
            effects.changesAnything() || !effects.foreign.empty())
            refuse("exit", "return", extent);
        return false;
    default:
        return false;
    }
}

void Translator::collectEdits(CXCursor code, Names& names, Edits& edits)
{
    if (clang_isExpression(code.kind) != 0 &&
        clang_getCanonicalType(typeOf(code)).kind == CXType_LongDouble)
        refuse("type", "long double", extentOf(code));
    if (editOne(code, names, edits))
        return;
    m_depth += opensLevel(code) ? 1 : 0;
    for (const CXCursor& child : childrenOf(code))
        collectEdits(child, names, edits);
    m_depth -= opensLevel(code) ? 1 : 0;
}

Translation Translator::translate()
{
    // External variables get their names first, so that the locals can avoid them.
    for (const CXCursor& used : m_uses)
        if ((isVariable(used) || used.kind == CXCursor_EnumConstantDecl) &&
            !m_internalIds.contains(idOf(used)))
            std::ignore = externalName(used);
    refuseOverlaps();
    Edits edits;
    Names names;
    for (const CXCursor& statement : m_kernel.statements)
        collectEdits(statement, names, edits);
    for (const CXCursor& statement : m_kernel.leftOut)
        edits[extentOf(statement).begin] = {withSemicolon(statement).end};
    const Lines body = tidied(copy(m_kernel.extent, edits));

    Translation result{declarationLines()};
    result.lines.insert(result.lines.end(), body.begin(), body.end());
    Lines typedSizes;
    for (const Parameter& parameter : m_parameters) {
        if (std::ranges::none_of(
                result.lines, [&](const Line& line) { return hasWord(line.text, parameter.name); }))
            continue;
        const std::int64_t value = valueOf(m_given, parameter.name).value_or(parameter.value);
        result.parameters.push_back({parameter.name, value});
        const auto type = m_sizeTypes.find(parameter.name);
        if (type != m_sizeTypes.end() && type->second != "int")
            typedSizes.push_back(
                {fmt::format("const {} {} = {};", type->second, parameter.name, value)});
    }
    result.lines.insert(result.lines.begin(), typedSizes.begin(), typedSizes.end());
    return result;
}

} // namespace tilescope::inline parse::c
