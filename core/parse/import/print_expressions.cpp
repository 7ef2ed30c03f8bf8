// The part of Printer that writes expressions other than calls.

#include "core/base/text.h"
#include "core/parse/import/library.h"
#include "core/parse/import/printer.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

/// C++'s words for operators.
const std::map<std::string_view, std::string_view> kSignsOfWords{
    {"and", "&&"},   {"or", "||"},   {"not", "!"}, {"not_eq", "!="},
    {"bitand", "&"}, {"bitor", "|"}, {"xor", "^"}, {"compl", "~"}};

const std::map<std::string_view, std::string_view> kLaneOperations{
    {"+", "add"}, {"-", "subtract"}, {"*", "multiply"}, {"/", "divide"},
    {"&", "and"}, {"|", "or"},       {"^", "xor"}};

bool isString(CXCursor code)
{
    return ignoringParens(code).kind == CXCursor_StringLiteral;
}

} // namespace

std::string literalText(long long number, CXType type)
{
    const std::string name = scalarName(type);
    if (name == "bool")
        return number != 0 ? "true" : "false";
    if (name == "unsigned long")
        return fmt::format("{}ul", static_cast<unsigned long long>(number));
    return enclosed(fmt::format("{}{}", number,
                                name == "unsigned" ? "u"
                                : name == "long"   ? "l"
                                                   : ""));
}

std::string Printer::value(CXCursor code)
{
    const std::string text = expression(code);
    return code.kind == CXCursor_ParenExpr ? text : unenclosed(text);
}

std::string Printer::initialiser(CXCursor code)
{
    const CXCursor list = ignoringParens(code);
    if (list.kind == CXCursor_StringLiteral && isArray(typeOf(code)) && !isPointer(typeOf(code)))
        return std::string(m_program.textOf(list));
    return list.kind == CXCursor_InitListExpr ? braceList(list) : value(code);
}

std::string Printer::effectsText(CXCursor code)
{
    std::vector<std::string> parts;
    for (const CXCursor& part : effectiveParts(m_finder, code, m_frame.function, m_frame.purpose))
        parts.push_back(value(part));
    return joined(parts, ", ");
}

std::string Printer::zeroOf(CXType type, CXCursor place)
{
    if (isPointer(type))
        return "NULL";
    if (isArray(type))
        return "{0}";
    return enclosed("(" + baseTypeText(type, place) + (isNumber(type) ? ")0" : "){0}"));
}

std::string Printer::withOperands(CXCursor code)
{
    Cursors operands = operandsOf(code);
    std::ranges::sort(operands, {}, [](CXCursor operand) { return extentOf(operand).begin; });
    const auto repeats = std::ranges::unique(operands, {}, extentOf);
    operands.erase(repeats.begin(), repeats.end());
    Pieces pieces;
    for (const CXCursor& operand : operands)
        pieces.emplace_back(extentOf(operand),
                            code.kind == CXCursor_ParenExpr ? value(operand) : expression(operand));
    return spliced(code, extentOf(code), pieces);
}

std::string Printer::implicit(CXCursor code)
{
    const Cursors children = childrenOf(code);
    if (children.empty())
        return zeroOf(typeOf(code), code);
    if (children.size() > 1)
        refuse("text", std::string(m_program.textOf(code)), extentOf(code));
    const CXType from = typeOf(children.front());
    if (isLanes(typeOf(code)) && isNumber(from)) {
        const std::string lanes = lanesName(typeOf(code));
        const std::string name =
            itemFor(lanes + " of", lanes + "_of", false, [&](const std::string& own) {
                const std::vector<std::string> values(*lengthOf(typeOf(code)), "value");
                return Listing::Item{
                    .text = fmt::format("{0} {1}({2} value) {{ return ({0}){{{{{3}}}}}; }}", lanes,
                                        own, scalarName(elementOf(plainType(typeOf(code)))),
                                        joined(values, ", "))};
            });
        return name + "(" + value(children.front()) + ")";
    }
    if (isLanes(typeOf(code)) && isLanes(from) && lanesName(from) != lanesName(typeOf(code)))
        refuse("text", std::string(m_program.textOf(code)), extentOf(code));
    return expression(children.front());
}

