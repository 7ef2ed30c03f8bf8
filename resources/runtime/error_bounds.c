// Running error bounds (Higham, Accuracy and Stability of Numerical Algorithms, chapters 3 and 4).
// Each number carries a bound on its error. A sum also carries its size, which is the sum of its
// terms' magnitudes, and its growth, which is one rounding unit for each addition. In any order of
// the additions, they add at most growth * size to the error.
#include <math.h>

static inline double ts_larger(double a, double b) { return a > b ? a : b; }
static inline double ts_size(double value, double size) { return ts_larger(size, fabs(value)); }
// An error that is not a number is unbounded.
static inline double ts_bound(double error) { return error == error ? error : HUGE_VAL; }

// Arithmetic on whole numbers is exact while its results stay within 1 / unit.
static inline int ts_is_exact(double a, double b, double errors, double size, double unit)
{
    return errors == 0 && a == rint(a) && b == rint(b) && size * unit <= 1;
}

// What one operand brings to the error of a sum that has the growth `total`.
static inline double ts_term_error(double error, double size, double growth, double total)
{
    return error + (error > 0 ? total - growth : total) * size;
}

// Some order of the additions may overflow once the size is past the largest number.
static inline double ts_sum_error(double a, double b, double errors, double size, double terms,
                                  double unit, double tiny, double largest)
{
    if (ts_is_exact(a, b, errors, size, unit))
        return 0;
    return size > largest ? HUGE_VAL : ts_bound(terms + tiny);
}

static inline double ts_product_error(double a, double a_error, double b, double b_error,
                                      double unit, double tiny)
{
    const double size = fabs(a * b);
    if (ts_is_exact(a, b, a_error + b_error, size, unit))
        return 0;
    return ts_bound(a_error * (fabs(b) + b_error) + b_error * fabs(a) + unit * size + tiny);
}

static inline double ts_quotient_error(double a, double a_error, double b, double b_error,
                                       double unit, double tiny)
{
    const double size = fabs(a / b);
    if (b_error >= fabs(b))
        return HUGE_VAL;
    return ts_bound((a_error + size * b_error) / (fabs(b) - b_error) + unit * size + tiny);
}

// How far a result moves when one operand moves up and down.
static inline double ts_spread(double value, double up, double down)
{
    return ts_bound(fmax(fabs(up - value), fabs(down - value)));
}

