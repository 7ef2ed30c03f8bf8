#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace tilescope::inline base {

/// What the arrays hold before a run. The interpreter and the runner both fill them from here,
/// so the numbers in the picture are the numbers that the real run sees.
struct Inputs {
    enum class Kind {
        Random, ///< From the array's `InputRange`. The usual one keeps sums of products exact.
        Sorted, ///< The same range of values, ascending through each array.
        Ramp,   ///< Element n is n % 7 + 1.
    };

    Kind kind = Kind::Random;
    std::uint64_t seed = 1;

    bool operator==(const Inputs&) const = default;
};

[[nodiscard]] std::string_view nameOf(Inputs::Kind kind);

/// The values that an array's seeded elements are drawn from, both ends included.
struct InputRange {
    std::int64_t low = 1;
    std::int64_t high = 7;
    int fractionBits = 0; ///< The values are multiples of 2 to the minus this.

    bool operator==(const InputRange&) const = default;
};

/// One range for each field of an array of structs, and otherwise a single range. If there is none,
/// the values are 1 to 7.
using InputRanges = std::vector<InputRange>;

/// The initial value of element `element` (row-major, as declared) of the program's array number
/// `array`, which has `count` elements. A ramp ignores the ranges.
[[nodiscard]] double initialValue(const Inputs& inputs, int array, std::int64_t element,
                                  std::int64_t count, const InputRanges& ranges);

} // namespace tilescope::inline base
