#pragma once

#include "kernels/runner/server/memory.h"

namespace tilescope::inline runner::inline server {

/// Holds a kernel's results against the reference's.
///
/// Elements that are equal pass. One that differs by more than its own error bound is wrong. The
/// bound is for the worst case, so it may be far too wide: within it, an element agrees only if the
/// difference is slight, or like the error that the reference itself makes, which the twin shows.
class Verifier {
public:
    /// Each runs a program of the `Check` when first called, and gives null if there is none.
    struct Rounding {
        std::function<Attempt<const Memory*>()> bounds;
        std::function<Attempt<const Memory*>()> twin;
    };

    /// Without `rounding`, the results must be equal.
    Verifier(const Check& check, const Sampling& sampling, const Memory& reference,
             std::optional<Rounding> rounding);

    /// Sets the verdict, the mismatches and the comparison.
    [[nodiscard]] Attempt<void> compare(const Memory& actual, Outcome& outcome);

private:
    /// What is known of the rounding errors in one array.
    struct Tolerance {
        std::optional<Elements> bounds;
        bool hasCloseCalls = false;
        double typicalSize = 1;
        std::optional<double> ownErrorShare; ///< Of an element's size plus the typical size.
    };

    [[nodiscard]] Attempt<void> compare(const Elements& expected, const Elements& actual,
                                        Outcome& outcome);
    /// The difference as a share of the element's size if rounding explains it, infinity if that
    /// cannot be told, and nothing if the element is wrong.
    [[nodiscard]] Attempt<std::optional<double>> judge(const Elements& expected,
                                                       std::int64_t element, long double actual);
    [[nodiscard]] Attempt<Tolerance*> toleranceOf(const Elements& expected);
    [[nodiscard]] Attempt<double> ownErrorShareOf(const Elements& expected, double typicalSize);
    [[nodiscard]] double relativeErrorOf(const Elements& expected, const Elements& actual) const;
    /// Calls `visit` with the number of each element that the reference has computed.
    template <typename Visit>
    void forEachComputed(const Buffer& buffer, const Visit& visit) const;

    const Check& m_check;
    Sampling m_sampling;
    const Memory& m_reference;
    std::optional<Rounding> m_rounding;
    std::map<int, Tolerance> m_tolerances;
    /// By buffer, what its comparison with itself gives.
    std::map<int, Outcome::Comparison> m_whenEqual;
};

/// For each result, the sum of `(n + 1) * element n`.
[[nodiscard]] std::map<std::string, double> checksumsOf(const Memory& memory);

} // namespace tilescope::inline runner::inline server
