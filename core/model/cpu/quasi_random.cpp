#include "core/model/cpu/quasi_random.h"

#include <array>
#include <cmath>

namespace tilescope::inline model::inline cpu {
namespace {

/// Their square roots are independent over the rationals, so no two dimensions move in step.
constexpr std::array kRadicands{1.25, 2.0,  3.0,  7.0,  13.0, 11.0, 29.0, 19.0, 23.0, 31.0, 41.0,
                                43.0, 53.0, 59.0, 61.0, 71.0, 73.0, 17.0, 47.0, 89.0, 97.0, 67.0};

constexpr std::uint64_t kGoldenBits = 0x9e3779b97f4a7c15;

} // namespace

std::int64_t quasiRandomChoice(std::int64_t sample, int dimension, std::int64_t count)
{
    // A random jitter, as large as the gaps between the points, avoids aliasing with strides.
    std::uint64_t bits = (static_cast<std::uint64_t>(sample) * 64 + dimension + 1) * kGoldenBits;
    bits = (bits ^ bits >> 32) * kGoldenBits;
    bits = (bits ^ bits >> 29) * kGoldenBits;
    const double nudge = static_cast<double>(bits) * 0x1p-64 / static_cast<double>(sample + 16);
    const double turns = nudge + (static_cast<double>(sample) + 0.5) *
                                     (std::sqrt(kRadicands[dimension % kRadicands.size()]) + 0.5);
    return static_cast<std::int64_t>((turns - std::floor(turns)) * static_cast<double>(count));
}

} // namespace tilescope::inline model::inline cpu
