#pragma once
#include <stddef.h>
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define INFINITY __builtin_inff()
#define HUGE_VALF __builtin_inff()
#define HUGE_VAL __builtin_inf()
#define NAN __builtin_nanf("")
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

// `Result` and `Parameters` are macros of the type that the function computes in.
#ifdef __cplusplus
#include <stdlib.h>
#define __MATH(name, Result, Parameters) \
    extern "C" __ANYWHERE Result(double) name Parameters(double); \
    extern "C" __ANYWHERE Result(float) name##f Parameters(float); \
    __ANYWHERE Result(float) name Parameters(float); \
    template <class... Mixed> __ANYWHERE Result(double) name(Mixed...); \
    namespace std { using ::name; using ::name##f; }
#define __TEST(name) \
    template <class... Any> __ANYWHERE bool name(Any...); \
    namespace std { using ::name; }
__ANYWHERE long abs(long);
__ANYWHERE long long abs(long long);
__ANYWHERE float abs(float);
__ANYWHERE double abs(double);
namespace std { using ::abs; }
#else
#define __MATH(name, Result, Parameters) \
    Result(double) name Parameters(double); \
    Result(float) name##f Parameters(float);
#define __TEST(name) int name();
#endif
#define __SAME(T) T
#define __INT(T) int
#define __LONG(T) long
#define __ONE(T) (T)
#define __TWO(T) (T, T)
#define __THREE(T) (T, T, T)
#define __AND_INT(T) (T, int)
#define __AND_INT_OUT(T) (T, int*)
#define __AND_OUT(T) (T, T*)
#define __TWO_AND_INT_OUT(T) (T, T, int*)
#define __UNARY(a, b, c) __MATH(a, __SAME, __ONE) __MATH(b, __SAME, __ONE) __MATH(c, __SAME, __ONE)
#define __BINARY(a, b) __MATH(a, __SAME, __TWO) __MATH(b, __SAME, __TWO)
__UNARY(sin, cos, tan) __UNARY(asin, acos, atan) __UNARY(sinh, cosh, tanh)
__UNARY(asinh, acosh, atanh) __UNARY(exp, exp2, expm1) __UNARY(log, log2, log10)
__UNARY(log1p, logb, fabs) __UNARY(sqrt, cbrt, erf) __UNARY(erfc, tgamma, lgamma)
__UNARY(floor, ceil, trunc) __UNARY(round, rint, nearbyint)
__BINARY(pow, atan2) __BINARY(hypot, fmod) __BINARY(fmin, fmax) __BINARY(fdim, remainder)
__BINARY(copysign, nextafter)
__MATH(fma, __SAME, __THREE) __MATH(ilogb, __INT, __ONE)
__MATH(lround, __LONG, __ONE) __MATH(llround, __LONG, __ONE)
__MATH(lrint, __LONG, __ONE) __MATH(llrint, __LONG, __ONE)
__MATH(ldexp, __SAME, __AND_INT) __MATH(scalbn, __SAME, __AND_INT)
__MATH(frexp, __SAME, __AND_INT_OUT) __MATH(modf, __SAME, __AND_OUT)
__MATH(remquo, __SAME, __TWO_AND_INT_OUT)
__TEST(isnan) __TEST(isinf) __TEST(isfinite) __TEST(isnormal) __TEST(signbit)
__TEST(isless) __TEST(islessequal) __TEST(isgreater) __TEST(isgreaterequal)
#ifdef __cplusplus
template <class T> __ANYWHERE int fpclassify(T);
namespace std { using ::fpclassify; }
#else
int fpclassify();
#endif
