#pragma once

#include "core/parse/conversions.h"

#include <map>
#include <set>

namespace tilescope::inline parse {

/// A position in the parser's list of variables.
using VariableId = int;
/// What a null pointer points to.
constexpr VariableId kNoVariable = 0;

/// What the parser knows of an integer variable at one place in the program.
struct Knowledge {
    static constexpr int kMixedFields = -1;

    /// It `isAffine`. An `Index` may still need `wrapped`.
    std::optional<Expr> value;
    /// For the variable that tells what a pointer points into: all that it may hold, and the field.
    std::set<VariableId> targets;
    int field = 0;
    /// When it was last set, on the path where that is longest ago.
    std::int64_t time = 0;

    [[nodiscard]] bool isIndex() const { return value && value->kind == Expr::Kind::Index; }
    [[nodiscard]] bool uses(LoopId loop) const;
    /// Whatever the time.
    [[nodiscard]] bool isSameAs(const Knowledge& other) const;
    /// Drops the value, and allows the other's targets too.
    void widen(const Knowledge& other);
};

/// Constant propagation, extended to affine values. A variable that is not listed is unknown.
struct Flow {
    std::map<VariableId, Knowledge> variables;
    bool isReachable = true;

    [[nodiscard]] const Knowledge& of(VariableId variable) const;
};

/// What holds where two paths meet. If `condition` is given, it is true on the first path and false
/// on the second, so that `if (end > n) end = n;` gives a minimum.
[[nodiscard]] Flow merged(Flow first, const Flow& second, const Expr* condition,
                          const ExprContext& context);

/// What some code does with the variables that were set before it started.
struct UseLog {
    std::int64_t start = 0;
    std::set<VariableId> read; ///< Those that it may read before it sets them.
    std::set<VariableId> written;
};

} // namespace tilescope::inline parse
