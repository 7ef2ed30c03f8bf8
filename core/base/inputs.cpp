#include "core/base/inputs.h"

#include <algorithm>
#include <array>

namespace tilescope::inline base {
namespace {

constexpr std::array<std::string_view, 3> kNames{"random", "sorted", "ramp"};

/// SplitMix64's finaliser (Steele, Lea and Flood, 2014). With it, each element's value can be
/// computed independently.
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

double initialValue(const Inputs& inputs, int array, std::int64_t element, std::int64_t count,
                    const InputRanges& ranges)
{
    if (inputs.kind == Inputs::Kind::Ramp)
        return static_cast<double>(element % 7 + 1);
    const InputRange range = ranges.empty()       ? InputRange()
                             : ranges.size() == 1 ? ranges.front()
                                                  : ranges[element % std::ssize(ranges)];
    const std::int64_t choices = ((range.high - range.low) << range.fractionBits) + 1;
    std::int64_t choice = 0;
    if (inputs.kind == Inputs::Kind::Sorted) {
        // The product may not fit an integer. In a double it is exact for every array that fits
        // in memory and has the usual range.
        choice = std::min(static_cast<std::int64_t>(static_cast<double>(element) * choices / count),
                          choices - 1);
    } else {
        const std::uint64_t stream = mixed(inputs.seed * 0x9e3779b97f4a7c15 + array);
        choice = static_cast<std::int64_t>(mixed(stream + element) % choices);
    }
    return static_cast<double>(range.low) + static_cast<double>(choice) / (1 << range.fractionBits);
}

} // namespace tilescope::inline base
