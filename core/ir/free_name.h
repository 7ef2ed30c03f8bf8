#pragma once

#include <set>
#include <string>

namespace tilescope::inline ir {

/// The first of `stem`, `stem2`, `stem3`, ... that is not taken.
[[nodiscard]] inline std::string firstFree(const std::string& stem,
                                           const std::set<std::string>& taken)
{
    std::string name = stem;
    for (int number = 2; taken.contains(name); ++number)
        name = stem + std::to_string(number);
    return name;
}

} // namespace tilescope::inline ir
