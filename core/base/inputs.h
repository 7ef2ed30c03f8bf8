#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tilescope {

/// What the arrays hold before a run. The interpreter and the runner both fill them from here,
/// so the numbers in the picture are the numbers that the real run sees.
struct Inputs {
    enum class Kind {
        Random, ///< Small non-zero integers, which keep sums of products exact.
        Sorted, ///< The same range of values, ascending through each array.
        Ramp,   ///< Element n is n % 7 + 1.
    };

    Kind kind = Kind::Random;
    std::uint64_t seed = 1;

    bool operator==(const Inputs&) const = default;
};

[[nodiscard]] std::string_view nameOf(Inputs::Kind kind);
[[nodiscard]] std::optional<Inputs::Kind> inputKindNamed(std::string_view name);

/// The first value of element `element` (row-major, as declared) of the program's array number
/// `array`, which has `count` elements.
[[nodiscard]] std::int64_t initialValue(const Inputs& inputs, int array, std::int64_t element,
                                        std::int64_t count);

} // namespace tilescope
