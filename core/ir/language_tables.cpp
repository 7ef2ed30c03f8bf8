#include "core/ir/language_tables.h"

#include <algorithm>
#include <array>

namespace tilescope::inline ir {

int precedenceOf(Operator op)
{
    // In the order of Operator.
    static constexpr std::array kPrecedences{0, 0, 0, 0, 9, 9, 10, 10, 10, 8, 8,
                                             5, 3, 4, 7, 7, 7, 7,  6,  6,  2, 1};
    return kPrecedences[static_cast<int>(op)];
}

const std::map<std::string_view, ScalarType>& namedTypes()
{
    using enum ScalarType;
    static const std::map<std::string_view, ScalarType> types{
        {"char", I8},      {"short", I16},    {"int", I32},      {"long", I64},
        {"half", F16},     {"__half", F16},   {"_Float16", F16}, {"float", F32},
        {"double", F64},   {"int8_t", I8},    {"uint8_t", U8},   {"int16_t", I16},
        {"uint16_t", U16}, {"int32_t", I32},  {"uint32_t", U32}, {"int64_t", I64},
        {"uint64_t", U64}, {"size_t", U64},   {"ssize_t", I64},  {"ptrdiff_t", I64},
        {"uint", U32},     {"bool", Bool},    {"_Bool", Bool},   {"float16_t", F16},
        {"intptr_t", I64}, {"uintptr_t", U64}};
    return types;
}

ScalarType promotedType(ScalarType type)
{
    if (isFloating(type))
        return std::max(type, ScalarType::F32);
    return sizeBytes(type) < sizeBytes(ScalarType::I32) ? ScalarType::I32 : type;
}

ScalarType commonType(ScalarType a, ScalarType b)
{
    return std::max(promotedType(a), promotedType(b));
}

} // namespace tilescope::inline ir
