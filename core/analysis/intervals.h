#pragma once

#include "core/ir/nest.h"

#include <map>

// Interval analysis: bounds on the values that a program computes from data. It follows rounding
// and wrap-around in every type. The ranges of core/ir/ranges.h bound only indices, in 64-bit
// integers, and are cheap enough for the models' inner loops.

namespace tilescope::inline analysis {

/// The numbers from `low` to `high`. A long double holds every 64-bit integer.
struct ValueInterval {
    long double low = 1;
    long double high = 0;

    [[nodiscard]] bool isEmpty() const { return high < low; }
    [[nodiscard]] bool contains(const ValueInterval& other) const
    {
        return other.isEmpty() || (low <= other.low && other.high <= high);
    }
    bool operator==(const ValueInterval&) const = default;
};

/// The smallest interval that holds both.
[[nodiscard]] ValueInterval hullOf(const ValueInterval& a, const ValueInterval& b);

/// The range of a type. A floating-point type's is unbounded, and stands for NaN too.
[[nodiscard]] ValueInterval intervalOfType(ScalarType type);

/// The analysis keeps one interval for all elements of an array, or of one field of its structs.
struct ArrayField {
    ArrayId array = 0;
    std::int64_t field = 0;

    auto operator<=>(const ArrayField&) const = default;
};

[[nodiscard]] ArrayField arrayFieldOf(const Nest& nest, const Expr& reference);
[[nodiscard]] ScalarType typeOfField(const Nest& nest, const ArrayField& field);

using FieldIntervals = std::map<ArrayField, ValueInterval>;

/// Bounds on the values of each `queried` expression, if the arrays in `inputs` start within those
/// intervals and the others start as zeros. An unreachable expression gets an empty interval.
[[nodiscard]] std::map<const Expr*, ValueInterval>
intervalsOf(const std::vector<const Expr*>& queried, const Nest& nest, FieldIntervals inputs);

} // namespace tilescope::inline analysis