std::string Printer::lanesOperation(CXCursor code, std::string sign)
{
    const Cursors operands = childrenOf(code);
    const bool assigns = code.kind == CXCursor_CompoundAssignOperator;
    sign.resize(sign.size() - (assigns ? 1 : 0));
    const auto word = kLaneOperations.find(sign);
    if (word == kLaneOperations.end() ||
        (assigns && m_finder.of(operands.front(), m_frame.function).writes()))
        refuse("text", std::string(m_program.textOf(code)), extentOf(code));
    const std::string lanes = lanesName(typeOf(code));
    const bool isUnary = operands.size() == 1;
    const std::string wanted =
        fmt::format("{}_{}", lanes, isUnary && sign == "-" ? "negate" : word->second);
    if (isUnary && sign == "+")
        return expression(operands.front());
    const std::string name = itemFor(wanted, wanted, false, [&](const std::string& own) {
        return Listing::Item{
            .text =
                fmt::format("{0} {1}({2}{0} b)\n{{\n  {0} result;\n#pragma vectorize\n"
                            "  for (int lane = 0; lane < {3}; lane++)\n"
                            "    result.lane[lane] = {4}{5} b.lane[lane];\n  return result;\n}}",
                            lanes, own, isUnary ? "" : lanes + " a, ", *lengthOf(typeOf(code)),
                            isUnary ? "" : "a.lane[lane] ", sign)};
    });
    const std::string first = value(operands.front());
    const std::string result =
        fmt::format("{}({}{})", name, isUnary ? "" : first + ", ", value(operands.back()));
    return assigns ? first + " = " + result : result;
}

std::string Printer::operation(CXCursor code)
{
    const std::string sign = m_program.operatorOf(code);
    const Cursors operands = childrenOf(code);
    const bool isUnary = operands.size() == 1;
    if (isUnary && sign == "*") {
        // What the file has may need no parentheses, but a replacement for `this` or `&x` does.
        const std::string text = dereferenced(expression(operands.front()));
        return text.starts_with("(*") ? unenclosed(text) : text;
    }
    if (isLanes(typeOf(code)) && sign != "=" && sign != ",")
        return lanesOperation(code, sign);
    // As in `assert(n > 0 && "a reason")`.
    if (sign == "&&" && (isString(operands.front()) || isString(operands.back())))
        return enclosed(expression(isString(operands.back()) ? operands.front() : operands.back()));
    if (sign == "!" && isString(operands.front()))
        return "0";
    if (const auto word = kSignsOfWords.find(sign); word != kSignsOfWords.end())
        return fmt::format("{}{}{}", isUnary ? "" : expression(operands.front()) + " ",
                           word->second, (isUnary ? "" : " ") + expression(operands.back()));
    return withOperands(code);
}

std::string Printer::subscript(CXCursor code)
{
    const Cursors operands = childrenOf(code);
    const std::string base = expression(operands.front());
    const std::string index = value(operands.back());
    if (isRecord(typeOf(code)) && !isArray(typeOf(code)) && !isStateless(typeOf(code))) {
        std::ignore = baseTypeText(typeOf(code), code);
        if (m_partialRecords.contains(idOf(declarationOf(typeOf(code)))))
            refuse("type", spellingOf(typeOf(code)), extentOf(declarationOf(typeOf(code))));
    }
    if (isLanes(typeOf(operands.front())))
        return fmt::format("{}[{}]", memberOf(base, "lane"), index);
    for (const auto& [row, parts] : m_rows)
        if (const std::size_t plus = parts.first.find(" + "); base == "(" + parts.first + ")")
            return fmt::format("{}[{} + {}]", parts.first.substr(0, plus),
                               parts.first.substr(plus + 3), enclosed(index));
    return isInLibrary(code)
               ? fmt::format("{}[{}]", base, index)
               : spliced(code, extentOf(code),
                         {{extentOf(operands.front()), base}, {extentOf(operands.back()), index}});
}

