#include "core/base/scalar_type.h"

#include <array>

namespace tilescope::inline base {
namespace {

struct Traits {
    std::string_view name;
    int sizeBytes;
};

constexpr std::array<Traits, 12> kTraits{{
    {"char", 1},
    {"unsigned char", 1},
    {"short", 2},
    {"unsigned short", 2},
    {"int", 4},
    {"unsigned", 4},
    {"long", 8},
    {"unsigned long", 8},
    {"half", 2},
    {"float", 4},
    {"double", 8},
    {"bool", 1},
}};

} // namespace

int sizeBytes(ScalarType type)
{
    return kTraits[static_cast<int>(type)].sizeBytes;
}

bool isFloating(ScalarType type)
{
    return type >= ScalarType::F16 && type <= ScalarType::F64;
}

bool isUnsigned(ScalarType type)
{
    return typeName(type).starts_with("unsigned");
}

std::string_view typeName(ScalarType type)
{
    return kTraits[static_cast<int>(type)].name;
}

} // namespace tilescope::inline base
