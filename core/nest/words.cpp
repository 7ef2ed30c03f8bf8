#include "core/nest/words.h"

#include "core/nest/parser.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <numbers>

namespace tilescope {
namespace {

template <typename Real>
constexpr ScalarType kTypeOf = std::is_same_v<Real, float> ? ScalarType::F32 : ScalarType::F64;

template <typename Real, Real (*Function)(Real)>
constexpr MathFunction kUnary{
    1, kTypeOf<Real>, [](double a, double) -> double { return Function(static_cast<Real>(a)); }};

template <typename Real, Real (*Function)(Real, Real)>
constexpr MathFunction kBinary{2, kTypeOf<Real>, [](double a, double b) -> double {
                                   return Function(static_cast<Real>(a), static_cast<Real>(b));
                               }};

Expr real(ScalarType type, double value)
{
    return {.kind = Expr::Kind::Real, .type = type, .real = value};
}

} // namespace

int precedenceOf(Operator op)
{
    // In the order of Operator.
    static constexpr std::array kPrecedences{0, 0, 0, 0, 9, 9, 10, 10, 10, 8, 8,
                                             5, 3, 4, 7, 7, 7, 7,  6,  6,  2, 1};
    return kPrecedences[static_cast<int>(op)];
}

const std::map<std::string_view, ScalarType>& namedTypes()
{
    using enum ScalarType;
    static const std::map<std::string_view, ScalarType> types{
        {"char", I8},      {"short", I16},   {"int", I32},      {"long", I64},
        {"half", F16},     {"__half", F16},  {"_Float16", F16}, {"float", F32},
        {"double", F64},   {"int8_t", I8},   {"uint8_t", U8},   {"int16_t", I16},
        {"uint16_t", U16}, {"int32_t", I32}, {"uint32_t", U32}, {"int64_t", I64},
        {"uint64_t", U64}, {"size_t", U64},  {"ssize_t", I64},  {"ptrdiff_t", I64},
        {"uint", U32},     {"bool", U8},     {"float16_t", F16}};
    return types;
}

ScalarType commonType(ScalarType a, ScalarType b)
{
    // ScalarType is listed by rank, with each unsigned type after its signed one.
    const ScalarType highest = std::max({a, b, ScalarType::I32});
    return highest == ScalarType::F16 ? ScalarType::F32 : highest;
}

const std::map<std::string_view, MathFunction>& mathFunctions()
{
// Each function has a twin for floats, whose name ends in f.
// NOLINTBEGIN(bugprone-macro-parentheses): `form` is a template's name.
#define TWINS(form, name)                                                                          \
    {#name, (form<double, ::name>)},                                                               \
    {                                                                                              \
        #name "f", (form<float, ::name##f>)                                                        \
    }
    static const std::map<std::string_view, MathFunction> functions{
        TWINS(kUnary, sqrt),   TWINS(kUnary, cbrt),     TWINS(kUnary, exp),   TWINS(kUnary, exp2),
        TWINS(kUnary, expm1),  TWINS(kUnary, log),      TWINS(kUnary, log2),  TWINS(kUnary, log10),
        TWINS(kUnary, log1p),  TWINS(kUnary, sin),      TWINS(kUnary, cos),   TWINS(kUnary, tan),
        TWINS(kUnary, asin),   TWINS(kUnary, acos),     TWINS(kUnary, atan),  TWINS(kUnary, sinh),
        TWINS(kUnary, cosh),   TWINS(kUnary, tanh),     TWINS(kUnary, asinh), TWINS(kUnary, acosh),
        TWINS(kUnary, atanh),  TWINS(kUnary, erf),      TWINS(kUnary, erfc),  TWINS(kUnary, fabs),
        TWINS(kUnary, floor),  TWINS(kUnary, ceil),     TWINS(kUnary, round), TWINS(kUnary, trunc),
        TWINS(kUnary, rint),   TWINS(kUnary, tgamma),   TWINS(kBinary, pow),  TWINS(kBinary, atan2),
        TWINS(kBinary, fmod),  TWINS(kBinary, fmin),    TWINS(kBinary, fmax), TWINS(kBinary, fdim),
        TWINS(kBinary, hypot), TWINS(kBinary, copysign)};
#undef TWINS
    // NOLINTEND(bugprone-macro-parentheses)
    return functions;
}

const std::map<std::string_view, Expr>& namedConstants()
{
    using enum ScalarType;
    static const std::map<std::string_view, Expr> constants{
        {"M_PI", real(F64, std::numbers::pi)},
        {"M_E", real(F64, std::numbers::e)},
        {"M_SQRT2", real(F64, std::numbers::sqrt2)},
        {"INFINITY", real(F32, HUGE_VAL)},
        {"HUGE_VAL", real(F64, HUGE_VAL)},
        {"FLT_MAX", real(F32, FLT_MAX)},
        {"FLT_MIN", real(F32, FLT_MIN)},
        {"FLT_EPSILON", real(F32, FLT_EPSILON)},
        {"DBL_MAX", real(F64, DBL_MAX)},
        {"DBL_MIN", real(F64, DBL_MIN)},
        {"DBL_EPSILON", real(F64, DBL_EPSILON)},
        {"INT_MAX", indexExpr(INT_MAX)},
        {"INT_MIN", indexExpr(INT_MIN)},
        {"true", indexExpr(1)},
        {"false", indexExpr(0)}};
    return constants;
}

const Vocabulary& vocabulary()
{
    static const Vocabulary words = [] {
        Vocabulary all{{"for", "if", "else", "const", "static", "register", "__shared__", "struct",
                        "typedef", "return"},
                       {"unsigned", "signed", "void"},
                       {"min", "max", "abs", "floordiv", "floormod", "prefetch", "__syncthreads"}};
        for (const auto& [name, type] : namedTypes())
            all.types.emplace_back(name);
        for (const auto& [name, function] : mathFunctions())
            all.functions.emplace_back(name);
        return all;
    }();
    return words;
}

} // namespace tilescope
