#pragma once

#include "core/ir/value.h"

#include <map>

namespace tilescope::inline ir {

/// A function of <math.h>, or one of its macros that classify a number.
struct MathFunction {
    static constexpr std::size_t kMostArguments = 3;

    std::vector<ScalarType> parameters;
    ScalarType result = ScalarType::F64;
    /// `firstType` is the type of the first argument, which only a generic function needs.
    Value (*call)(std::span<const Value> arguments, ScalarType firstType) = nullptr;
    /// Takes `float` as well as `double` under one name, as `isnan` does.
    bool isGeneric = false;
};

[[nodiscard]] const std::map<std::string_view, MathFunction>& mathFunctions();

/// Evaluates a call of any function that the language provides. The arguments have the types of the
/// call's operands.
[[nodiscard]] Value resultOfCall(const Expr& call, std::span<const Value> arguments);

/// The version of one of `mathFunctions` for `float` or for `double`: `sqrtf` or `sqrt`.
[[nodiscard]] std::string mathFunctionFor(std::string name, ScalarType precision);

} // namespace tilescope::inline ir
