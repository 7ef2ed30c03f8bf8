#pragma once

#include "core/parse/c_type.h"
#include "core/parse/flow.h"

#include <algorithm>

namespace tilescope::inline parse {

/// Where something lies: in which variable, and how far into it.
struct Address {
    struct Choice {
        std::int64_t selector = kNoVariable;
        VariableId target = kNoVariable;
    };
    /// A subscript that is not yet added to `offset`, so that `A[i][j]` keeps its two subscripts.
    struct Step {
        Expr index; ///< It may still need `wrapped`.
        CType element;
    };

    /// The variables that it may lie in. If there are several, `selector` has one's value.
    std::vector<Choice> choices{1};
    Expr selector;
    Expr offset{.type = ScalarType::I64}; ///< In elements of the variable.
    std::vector<Step> steps;
    int field = 0; ///< In an array of structs.

    [[nodiscard]] static Address of(VariableId variable)
    {
        return {.choices = {{variable, variable}}};
    }
    /// One of the variables that it may lie in, and null only if there is no other.
    [[nodiscard]] VariableId target() const
    {
        return std::ranges::max(choices, {}, &Choice::target).target;
    }
    [[nodiscard]] bool isNull() const
    {
        return choices.size() == 1 && choices[0].target == kNoVariable;
    }
};

/// What an expression stands for while it is being read.
struct Operand {
    CType type;
    /// Whether it is the thing at `address`, which can be read or assigned. Otherwise it is a
    /// value.
    bool isPlace = false;
    Expr number;                  ///< It may still need `wrapped`.
    Address address;              ///< Of a place, or a pointer's value.
    std::vector<Operand> members; ///< Of a struct or an array. The elements that it lacks are 0.
    Span span;

    /// The same kind of place, or of pointer, at another address.
    [[nodiscard]] Operand at(Address other) const
    {
        return {.type = type, .isPlace = isPlace, .address = std::move(other), .span = span};
    }
    [[nodiscard]] static Operand of(Expr number)
    {
        const Span span = number.span;
        return {.type = numberType(number.type), .number = std::move(number), .span = span};
    }
};

} // namespace tilescope::inline parse
