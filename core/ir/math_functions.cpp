#include "core/ir/math_functions.h"

#include <cfloat>
#include <cmath>
#include <utility>

namespace tilescope::inline ir {
namespace {

template <typename Number>
constexpr ScalarType kTypeOf =
    std::is_floating_point_v<Number> ? (sizeof(Number) == 4 ? ScalarType::F32 : ScalarType::F64)
    : std::is_same_v<Number, int>    ? ScalarType::I32
                                     : ScalarType::I64;

template <typename Number>
Number numberOf(Value value)
{
    return std::is_floating_point_v<Number> ? static_cast<Number>(value.real)
                                            : static_cast<Number>(value.integer);
}

template <typename Returned, typename... Parameters>
struct Signature {
    template <Returned (*Function)(Parameters...)>
    static MathFunction of()
    {
        return {{kTypeOf<Parameters>...},
                kTypeOf<Returned>,
                [](std::span<const Value> arguments, ScalarType) {
                    return call<Function>(arguments, std::index_sequence_for<Parameters...>());
                }};
    }

    template <Returned (*Function)(Parameters...), std::size_t... At>
    static Value call(std::span<const Value> arguments, std::index_sequence<At...>)
    {
        const Returned result = Function(numberOf<Parameters>(arguments[At])...);
        if constexpr (std::is_floating_point_v<Returned>)
            return {.real = result};
        else
            return {.integer = result};
    }
};

template <typename Real>
using Unary = Signature<Real, Real>;
template <typename Real>
using Binary = Signature<Real, Real, Real>;
template <typename Real>
using Ternary = Signature<Real, Real, Real, Real>;
template <typename Real>
using ByInt = Signature<Real, Real, int>;
template <typename Real>
using ByLong = Signature<Real, Real, long>;
template <typename Real>
using ToInt = Signature<int, Real>;
template <typename Real>
using ToLong = Signature<long, Real>;
template <typename Real>
using ToLongLong = Signature<long long, Real>;

/// `Test` gets the first and the last argument, and the smallest normal number of their type.
template <auto Test>
MathFunction classifier(std::size_t arity = 1)
{
    return {std::vector(arity, ScalarType::F64), ScalarType::I32,
            [](std::span<const Value> arguments, ScalarType type) {
                return Value{.integer = Test(arguments.front().real, arguments.back().real,
                                             type == ScalarType::F64 ? DBL_MIN : FLT_MIN)};
            },
            true};
}

/// The numbers are those of the GNU C library, as are FP_NAN and its kin in `namedConstants`.
int classOf(double x, double, double smallest)
{
    return std::isnan(x) ? 0 : std::isinf(x) ? 1 : x == 0 ? 2 : std::abs(x) < smallest ? 3 : 4;
}

int signOfInfinity(double x, double, double)
{
    return !std::isinf(x) ? 0 : x < 0 ? -1 : 1;
}

} // namespace

const std::map<std::string_view, MathFunction>& mathFunctions()
{
// Each function has a twin for floats, whose name ends in f.
// NOLINTBEGIN(bugprone-macro-parentheses): `form` is a template's name.
#define TWINS(form, name)                                                                          \
    {#name, form<double>::of<::name>()},                                                           \
    {                                                                                              \
        #name "f", form<float>::of<::name##f>()                                                    \
    }
    static const std::map<std::string_view, MathFunction> functions{
        TWINS(Unary, sqrt),
        TWINS(Unary, cbrt),
        TWINS(Unary, exp),
        TWINS(Unary, exp2),
        TWINS(Unary, expm1),
        TWINS(Unary, log),
        TWINS(Unary, log2),
        TWINS(Unary, log10),
        TWINS(Unary, log1p),
        TWINS(Unary, logb),
        TWINS(Unary, sin),
        TWINS(Unary, cos),
        TWINS(Unary, tan),
        TWINS(Unary, asin),
        TWINS(Unary, acos),
        TWINS(Unary, atan),
        TWINS(Unary, sinh),
        TWINS(Unary, cosh),
        TWINS(Unary, tanh),
        TWINS(Unary, asinh),
        TWINS(Unary, acosh),
        TWINS(Unary, atanh),
        TWINS(Unary, erf),
        TWINS(Unary, erfc),
        TWINS(Unary, tgamma),
        TWINS(Unary, lgamma),
        TWINS(Unary, fabs),
        TWINS(Unary, floor),
        TWINS(Unary, ceil),
        TWINS(Unary, round),
        TWINS(Unary, trunc),
        TWINS(Unary, rint),
        TWINS(Unary, nearbyint),
        TWINS(Binary, pow),
        TWINS(Binary, atan2),
        TWINS(Binary, fmod),
        TWINS(Binary, remainder),
        TWINS(Binary, fmin),
        TWINS(Binary, fmax),
        TWINS(Binary, fdim),
        TWINS(Binary, hypot),
        TWINS(Binary, copysign),
        TWINS(Binary, nextafter),
        TWINS(Ternary, fma),
        TWINS(ByInt, ldexp),
        TWINS(ByInt, scalbn),
        TWINS(ByLong, scalbln),
        TWINS(ToInt, ilogb),
        TWINS(ToLong, lround),
        TWINS(ToLong, lrint),
        TWINS(ToLongLong, llround),
        TWINS(ToLongLong, llrint),
        {"fpclassify", classifier<classOf>()},
        {"isinf", classifier<signOfInfinity>()},
        {"isnan", classifier<[](double x, double, double) { return std::isnan(x); }>()},
        {"isfinite", classifier<[](double x, double, double) { return std::isfinite(x); }>()},
        {"signbit", classifier<[](double x, double, double) { return std::signbit(x); }>()},
        {"isnormal", classifier<[](double x, double, double least) {
             return std::isfinite(x) && std::abs(x) >= least;
         }>()},
        {"isunordered",
         classifier<[](double x, double y, double) { return std::isunordered(x, y); }>(2)},
        {"islessgreater",
         classifier<[](double x, double y, double) { return std::islessgreater(x, y); }>(2)}};
#undef TWINS
    // NOLINTEND(bugprone-macro-parentheses)
    return functions;
}

Value resultOfCall(const Expr& call, std::span<const Value> arguments)
{
    if (const auto math = mathFunctions().find(call.function); math != mathFunctions().end())
        return math->second.call(arguments, call.operands.front().type);
    // What is left is min, max, or an absolute value: the larger of a number and its negative.
    const Value a = arguments[0];
    const Value b =
        call.operands.size() == 1 ? applied(Operator::Negate, call.type, a, a) : arguments[1];
    const Operator wins = call.function == "min" ? Operator::Less : Operator::Greater;
    return applied(wins, call.type, a, b).integer != 0 ? a : b;
}

std::string mathFunctionFor(std::string name, ScalarType precision)
{
    const MathFunction& function = mathFunctions().at(name);
    if (function.isGeneric || function.parameters.front() == precision)
        return name;
    return precision == ScalarType::F32 ? name + "f" : name.substr(0, name.size() - 1);
}

} // namespace tilescope::inline ir
