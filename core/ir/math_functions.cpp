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

/// The numbers are the GNU C library's, as are FP_NAN and the others in `namedConstants`.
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
// Each function also has a `float` version, whose name ends in f.
// NOLINTBEGIN(bugprone-macro-parentheses): `form` is a template's name.
#define DOUBLE_AND_FLOAT(form, name)                                                               \
    {#name, form<double>::of<::name>()},                                                           \
    {                                                                                              \
        #name "f", form<float>::of<::name##f>()                                                    \
    }
    static const std::map<std::string_view, MathFunction> functions{
        DOUBLE_AND_FLOAT(Unary, sqrt),
        DOUBLE_AND_FLOAT(Unary, cbrt),
        DOUBLE_AND_FLOAT(Unary, exp),
        DOUBLE_AND_FLOAT(Unary, exp2),
        DOUBLE_AND_FLOAT(Unary, expm1),
        DOUBLE_AND_FLOAT(Unary, log),
        DOUBLE_AND_FLOAT(Unary, log2),
        DOUBLE_AND_FLOAT(Unary, log10),
        DOUBLE_AND_FLOAT(Unary, log1p),
        DOUBLE_AND_FLOAT(Unary, logb),
        DOUBLE_AND_FLOAT(Unary, sin),
        DOUBLE_AND_FLOAT(Unary, cos),
        DOUBLE_AND_FLOAT(Unary, tan),
        DOUBLE_AND_FLOAT(Unary, asin),
        DOUBLE_AND_FLOAT(Unary, acos),
        DOUBLE_AND_FLOAT(Unary, atan),
        DOUBLE_AND_FLOAT(Unary, sinh),
        DOUBLE_AND_FLOAT(Unary, cosh),
        DOUBLE_AND_FLOAT(Unary, tanh),
        DOUBLE_AND_FLOAT(Unary, asinh),
        DOUBLE_AND_FLOAT(Unary, acosh),
        DOUBLE_AND_FLOAT(Unary, atanh),
        DOUBLE_AND_FLOAT(Unary, erf),
        DOUBLE_AND_FLOAT(Unary, erfc),
        DOUBLE_AND_FLOAT(Unary, tgamma),
        DOUBLE_AND_FLOAT(Unary, lgamma),
        DOUBLE_AND_FLOAT(Unary, fabs),
        DOUBLE_AND_FLOAT(Unary, floor),
        DOUBLE_AND_FLOAT(Unary, ceil),
        DOUBLE_AND_FLOAT(Unary, round),
        DOUBLE_AND_FLOAT(Unary, trunc),
        DOUBLE_AND_FLOAT(Unary, rint),
        DOUBLE_AND_FLOAT(Unary, nearbyint),
        DOUBLE_AND_FLOAT(Binary, pow),
        DOUBLE_AND_FLOAT(Binary, atan2),
        DOUBLE_AND_FLOAT(Binary, fmod),
        DOUBLE_AND_FLOAT(Binary, remainder),
        DOUBLE_AND_FLOAT(Binary, fmin),
        DOUBLE_AND_FLOAT(Binary, fmax),
        DOUBLE_AND_FLOAT(Binary, fdim),
        DOUBLE_AND_FLOAT(Binary, hypot),
        DOUBLE_AND_FLOAT(Binary, copysign),
        DOUBLE_AND_FLOAT(Binary, nextafter),
        DOUBLE_AND_FLOAT(Ternary, fma),
        DOUBLE_AND_FLOAT(ByInt, ldexp),
        DOUBLE_AND_FLOAT(ByInt, scalbn),
        DOUBLE_AND_FLOAT(ByLong, scalbln),
        DOUBLE_AND_FLOAT(ToInt, ilogb),
        DOUBLE_AND_FLOAT(ToLong, lround),
        DOUBLE_AND_FLOAT(ToLong, lrint),
        DOUBLE_AND_FLOAT(ToLongLong, llround),
        DOUBLE_AND_FLOAT(ToLongLong, llrint),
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
#undef DOUBLE_AND_FLOAT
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
