// The part of Translator that inlines calls.

#include "core/parse/import/refusal.h"
#include "core/parse/import/translator.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

bool isSimple(CXCursor expression)
{
    const CXCursorKind kind = ignoringParens(expression).kind;
    return kind == CXCursor_ArraySubscriptExpr || kind == CXCursor_MemberRefExpr;
}

bool isSameType(CXType first, CXType second)
{
    const auto structOf = [](CXType type) {
        return idOf(clang_getTypeDeclaration(clang_getCanonicalType(type)));
    };
    return isStruct(first) && isStruct(second) ? structOf(first) == structOf(second)
                                               : scalarName(first) == scalarName(second);
}

/// The array in `A + i`, or else the expression itself.
CXCursor withoutOffset(CXCursor pointer)
{
    const CXCursor inner = ignoringParens(pointer);
    if (inner.kind == CXCursor_BinaryOperator)
        for (const CXCursor& operand : childrenOf(inner))
            if (hasElements(typeOf(operand)))
                return withoutOffset(operand);
    return inner;
}

/// What picks the row or the element in `A[i][j]` or `A + i`.
Cursors subscriptsOf(CXCursor pointer)
{
    Cursors subscripts;
    for (const CXCursor& part : childrenOf(ignoringParens(pointer))) {
        const Cursors inner = scalarName(typeOf(part)).empty() ? subscriptsOf(part) : Cursors{part};
        subscripts.insert(subscripts.end(), inner.begin(), inner.end());
    }
    return subscripts;
}

} // namespace

std::string Translator::argumentText(CXCursor argument, CXType type, const Names& names)
{
    std::string text = textOf(argument, names);
    text = isSimple(argument) ? text : enclosed(text);
    const std::string wanted = scalarName(type);
    return wanted.empty() || wanted == scalarName(typeOf(ignoringParens(argument)))
               ? text
               : fmt::format("(({}){})", wanted, text);
}

std::string Translator::lengthText(const std::optional<CXCursor>& extent, const Names& names)
{
    if (!extent)
        return {};
    if (const auto number = integerOf(*extent))
        return std::to_string(*number);
    std::string text = textOf(*extent, names);
    // A conversion between integers leaves a length as it is.
    for (const std::string_view cast : {"((int)", "((unsigned)", "((long)", "((unsigned long)"})
        if (text.starts_with(cast) && std::ranges::count(text, ')') == 2 && text.ends_with(')'))
            text = text.substr(cast.size(), text.size() - cast.size() - 1);
    const auto value = valueOf(m_parameters, text);
    return value ? std::to_string(*value) : text;
}

bool Translator::haveSameRows(const Shape& first, const Names& firstNames, const Shape& second,
                              const Names& secondNames)
{
    bool agree =
        isSameType(first.element, second.element) && first.extents.size() == second.extents.size();
    for (std::size_t at = 1; agree && at < first.extents.size(); ++at)
        agree = lengthText(first.extents[at], firstNames) ==
                lengthText(second.extents[at], secondNames);
    return agree;
}

Lines Translator::bindArguments(CXCursor call, const Helper& helper, const Names& outer,
                                Names& inner)
{
    const Effects& body = m_finder.ofFunction(helper.function);
    const Effects whole = m_finder.of({call});
    const Variables changed = united(whole.written(), whole.stored);
    const Cursors parameters = argumentsOf(helper.function);
    Lines copies;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const CXCursor argument = argumentsOf(call)[at];
        const CXType type = typeOf(parameters[at]);
        const Effects own = m_finder.of({argument});
        if (m_unit.isUnary(ignoringParens(argument), "&"))
            refuse("address", nameOf(helper.function), extentOf(argument));
        if (own.changesAnything())
            refuse("argument", nameOf(helper.function), extentOf(argument));
        if (!own.foreign.empty())
            refuse(own.foreign[0].callee == Callee::Own ? "function" : "call", own.foreign[0].name,
                   own.foreign[0].place);
        const bool isAssigned = body.written().contains(idOf(parameters[at]));
        std::string text = argumentText(argument, type, outer);
        if (hasElements(type)) {
            if (isAssigned || shareAny(m_finder.of(subscriptsOf(argument)).read, changed))
                refuse("moves", nameOf(parameters[at]), extentOf(argument));
            // The helper's subscripts are applied to the caller's array.
            const auto passed = shapeOfRows(m_unit, withoutOffset(argument));
            if (passed && type.kind != CXType_LValueReference &&
                !haveSameRows(*passed, outer, shapeOf(m_unit, parameters[at]), inner))
                refuse("shape", nameOf(parameters[at]), extentOf(argument));
        } else if (const std::string name = typeText(type, extentOf(parameters[at]));
                   !helper.isValue && (isAssigned || text.find('[') != std::string::npos ||
                                       own.readsElements || shareAny(own.read, changed))) {
            // C passes a copy, which the helper's writes do not reach.
            std::string copy = freshName(nameOf(helper.function) + "_" + nameOf(parameters[at]));
            while (m_depth == 0 && !m_topLevel.insert(copy).second)
                copy = freshName(copy.append("_"));
            copies.push_back({fmt::format("  {} {} = {};", name, copy, text), extentOf(call)});
            text = copy;
        }
        inner[idOf(parameters[at])] = text;
    }
    return copies;
}

