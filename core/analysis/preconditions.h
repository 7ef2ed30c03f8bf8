#pragma once

#include "core/analysis/intervals.h"

#include <set>

namespace tilescope::inline analysis {

/// What one operand must satisfy for its operation to be defined.
struct Precondition {
    enum class Kind {
        Subscript, ///< Otherwise the run stops.
        /// A condition that decides a jump. Which values end the run, and when, is never proved.
        Termination,
        Divisor, ///< An integer divisor must not be 0. Otherwise the run stops.
        Defined, ///< A shift's count, or a number that becomes an integer. Otherwise any result.
        Finite,  ///< Otherwise the result is infinite or not a number.
    };

    Kind kind = Kind::Subscript;
    const Expr* operand = nullptr;
    ValueInterval allowed; ///< Empty means anything but 0.
    /// The inputs from whose values the operand is computed.
    std::set<ArrayField> sources;
    /// The `sources`, and the inputs that decide which elements it reads or whether it is reached.
    std::set<ArrayField> influences;

    [[nodiscard]] bool stopsTheRun() const { return kind <= Kind::Divisor; }
    [[nodiscard]] bool holdsFor(const ValueInterval& values) const
    {
        if (kind == Kind::Termination)
            return false;
        return allowed.isEmpty() ? !values.contains({0, 0}) : allowed.contains(values);
    }
};

/// The preconditions that depend on some input. They point into the nest.
[[nodiscard]] std::vector<Precondition> preconditionsOf(const Nest& nest);

} // namespace tilescope::inline analysis
