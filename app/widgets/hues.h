#pragma once

#include "core/ir/nest.h"

#include <map>

namespace tilescope::inline widgets {

/// Which of the theme's colours each array has, so that it keeps one everywhere.
/// The program's arrays are numbered as declared, and a buffer has its array's number. So has
/// a kernel's shared array that is filled from just one array.
class Hues {
public:
    static constexpr int kNone = -1; ///< Scalars, and names that are no array's.

    Hues() = default;
    explicit Hues(const Nest& nest);

    [[nodiscard]] int of(ArrayId array) const;
    [[nodiscard]] int of(std::string_view name) const;

    bool operator==(const Hues&) const = default;

private:
    std::vector<int> m_byId;
    std::map<std::string, int, std::less<>> m_byName;
};

} // namespace tilescope::inline widgets
