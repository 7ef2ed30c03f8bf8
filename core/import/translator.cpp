#include "core/import/translator.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <stdexcept>

namespace tilescope::c {
namespace {

constexpr std::size_t kMostLines = 5'000;
constexpr std::string_view kSpaces = " \t\r";

bool isInName(unsigned char character)
{
    return std::isalnum(character) != 0 || character == '_';
}

bool hasWord(std::string_view text, std::string_view word)
{
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1))
        if ((at == 0 || !isInName(text[at - 1])) &&
            (at + word.size() == text.size() || !isInName(text[at + word.size()])))
            return true;
    return false;
}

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

/// Moves the lines to the left edge, narrows wide indentation to suit the editor, and drops the
/// gaps that macros and pragmas leave.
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

std::string oneLine(const Lines& lines)
{
    std::string text;
    for (const Line& line : tidied(lines)) {
        const std::string own = line.text.substr(0, line.text.find("//"));
        text += (text.empty() ? "" : " ") + own.substr(indentOf(own));
    }
    return text;
}

bool isSimple(CXCursor expression)
{
    const CXCursorKind kind = bare(expression).kind;
    return kind == CXCursor_ArraySubscriptExpr || kind == CXCursor_MemberRefExpr;
}

} // namespace

std::string enclosed(const std::string& expression)
{
    const auto isPlain = [](char character) { return isInName(character) || character == '.'; };
    return std::ranges::all_of(expression, isPlain) ? expression : "(" + expression + ")";
}

Translator::Translator(const Unit& unit, const Kernel& kernel, Parameters sizes, Parameters given)
    : m_unit(unit),
      m_kernel(kernel),
      m_parameters(std::move(sizes)),
      m_given(std::move(given)),
      m_assignments(assignmentsIn(unit)),
      m_texts(unit.sources()),
      m_reach{kernel.extent}
{
    for (auto& [file, text] : m_texts) {
        for (const Extent& range : unit.skipped(file))
            blank(text, range.begin, range.end);
        // OpenMP's lines stay, since the parser says what to write in their place.
        for (const Directive& directive : unit.directives(file))
            if (!directive.isPragma("omp") && !directive.isPragma("unroll"))
                blank(text, directive.extent.begin, directive.extent.end);
    }
    for (const CXCursor& statement : kernel.statements)
        addReach(statement);
}

void Translator::addReach(CXCursor code)
{
    forEachIn(code, [&](CXCursor part) {
        if (part.kind == CXCursor_VarDecl)
            m_insiders.insert(idOf(part));
        const auto helper = helperOf(part);
        if (helper && m_insiders.insert(idOf(helper->function)).second) {
            m_reach.push_back(extentOf(helper->body));
            addReach(helper->body);
        }
    });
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

std::string Translator::textOf(const Extent& extent, const Cursors& code, const Names& names)
{
    Edits edits;
    for (const CXCursor& part : code)
        collectEdits(part, names, edits);
    return oneLine(copy(extent, edits));
}

Lines Translator::inlined(CXCursor call, const Helper& helper, const Names& outer)
{
    Names names;
    std::string arguments;
    Lines lines{{"{"}};
    const Cursors parameters = argumentsOf(helper.function);
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const CXCursor argument = argumentsOf(call)[at];
        std::string text = textOf(extentOf(argument), {argument}, outer);
        arguments += text + " ";
        text = isSimple(argument) ? text : enclosed(text);
        const CXType type = clang_getCursorType(parameters[at]);
        const std::string typeName = typeText(type);
        if (!typeName.empty() && !helper.isValue &&
            (isChangedByKernel(parameters[at]) || text.find('[') != std::string::npos)) {
            // C passes a copy, which the helper's writes do not reach.
            const std::string own = nameOf(helper.function) + "_" + nameOf(parameters[at]);
            lines.push_back({fmt::format("  {} {} = {};", typeName, own, text), extentOf(call)});
            text = own;
        } else if (!typeName.empty() && typeName != typeText(clang_getCursorType(bare(argument)))) {
            text = fmt::format("(({}){})", typeName, text);
        }
        names[idOf(parameters[at])] = text;
    }
    forEachIn(helper.body, [&](CXCursor local) {
        if (local.kind != CXCursor_VarDecl)
            return;
        std::string name = nameOf(local);
        while (hasWord(arguments, name))
            name += "_";
        names[idOf(local)] = name;
    });

    Edits edits;
    m_following.insert(idOf(helper.function));
    collectEdits(helper.body, names, edits);
    m_following.erase(idOf(helper.function));
    Extent body = extentOf(helper.body);
    if (helper.isValue) {
        const std::string result = typeText(clang_getCursorResultType(helper.function));
        const std::string value = enclosed(oneLine(copy(body, edits)));
        const bool converts = result != typeText(clang_getCursorType(bare(helper.body)));
        return {{converts ? "(" + result + ")" + value : value}};
    }
    ++body.begin;
    --body.end;
    for (const Line& line : tidied(copy(body, edits)))
        lines.push_back({"  " + line.text, line.source});
    lines.push_back({"}", extentOf(call)});
    return lines;
}

void Translator::collectEdits(CXCursor code, const Names& names, Edits& edits)
{
    const auto replace = [&](const Extent& extent, const std::string& text) {
        edits[extent.begin] = {extent.end, {{text}}};
    };
    const CXCursor target = clang_getCursorReferenced(code);
    if (code.kind == CXCursor_DeclRefExpr || code.kind == CXCursor_VarDecl) {
        const Extent name = code.kind == CXCursor_VarDecl ? nameExtentOf(code) : extentOf(code);
        if (const auto own = names.find(idOf(target)); own != names.end())
            replace(name, own->second);
        else if (code.kind == CXCursor_DeclRefExpr && !m_insiders.contains(idOf(target)) &&
                 (isVariable(target) || target.kind == CXCursor_EnumConstantDecl))
            replace(name, outsideName(target));
    } else if (code.kind == CXCursor_TypeRef) {
        if (const std::string type = typeText(clang_getCursorType(code)); !type.empty())
            replace(extentOf(code), type);
    } else if (code.kind == CXCursor_UnaryExpr) {
        if (const auto size = constantText(code)) {
            replace(extentOf(code), *size);
            return;
        }
    } else if (const auto helper = helperOf(code);
               helper && !m_following.contains(idOf(helper->function))) {
        const Extent call = helper->isValue ? extentOf(code) : withSemicolon(code);
        edits[call.begin] = {call.end, inlined(code, *helper, names)};
        return;
    }
    for (const CXCursor& child : childrenOf(code))
        collectEdits(child, names, edits);
}

Translation Translator::translate()
{
    Edits edits;
    for (const CXCursor& statement : m_kernel.statements)
        collectEdits(statement, {}, edits);
    for (const CXCursor& statement : m_kernel.leftOut)
        edits[extentOf(statement).begin] = {withSemicolon(statement).end};
    const Lines body = tidied(copy(m_kernel.extent, edits));

    Translation result{declarationLines(), m_parameters};
    result.lines.insert(result.lines.end(), body.begin(), body.end());
    std::erase_if(result.parameters, [&](const Parameter& parameter) {
        return std::ranges::none_of(
            result.lines, [&](const Line& line) { return hasWord(line.text, parameter.name); });
    });
    for (Parameter& parameter : result.parameters)
        parameter.value = valueOf(m_given, parameter.name).value_or(parameter.value);
    return result;
}

} // namespace tilescope::c
