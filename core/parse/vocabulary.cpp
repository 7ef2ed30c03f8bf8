#include "core/parse/vocabulary.h"

#include "core/ir/language_tables.h"
#include "core/ir/math_functions.h"
#include "core/parse/literals.h"

#include <cfloat>
#include <cmath>
#include <numbers>

namespace tilescope::inline parse {
namespace {

Expr real(ScalarType type, double value)
{
    return {.kind = Expr::Kind::Real, .type = type, .real = value};
}

Expr integer(ScalarType type, std::int64_t bits)
{
    return integerLiteral({.integer = bits}, type);
}

} // namespace

const std::map<std::string_view, Expr>& namedConstants()
{
    using enum ScalarType;
    using namespace std::numbers;
    static const std::map<std::string_view, Expr> constants{
        {"M_PI", real(F64, pi)},
        {"M_PI_2", real(F64, pi / 2)},
        {"M_PI_4", real(F64, pi / 4)},
        {"M_1_PI", real(F64, inv_pi)},
        {"M_2_PI", real(F64, 2 * inv_pi)},
        {"M_2_SQRTPI", real(F64, 2 * inv_sqrtpi)},
        {"M_E", real(F64, e)},
        {"M_LOG2E", real(F64, log2e)},
        {"M_LOG10E", real(F64, log10e)},
        {"M_LN2", real(F64, ln2)},
        {"M_LN10", real(F64, ln10)},
        {"M_SQRT2", real(F64, sqrt2)},
        {"M_SQRT1_2", real(F64, sqrt2 / 2)},
        {"INFINITY", real(F32, HUGE_VAL)},
        {"HUGE_VALF", real(F32, HUGE_VAL)},
        {"HUGE_VAL", real(F64, HUGE_VAL)},
        {"NAN", real(F32, NAN)},
        {"FLT_MAX", real(F32, FLT_MAX)},
        {"FLT_MIN", real(F32, FLT_MIN)},
        {"FLT_EPSILON", real(F32, FLT_EPSILON)},
        {"DBL_MAX", real(F64, DBL_MAX)},
        {"DBL_MIN", real(F64, DBL_MIN)},
        {"DBL_EPSILON", real(F64, DBL_EPSILON)},
        {"FP_NAN", integer(I32, 0)},
        {"FP_INFINITE", integer(I32, 1)},
        {"FP_ZERO", integer(I32, 2)},
        {"FP_SUBNORMAL", integer(I32, 3)},
        {"FP_NORMAL", integer(I32, 4)},
        {"CHAR_BIT", integer(I32, 8)},
        {"CHAR_MIN", integer(I32, INT8_MIN)},
        {"CHAR_MAX", integer(I32, INT8_MAX)},
        {"SCHAR_MIN", integer(I32, INT8_MIN)},
        {"SCHAR_MAX", integer(I32, INT8_MAX)},
        {"INT8_MIN", integer(I32, INT8_MIN)},
        {"INT8_MAX", integer(I32, INT8_MAX)},
        {"SHRT_MIN", integer(I32, INT16_MIN)},
        {"SHRT_MAX", integer(I32, INT16_MAX)},
        {"INT16_MIN", integer(I32, INT16_MIN)},
        {"INT16_MAX", integer(I32, INT16_MAX)},
        {"INT_MIN", integer(I32, INT32_MIN)},
        {"INT_MAX", integer(I32, INT32_MAX)},
        {"INT32_MIN", integer(I32, INT32_MIN)},
        {"INT32_MAX", integer(I32, INT32_MAX)},
        {"LONG_MIN", integer(I64, INT64_MIN)},
        {"LONG_MAX", integer(I64, INT64_MAX)},
        {"LLONG_MIN", integer(I64, INT64_MIN)},
        {"LLONG_MAX", integer(I64, INT64_MAX)},
        {"INT64_MIN", integer(I64, INT64_MIN)},
        {"INT64_MAX", integer(I64, INT64_MAX)},
        {"UCHAR_MAX", integer(I32, UINT8_MAX)},
        {"UINT8_MAX", integer(I32, UINT8_MAX)},
        {"USHRT_MAX", integer(I32, UINT16_MAX)},
        {"UINT16_MAX", integer(I32, UINT16_MAX)},
        {"UINT_MAX", integer(U32, UINT32_MAX)},
        {"UINT32_MAX", integer(U32, UINT32_MAX)},
        {"ULONG_MAX", integer(U64, -1)},
        {"ULLONG_MAX", integer(U64, -1)},
        {"UINT64_MAX", integer(U64, -1)},
        {"SIZE_MAX", integer(U64, -1)},
        {"RAND_MAX", integer(I32, INT32_MAX)},
        {"EXIT_SUCCESS", indexExpr(0)},
        {"EXIT_FAILURE", indexExpr(1)},
        {"cudaSuccess", indexExpr(0)},
        {"true", indexExpr(1)},
        {"false", indexExpr(0)}};
    return constants;
}

const Vocabulary& vocabulary()
{
    static const Vocabulary words = [] {
        Vocabulary all{{"for",        "if",         "else",         "const",       "static",
                        "register",   "__shared__", "struct",       "typedef",     "return",
                        "while",      "do",         "break",        "continue",    "switch",
                        "case",       "default",    "goto",         "sizeof",      "enum",
                        "extern",     "template",   "typename",     "constexpr",   "auto",
                        "__global__", "__device__", "__constant__", "__restrict__"},
                       {"unsigned", "signed", "void", "dim3", "float2", "float3", "float4", "int2",
                        "int4", "double2"},
                       {"min", "max", "abs", "labs", "llabs", "isless", "islessequal", "isgreater",
                        "isgreaterequal", "floordiv", "floormod", "prefetch", "__syncthreads"}};
        for (const auto& [name, type] : namedTypes())
            all.types.emplace_back(name);
        for (const auto& [name, function] : mathFunctions())
            all.functions.emplace_back(name);
        return all;
    }();
    return words;
}

} // namespace tilescope::inline parse
