#pragma once

#include "core/base/text.h"

#include <algorithm>
#include <initializer_list>

namespace tilescope::inline parse::c {

/// The value of an integer that neither a file nor the user gives. Only its name tells what it is.
[[nodiscard]] inline std::int64_t assumedValueOf(std::string_view name)
{
    const std::string lower = lowerCase(name);
    const auto hasAny = [&](std::initializer_list<const char*> parts) {
        return std::ranges::any_of(
            parts, [&](auto part) { return lower.find(part) != std::string::npos; });
    };
    constexpr std::int64_t kFew = 3;
    constexpr std::int64_t kTileSize = 16;
    constexpr std::int64_t kWarpSize = 32;
    constexpr std::int64_t kProblemSize = 256; // Most tile sizes divide it.
    if (hasAny({"radius", "channel", "shift", "iter", "repeat"}))
        return kFew;
    if (hasAny({"thread"}))
        return kWarpSize;
    return hasAny({"block", "tile"}) ? kTileSize : kProblemSize;
}

} // namespace tilescope::inline parse::c
