#pragma once

#include "core/import/unit.h"

namespace tilescope::c {

/// One place where a variable gets a value.
struct Assignment {
    enum class Kind {
        Value,    ///< An initialiser, or `x = value`.
        Argument, ///< A call gives `value` to this parameter.
        Change,   ///< `x++`, `x += 2`.
    };

    Kind kind = Kind::Value;
    CXCursor value;
    Extent place;
};

/// All assignments in the user's files, by the `idOf` their variable. `f(&x)` counts as each
/// `*p = value` in `f`.
using Assignments = std::map<std::string, std::vector<Assignment>>;

[[nodiscard]] Assignments assignmentsIn(const Unit& unit);

} // namespace tilescope::c
