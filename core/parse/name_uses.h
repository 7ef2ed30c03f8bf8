#pragma once

#include "core/parse/syntax.h"

#include <set>

namespace tilescope::inline parse {

/// How a program uses each name, anywhere in its text. A pasted fragment declares little, so this
/// is what tells a size from a scalar.
struct NameUses {
    std::set<std::string> assigned; ///< Assigned by a statement, not an initialiser or a loop.
    std::set<std::string> counters; ///< The variables of loops.
    std::set<std::string> labels;
    /// Names that affect an extent, a bound, a subscript or a test of loop variables, directly or
    /// not.
    std::set<std::string> indexing;
};

[[nodiscard]] NameUses nameUsesOf(const syntax::Program& program);

/// The names that an expression mentions, leaving out those of functions and fields.
[[nodiscard]] std::vector<std::string> namesIn(const syntax::Expression& expression);

} // namespace tilescope::inline parse