std::string Printer::member(CXCursor code)
{
    const CXCursor field = clang_getCursorReferenced(code);
    if (field.kind != CXCursor_FieldDecl)
        return nameText(code, field);
    if (isStateless(typeOf(field)))
        refuse("type", spellingOf(typeOf(field)), extentOf(code));
    const Cursors operands = operandsOf(code);
    const CXType owner = typeOf(clang_getCursorSemanticParent(field));
    std::string object = operands.empty() ? m_frame.self : expression(operands.front());
    if (!operands.empty() && !isRecord(typeOf(operands.front())))
        object = dereferenced(object);
    if (isArray(owner))
        return object;
    if (lanesOfUnion(owner))
        return isLanes(typeOf(field)) ? object : memberOf(object, "lane");
    std::ignore = recordName(owner, code);
    if (const auto row = m_rows.find(unenclosed(object)); row != m_rows.end())
        return fieldNameOf(field) == "size" ? row->second.second : "(" + row->second.first + ")";
    return memberOf(object, fieldNameOf(field));
}

std::string Printer::cast(CXCursor code)
{
    const CXCursor operand = operandsOf(code).back();
    const CXType to = typeOf(code);
    const CXType from = typeOf(ignoringParens(operand));
    const std::string_view text = m_program.textOf(code);
    const std::string_view written = text.substr(0, extentOf(operand).begin - extentOf(code).begin);
    if (plainType(to).kind == CXType_Void) {
        const std::string effects = effectsText(operand);
        return effects.empty() ? "0" : enclosed(effects);
    }
    const std::string inner = expression(operand);
    const auto bare = [&](CXType type) {
        const std::string name = isArray(type) ? decayed(type, "", code).text()
                                               : declared(plainType(type), "", code, {}).text();
        return name.starts_with("const ") ? name.substr(name.find(' ') + 1) : name;
    };
    const bool isToAnyPointer = isPointer(to) && isPointer(elementOf(to)) &&
                                plainType(elementOf(elementOf(to))).kind == CXType_Void;
    if (written.find('&') != std::string::npos && bare(to) != bare(from))
        return dereferenced(fmt::format("({}*){}", bare(to), addressOf(inner)));
    if (written.find('&') != std::string::npos || isToAnyPointer || isRecord(to) ||
        operand.kind == CXCursor_InitListExpr ||
        (isInLibrary(code) && isPointer(to) && bare(to) == bare(from)))
        return enclosed(inner);
    if (isLanes(to) && bare(to) != bare(from))
        refuse("text", std::string(text), extentOf(code));
    if (isLanes(to))
        return enclosed(inner);
    if (code.kind == CXCursor_CStyleCastExpr)
        return fmt::format("({}){}", typeText(to, code), inner);
    if (code.kind == CXCursor_CXXReinterpretCastExpr)
        return fmt::format("reinterpret_cast<{}>({})", typeText(to, code), unenclosed(inner));
    return fmt::format("(({}){})", typeText(to, code), enclosed(inner));
}

std::string Printer::braceList(CXCursor code)
{
    const CXType type = typeOf(code);
    const Cursors values = childrenOf(code);
    if (isNumber(type) || isPointer(type))
        return values.empty() ? zeroOf(type, code) : value(values.front());
    if (values.empty())
        return isArray(type) ? "{0}" : defaultOf(type, code).value_or("{0}");
    // Braces around one object of the same type, and the outer braces of a `std::array`.
    if (const CXType only = typeOf(values.front());
        values.size() == 1 && ((isRecord(type) && isRecord(only) &&
                                idOf(declarationOf(type)) == idOf(declarationOf(only))) ||
                               (isArray(type) && isStd(type, "array") && isArray(only) &&
                                !isStd(only, "array") && lengthOf(only) == lengthOf(type))))
        return initialiser(values.front());
    Pieces pieces;
    for (const CXCursor& one : values) {
        const Cursors parts = childrenOf(one);
        const bool isDesignated = one.kind == CXCursor_UnexposedExpr && parts.size() > 1;
        const CXCursor given = isDesignated ? parts.back() : one;
        pieces.emplace_back(extentOf(given), initialiser(given));
    }
    std::string text = spliced(code, extentOf(code), pieces);
    // The fields that the list does not reach have their defaults.
    const Cursors fields = isStd(type, "array") ? Cursors() : fieldsOf(type);
    for (std::size_t at = 0; at < fields.size(); ++at)
        if (at < values.size() ? isStateless(typeOf(fields[at]))
                               : initialiserOf(fields[at]) || defaultOf(typeOf(fields[at]), code))
            refuse("list", nameOf(fields[at]), extentOf(code));
    return isLanes(type) ? "{" + text + "}" : text;
}