Lines Translator::inlined(CXCursor call, const Helper& helper, const Names& outer)
{
    Names names;
    Lines lines = bindArguments(call, helper, outer, names);
    const Effects& effects = m_finder.ofFunction(helper.function);
    if (helper.isValue && effects.changesAnything())
        refuse("effect", nameOf(call), extentOf(call));
    if (!m_inlining.insert(idOf(helper.function)).second)
        refuse("recursion", nameOf(call), extentOf(call));
    if (helper.isValue) {
        const CXType result = clang_getCursorResultType(helper.function);
        std::ignore = typeText(result, extentOf(call));
        lines = {{argumentText(helper.body, result, names)}};
    } else {
        Edits edits;
        collectEdits(helper.body, names, edits);
        Extent body = extentOf(helper.body);
        ++body.begin;
        --body.end;
        lines.insert(lines.begin(), {"{"});
        for (const Line& line : tidied(copy(body, edits)))
            lines.push_back({"  " + line.text, line.source});
        lines.push_back({"}", extentOf(call)});
    }
    m_inlining.erase(idOf(helper.function));
    return lines;
}

bool Translator::editCall(CXCursor call, const Names& names, Edits& edits)
{
    Extent extent = extentOf(call);
    const Cursors arguments = argumentsOf(call);
    const Callee callee = calleeOf(call);
    Lines text;
    const bool keepsItsName = nameOf(call) == "min" || nameOf(call) == "max";
    if (const auto extremum = extremumOf(m_unit, call);
        extremum && (keepsItsName || callee == Callee::Own)) {
        const auto operand = [&](bool isSecond) {
            const CXCursor argument = arguments[isSecond ? 1 : 0];
            return scalarName(typeOf(ignoringParens(argument))) == scalarName(typeOf(call))
                       ? textOf(argument, names)
                       : argumentText(argument, typeOf(call), names);
        };
        text = {{fmt::format("{}({}, {})", extremum->name, operand(extremum->isSwapped),
                             operand(!extremum->isSwapped))}};
    } else if (const auto helper = helperOf(call)) {
        extent = helper->isValue ? extent : withSemicolon(call);
        text = inlined(call, *helper, names);
    } else if (callee == Callee::Own) {
        refuse("function", nameOf(call), extent);
    } else if (const std::string name = callee == Callee::BuiltIn ? builtInName(call) : "";
               name == "abs" && arguments.size() == 1) {
        // C's `abs` takes an `int`, and the loop language's any number.
        text = {{"abs(" + argumentText(arguments[0], typeOf(call), names) + ")"}};
    } else if (name == "fpclassify" && !arguments.empty()) {
        // The macro puts the five classes before its operand.
        text = {{name + "(" + textOf(arguments.back(), names) + ")"}};
    } else {
        if (!name.empty() && name != nameOf(call)) {
            const Extent function = extentOf(childrenOf(call).front());
            edits[function.begin] = {function.end, {{name}}};
        }
        return false;
    }
    edits[extent.begin] = {extent.end, std::move(text)};
    return true;
}

} // namespace tilescope::inline parse::c
