#pragma once

#include "core/ir/expr.h"

#include <map>

namespace tilescope::inline parse {

/// Constants of the C library, such as `M_PI` and `INT_MAX`.
[[nodiscard]] const std::map<std::string_view, Expr>& namedConstants();

/// The words that the language reserves or provides, for highlighting and completion.
struct Vocabulary {
    std::vector<std::string> keywords;
    std::vector<std::string> types;
    std::vector<std::string> functions;
};

[[nodiscard]] const Vocabulary& vocabulary();

} // namespace tilescope::inline parse
