#include "core/ir/warp_functions.h"

#include <algorithm>
#include <array>

namespace tilescope::inline ir {

std::optional<WarpFunction> warpFunctionNamed(std::string_view name)
{
    static constexpr std::array<std::string_view, 14> kNames{
        "__shfl_sync",       "__shfl_up_sync",    "__shfl_down_sync", "__shfl_xor_sync",
        "__ballot_sync",     "__any_sync",        "__all_sync",       "__reduce_add_sync",
        "__reduce_min_sync", "__reduce_max_sync", "__activemask",     "__syncthreads_count",
        "__syncthreads_or",  "__syncthreads_and"};
    const auto* found = std::ranges::find(kNames, name);
    if (found == kNames.end())
        return std::nullopt;
    return static_cast<WarpFunction>(found - kNames.begin());
}

} // namespace tilescope::inline ir
