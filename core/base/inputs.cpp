#include "core/base/inputs.h"

#include <array>

namespace tilescope {
namespace {

constexpr std::int64_t kLargestValue = 7;
constexpr std::array<std::string_view, 3> kNames{"random", "sorted", "ramp"};

/// SplitMix64's finaliser (Steele, Lea and Flood, 2014): any element's value without the others'.
std::uint64_t mixed(std::uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

} // namespace

std::string_view nameOf(Inputs::Kind kind)
{
    return kNames[static_cast<int>(kind)];
}

std::optional<Inputs::Kind> inputKindNamed(std::string_view name)
{
    for (std::size_t kind = 0; kind < kNames.size(); ++kind)
        if (kNames[kind] == name)
            return static_cast<Inputs::Kind>(kind);
    return std::nullopt;
}

std::int64_t initialValue(const Inputs& inputs, int array, std::int64_t element, std::int64_t count)
{
    switch (inputs.kind) {
    case Inputs::Kind::Ramp:
        return element % kLargestValue + 1;
    case Inputs::Kind::Sorted:
        return element * kLargestValue / count + 1;
    case Inputs::Kind::Random:
        break;
    }
    const std::uint64_t stream = mixed(inputs.seed * 0x9e3779b97f4a7c15 + array);
    return static_cast<std::int64_t>(mixed(stream + element) % kLargestValue) + 1;
}

} // namespace tilescope
