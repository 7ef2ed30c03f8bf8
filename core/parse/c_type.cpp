#include "core/parse/c_type.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

constexpr std::int64_t kPointerBytes = 8;

std::int64_t alignedUp(std::int64_t bytes, std::int64_t alignment)
{
    return ceilDiv(bytes, alignment) * alignment;
}

/// `alignment` is what the next field needs because a struct starts or has ended before it.
void addFields(const CType& type, const std::string& name, std::int64_t& alignment,
               std::vector<Field>& fields)
{
    const std::string prefix = name.empty() ? "" : name + "_";
    if (type.is(CType::Kind::Array)) {
        for (std::int64_t at = 0; at < type.extent; ++at)
            addFields(*type.inner, prefix + std::to_string(at), alignment, fields);
    } else if (type.is(CType::Kind::Struct)) {
        const bool isImplied = name.empty() && alignmentOf(type) > type.members->alignmentBytes;
        alignment = std::max(alignment, isImplied ? 0 : alignmentOf(type));
        for (const StructType::Member& member : type.members->members) {
            alignment = std::max(alignment, member.alignmentBytes);
            addFields(member.type, prefix + member.name, alignment, fields);
        }
        alignment = std::max(alignment, alignmentOf(type));
    } else {
        fields.push_back(
            {name, type.scalar, alignment > sizeOf(type) ? static_cast<int>(alignment) : 0});
        alignment = 0;
    }
}

} // namespace

bool CType::operator==(const CType& other) const
{
    return kind == other.kind && (kind != Kind::Number || scalar == other.scalar) &&
           extent == other.extent && members == other.members && (!inner || *inner == *other.inner);
}

CType numberType(ScalarType scalar)
{
    return {.kind = CType::Kind::Number, .scalar = scalar};
}

CType pointerTo(CType type)
{
    return {.kind = CType::Kind::Pointer,
            .scalar = ScalarType::I64,
            .inner = std::make_shared<const CType>(std::move(type))};
}

CType arrayOf(CType element, std::int64_t extent)
{
    return {.kind = CType::Kind::Array,
            .extent = extent,
            .inner = std::make_shared<const CType>(std::move(element))};
}

std::int64_t alignmentOf(const CType& type)
{
    if (!type.element().is(CType::Kind::Struct))
        return sizeOf(type.element());
    std::int64_t alignment = std::max<std::int64_t>(1, type.element().members->alignmentBytes);
    for (const StructType::Member& member : type.element().members->members)
        alignment = std::max({alignment, member.alignmentBytes, alignmentOf(member.type)});
    return alignment;
}

std::int64_t sizeOf(const CType& type)
{
    if (type.is(CType::Kind::Array))
        return saturatedProduct(type.extent, sizeOf(*type.inner));
    if (!type.is(CType::Kind::Struct))
        return type.is(CType::Kind::Number)    ? sizeBytes(type.scalar)
               : type.is(CType::Kind::Pointer) ? kPointerBytes
                                               : 1;
    std::int64_t end = 0;
    for (const StructType::Member& member : type.members->members)
        end =
            saturatedSum(alignedUp(end, std::max(member.alignmentBytes, alignmentOf(member.type))),
                         sizeOf(member.type));
    return alignedUp(end, alignmentOf(type));
}

std::int64_t scalarsIn(const CType& type)
{
    if (type.is(CType::Kind::Array))
        return saturatedProduct(type.extent, scalarsIn(*type.inner));
    if (!type.is(CType::Kind::Struct))
        return 1;
    std::int64_t count = 0;
    for (const StructType::Member& member : type.members->members)
        count = saturatedSum(count, scalarsIn(member.type));
    return count;
}

std::vector<std::int64_t> extentsOf(const CType& type)
{
    std::vector<std::int64_t> extents;
    for (const CType* each = &type; each->is(CType::Kind::Array); each = each->inner.get())
        extents.push_back(each->extent);
    return extents;
}

bool holdsPointer(const CType& type)
{
    const CType& element = type.element();
    return element.is(CType::Kind::Pointer) ||
           (element.is(CType::Kind::Struct) &&
            std::ranges::any_of(element.members->members, holdsPointer, &StructType::Member::type));
}

bool isLinkedNode(const CType& type)
{
    return type.is(CType::Kind::Struct) && holdsPointer(type) &&
           std::ranges::all_of(type.members->members, [&](const StructType::Member& member) {
               const CType& part = member.type.element();
               return !holdsPointer(part) || (part.is(CType::Kind::Pointer) && *part.inner == type);
           });
}

std::optional<ScalarType> uniformTypeOf(const CType& type)
{
    const CType& element = type.element();
    if (!element.is(CType::Kind::Struct))
        return element.is(CType::Kind::Number) ? std::optional(element.scalar) : std::nullopt;
    const auto& members = element.members->members;
    const auto first = members.empty() ? std::nullopt : uniformTypeOf(members.front().type);
    const auto agrees = [&](const auto& member) { return uniformTypeOf(member.type) == first; };
    return first && std::ranges::all_of(members, agrees) &&
                   sizeOf(element) == saturatedProduct(scalarsIn(element), sizeBytes(*first))
               ? first
               : std::nullopt;
}

std::vector<Field> fieldsOf(const CType& type)
{
    std::vector<Field> fields;
    std::int64_t alignment = 0;
    if (type.is(CType::Kind::Struct))
        addFields(type, "", alignment, fields);
    return fields;
}

std::string typeText(const CType& type, const std::string& name)
{
    if (type.is(CType::Kind::Pointer))
        return typeText(*type.inner,
                        type.inner->is(CType::Kind::Array) ? "(*" + name + ")" : "*" + name);
    if (type.is(CType::Kind::Array))
        return typeText(*type.inner,
                        name + "[" + (type.extent > 0 ? std::to_string(type.extent) : "") + "]");
    const std::string base = type.is(CType::Kind::Void)     ? "void"
                             : type.is(CType::Kind::Number) ? std::string(typeName(type.scalar))
                             : type.members->name.empty()   ? "struct"
                                                            : type.members->name;
    return name.empty() ? base : base + " " + name;
}

} // namespace tilescope::inline parse
