#include "core/parse/import/types.h"

#include "core/base/text.h"
#include "core/ir/index.h"
#include "core/parse/import/refusal.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

constexpr long long kByteBits = 8;

/// What stands in each `[...]` after the declared name.
std::vector<std::optional<CXCursor>> bracketsOf(const Unit& unit, CXCursor declaration)
{
    Extent rest = extentOf(declaration);
    rest.begin = nameExtentOf(declaration).end;
    std::vector<std::optional<CXCursor>> brackets;
    Extent bracket;
    int depth = 0;
    for (const Word& word : unit.wordsIn(rest)) {
        if (word.text == "=" && depth == 0)
            break;
        if (word.text == "[" && depth++ == 0)
            bracket = word.extent;
        if (word.text != "]" || --depth > 0)
            continue;
        bracket.end = word.extent.end;
        brackets.emplace_back();
        for (const CXCursor& child : childrenOf(declaration))
            if (bracket.holds(extentOf(child)))
                brackets.back() = child;
    }
    return brackets;
}

} // namespace

std::string scalarName(CXType type)
{
    static const std::map<CXTypeKind, std::string> names{{CXType_Bool, "bool"},
                                                         {CXType_Char_U, "char"},
                                                         {CXType_Char_S, "char"},
                                                         {CXType_SChar, "char"},
                                                         {CXType_UChar, "unsigned char"},
                                                         {CXType_Short, "short"},
                                                         {CXType_UShort, "unsigned short"},
                                                         {CXType_Int, "int"},
                                                         {CXType_UInt, "unsigned"},
                                                         {CXType_Long, "long"},
                                                         {CXType_LongLong, "long"},
                                                         {CXType_ULong, "unsigned long"},
                                                         {CXType_ULongLong, "unsigned long"},
                                                         {CXType_Half, "half"},
                                                         {CXType_Float16, "half"},
                                                         {CXType_Float, "float"},
                                                         {CXType_Double, "double"}};
    const CXType plain = clang_getCanonicalType(type);
    if (plain.kind == CXType_Enum)
        return scalarName(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(plain)));
    const auto found = names.find(plain.kind);
    return found == names.end() ? "" : found->second;
}

bool isWideInteger(const std::string& scalar)
{
    return scalar == "int" || scalar == "unsigned" || scalar.ends_with("long");
}

CXType typeOf(CXCursor cursor)
{
    return clang_getCursorType(cursor);
}

std::string spellingOf(CXType type)
{
    return takeString(clang_getTypeSpelling(type));
}

bool isArray(CXType type)
{
    return clang_getArrayElementType(clang_getCanonicalType(type)).kind != CXType_Invalid;
}

bool hasElements(CXType type)
{
    const CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_Pointer || kind == CXType_LValueReference || isArray(type);
}

bool isStruct(CXType type)
{
    return clang_getCanonicalType(type).kind == CXType_Record;
}

Shape shapeOf(const Unit& unit, CXCursor declaration)
{
    Shape shape{.element = typeOf(declaration)};
    CXType& type = shape.element;
    auto brackets = bracketsOf(unit, declaration);
    while (isArray(type) || clang_getCanonicalType(type).kind == CXType_Pointer) {
        const CXType element = clang_getArrayElementType(type);
        if (type.kind == CXType_Typedef) {
            brackets = bracketsOf(unit, clang_getTypeDeclaration(type));
            type = clang_getTypedefDeclUnderlyingType(clang_getTypeDeclaration(type));
        } else if (type.kind == CXType_Pointer) {
            shape.extents.emplace_back();
            type = clang_getPointeeType(type);
        } else if (element.kind == CXType_Invalid) {
            type = clang_getCanonicalType(type);
        } else {
            shape.extents.push_back(brackets.empty() ? std::nullopt : brackets.front());
            brackets.erase(brackets.begin(), brackets.begin() + (brackets.empty() ? 0 : 1));
            type = element;
        }
    }
    return shape;
}

std::optional<Shape> shapeOfRows(const Unit& unit, CXCursor expression)
{
    if (const auto variable = variableIn(expression))
        return shapeOf(unit, *variable);
    const CXCursor row = ignoringParens(expression);
    if (row.kind != CXCursor_ArraySubscriptExpr && !unit.isUnary(row, "*"))
        return std::nullopt;
    std::optional<Shape> shape = shapeOfRows(unit, childrenOf(row).front());
    if (!shape || shape->extents.empty())
        return std::nullopt;
    shape->extents.erase(shape->extents.begin());
    return shape;
}

std::optional<std::string> sizeText(const Unit& unit, CXCursor size,
                                    const std::function<std::string(CXCursor)>& textOf)
{
    const auto bytes = integerOf(size);
    if (!bytes)
        return std::nullopt;
    std::string number = fmt::format("{}ul", *bytes);
    const Cursors operands = childrenOf(size);
    if (operands.size() != 1 || !isArray(typeOf(operands[0])))
        return number;
    const auto shape = operands[0].kind == CXCursor_TypeRef
                           ? shapeOf(unit, clang_getCursorReferenced(operands[0]))
                           : shapeOfRows(unit, operands[0]);
    if (!shape)
        return number;
    std::string product = fmt::format("{}ul", clang_Type_getSizeOf(shape->element));
    long long value = clang_Type_getSizeOf(shape->element);
    for (const auto& extent : shape->extents) {
        const std::string text = extent ? textOf(*extent) : "";
        if (text.empty())
            return number;
        product += " * " + enclosed(text);
        value *= integerOf(*extent).value_or(0);
    }
    // They differ for an array that is a parameter, which is a pointer.
    return value == *bytes ? enclosed(product) : number;
}

std::string fieldsText(CXType record, const Extent& use)
{
    const CXCursor declaration = clang_getTypeDeclaration(record);
    if (declaration.kind == CXCursor_UnionDecl)
        refuse("type", "union", use);
    std::string fields;
    long long offset = 0;
    long long alignment = 1;
    bool isNatural = true;
    for (const CXCursor& field : childrenOf(declaration)) {
        if (field.kind == CXCursor_UnionDecl)
            refuse("type", "union", extentOf(field));
        if (field.kind != CXCursor_FieldDecl)
            continue;
        if (clang_Cursor_isBitField(field) != 0)
            refuse("bit-field", nameOf(field), nameExtentOf(field));
        const std::string type = scalarName(typeOf(field));
        if (type.empty())
            refuse("field", nameOf(field), nameExtentOf(field));
        const long long bytes = clang_Type_getSizeOf(typeOf(field));
        offset = ceilDiv(offset, bytes) * bytes;
        isNatural = isNatural && clang_Cursor_getOffsetOfField(field) == offset * kByteBits;
        offset += bytes;
        alignment = std::max(alignment, bytes);
        fields += fmt::format(" {} {};", type, nameOf(field));
    }
    if (fields.empty() || clang_isPODType(record) == 0)
        refuse("type", spellingOf(record), use);
    if (!isNatural || clang_Type_getSizeOf(record) != ceilDiv(offset, alignment) * alignment)
        refuse("layout", spellingOf(record), extentOf(declaration));
    return fields;
}

std::string enclosed(const std::string& expression)
{
    const auto isPlain = [](char character) {
        return isNamePart(character) || character == '.' || character == '$';
    };
    return std::ranges::all_of(expression, isPlain) ? expression : "(" + expression + ")";
}

} // namespace tilescope::inline parse::c