std::string Printer::expression(CXCursor code)
{
    const CXType type = typeOf(code);
    std::string text(m_program.textOf(code).substr(0, 200));
    if (plainType(type).kind == CXType_LongDouble || plainType(type).kind == CXType_Complex)
        refuse("type", spellingOf(type), extentOf(code));
    const CXCursor plain = ignoringParens(code);
    if (!isRecord(typeOf(plain)) &&
        !(plain.kind == CXCursor_CallExpr && isNumber(type) && !isNamedConstant(text)) &&
        !variableIn(code)) {
        if (valueOf(m_program.sizes(), text) && !isInLibrary(code))
            return m_sizeTypes.emplace(text, scalarName(typeOf(plain))).first->first;
        if (isNamedConstant(text) || m_frame.templateNames.contains(text))
            return text;
    }
    switch (code.kind) {
    case CXCursor_IntegerLiteral:
        if (text.empty() || std::isdigit(static_cast<unsigned char>(text[0])) == 0 ||
            text.find('\'') != std::string::npos || lowerCase(text).starts_with("0b"))
            return literalText(integerOf(code).value(), type);
        return text;
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
        return text;
    case CXCursor_CXXBoolLiteralExpr:
        return literalText(integerOf(code).value(), type);
    case CXCursor_CXXNullPtrLiteralExpr:
    case CXCursor_GNUNullExpr:
        return "NULL";
    case CXCursor_StringLiteral:
        refuse("string", text, extentOf(code));
    case CXCursor_DeclRefExpr:
        // The value of a template's parameter has no declaration.
        if (const CXCursor named = clang_getCursorReferenced(code);
            !isNull(named) && named.kind != CXCursor_NonTypeTemplateParameter)
            return nameText(code, named);
        return literalText(integerOf(code).value(), type);
    case CXCursor_CXXThisExpr:
        return addressOf(m_frame.self);
    case CXCursor_UnexposedExpr:
        return implicit(code);
    case CXCursor_ParenExpr:
        return withOperands(code);
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return operation(code);
    case CXCursor_ConditionalOperator:
        if (const auto truth = m_program.truthWithoutArguments(childrenOf(code).front()))
            return enclosed(converted(childrenOf(code)[*truth ? 1 : 2], type));
        return withOperands(code);
    case CXCursor_ArraySubscriptExpr:
        return subscript(code);
    case CXCursor_MemberRefExpr:
        return member(code);
    case CXCursor_CallExpr:
        return call(code);
    case CXCursor_UnaryExpr:
        return sizeOf(code);
    case CXCursor_CompoundLiteralExpr:
        return expression(childrenOf(code).back());
    case CXCursor_InitListExpr:
        if (const std::string list = braceList(code); !list.starts_with('{'))
            return enclosed(list);
        return "(" + typeText(plainType(type), code) + ")" + braceList(code);
    case CXCursor_CXXNewExpr:
        return allocation(code);
    case CXCursor_CXXDeleteExpr:
        return "0";
    case CXCursor_CXXThrowExpr:
        return "abort()";
    case CXCursor_LambdaExpr:
        return closure(code);
    default:
        if (!isCast(code))
            refuse("text", text, extentOf(code));
        return cast(code);
    }
}

} // namespace tilescope::inline parse::c
