#pragma once

#include "core/base/parameters.h"
#include "core/parse/import/unit.h"

namespace tilescope::inline parse::c {

struct Expansion {
    /// The user's files with each use of a macro written out, on the line where it stood. Sizes,
    /// and constants that the loop language knows, keep their names.
    Sources sources;
    Parameters sizes; ///< The user's macros that are positive integers.
};

/// `unit` is `file` as parsed with `arguments`.
[[nodiscard]] Expansion expandAllButSizes(const Unit& unit, const std::string& file,
                                          const std::vector<std::string>& arguments);

} // namespace tilescope::inline parse::c
