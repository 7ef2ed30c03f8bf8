#include "core/parse/import/types.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace tilescope::inline parse::c {
namespace {

/// A `std::array` of up to so many numbers is printed as a struct, which is quick to copy.
constexpr long long kMostStructElements = 4;

bool isCArray(CXType type)
{
    return clang_getArrayElementType(plainType(type)).kind != CXType_Invalid;
}

/// Through all dimensions.
long long elementCountOf(CXType type)
{
    if (isStd(type, "array"))
        return elementCountOf(typeOf(fieldsOf(type).front()));
    return isCArray(type) ? clang_getArraySize(plainType(type)) * elementCountOf(elementOf(type))
                          : 1;
}

bool anyPartOf(CXType type, bool (*test)(CXType))
{
    if (test(type))
        return true;
    if (isArray(type))
        return anyPartOf(elementOf(type), test);
    return std::ranges::any_of(fieldsOf(type),
                               [&](CXCursor field) { return anyPartOf(typeOf(field), test); });
}

bool isStatelessWithin(CXType type, int pointersLeft)
{
    const CXTypeKind kind = plainType(type).kind;
    if (kind == CXType_FunctionProto || kind == CXType_FunctionNoProto)
        return true;
    if (isPointer(type))
        return pointersLeft > 0 && isStatelessWithin(elementOf(type), pointersLeft - 1);
    if (isArray(type))
        return isStatelessWithin(elementOf(type), pointersLeft);
    if (!isRecord(type) || !builtInName(type).empty())
        return false;
    const auto hasStatelessType = [&](CXCursor part) {
        return (part.kind != CXCursor_FieldDecl && part.kind != CXCursor_CXXBaseSpecifier) ||
               isStatelessWithin(typeOf(part), pointersLeft);
    };
    return std::ranges::all_of(fieldsOf(type), hasStatelessType) &&
           std::ranges::all_of(childrenOf(declarationOf(type)), hasStatelessType);
}

} // namespace

CXType typeOf(CXCursor cursor)
{
    return clang_getCursorType(cursor);
}

std::string spellingOf(CXType type)
{
    return takeString(clang_getTypeSpelling(type));
}

CXType plainType(CXType type)
{
    const CXType plain = clang_getCanonicalType(type);
    return isReference(plain) ? clang_getCanonicalType(clang_getPointeeType(plain)) : plain;
}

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
    const CXType plain = plainType(type);
    if (plain.kind == CXType_Enum)
        return scalarName(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(plain)));
    if (plain.kind == CXType_Record)
        return nameOf(declarationOf(plain)) == "__half" ? "half" : "";
    const auto found = names.find(plain.kind);
    return found == names.end() ? "" : found->second;
}

bool isNumber(CXType type)
{
    return !scalarName(type).empty();
}

bool isInteger(CXType type)
{
    const std::string name = scalarName(type);
    return !name.empty() && name != "half" && name != "float" && name != "double";
}

bool isPointer(CXType type)
{
    return plainType(type).kind == CXType_Pointer;
}

bool isReference(CXType type)
{
    const CXTypeKind kind = clang_getCanonicalType(type).kind;
    return kind == CXType_LValueReference || kind == CXType_RValueReference;
}

bool isRecord(CXType type)
{
    return plainType(type).kind == CXType_Record && !isNumber(type);
}

bool isLanes(CXType type)
{
    return plainType(type).kind == CXType_Vector || plainType(type).kind == CXType_ExtVector;
}

bool isArray(CXType type)
{
    return isCArray(type) || (isStd(type, "array") && elementCountOf(type) > kMostStructElements);
}

CXType elementOf(CXType type)
{
    if (isStd(type, "array") || isStd(type, "vector"))
        return elementOf(typeOf(fieldsOf(type).front()));
    // The type as it is written has the names of typedefs, such as uint8_t.
    const CXType outer =
        type.kind == CXType_Pointer || clang_getArrayElementType(type).kind != CXType_Invalid
            ? type
            : plainType(type);
    return outer.kind == CXType_Pointer ? clang_getPointeeType(outer) : clang_getElementType(outer);
}

std::optional<long long> lengthOf(CXType array)
{
    if (isStd(array, "array"))
        return lengthOf(typeOf(fieldsOf(array).front()));
    const long long length = clang_getNumElements(plainType(array));
    return length < 0 ? std::nullopt : std::optional(length);
}

CXCursor declarationOf(CXType record)
{
    return clang_getTypeDeclaration(plainType(record));
}

Cursors fieldsOf(CXType record)
{
    Cursors fields;
    if (plainType(record).kind == CXType_Record)
        clang_Type_visitFields(
            plainType(record),
            [](CXCursor field, CXClientData data) {
                static_cast<Cursors*>(data)->push_back(field);
                return CXVisit_Continue;
            },
            &fields);
    return fields;
}

bool isStd(CXType type, std::string_view name)
{
    // An instance has no fields until its members are used.
    return isRecord(type) && nameOf(declarationOf(type)) == name &&
           isInLibrary(declarationOf(type)) && !fieldsOf(type).empty();
}

bool isRows(CXType type)
{
    return isStd(type, "vector") && fieldsOf(type).size() == 3;
}

std::string builtInName(CXType type)
{
    if (!isRecord(type))
        return {};
    const std::string name = nameOf(declarationOf(type));
    const bool isBuiltIn = hasWord("dim3 float2 float3 float4 int2 int3 int4 uint2 uint3 uint4 "
                                   "double2 uchar4",
                                   name.empty() ? "none" : name);
    return isBuiltIn && isInLibrary(declarationOf(type)) ? name : "";
}

std::optional<CXType> lanesOfUnion(CXType type)
{
    const Cursors fields =
        declarationOf(type).kind == CXCursor_UnionDecl ? fieldsOf(type) : Cursors();
    const auto lanes = std::ranges::find_if(fields, isLanes, typeOf);
    if (lanes == fields.end())
        return std::nullopt;
    const auto hasSameLanes = [&](CXType other) {
        return (isLanes(other) || isCArray(other)) && lengthOf(other) == lengthOf(typeOf(*lanes)) &&
               scalarName(elementOf(other)) == scalarName(elementOf(typeOf(*lanes)));
    };
    return std::ranges::all_of(fields, hasSameLanes, typeOf) ? std::optional(typeOf(*lanes))
                                                             : std::nullopt;
}

bool isStateless(CXType type)
{
    return isStatelessWithin(type, 2);
}

bool holdsPointers(CXType type)
{
    return anyPartOf(type, isPointer) || std::ranges::any_of(fieldsOf(type), isReference, typeOf);
}

bool holdsVector(CXType type)
{
    return anyPartOf(type, [](CXType part) { return isStd(part, "vector"); });
}

} // namespace tilescope::inline parse::c
