#pragma once

#include "kernels/runner/server/memory.h"

namespace tilescope::inline runner::inline server {

/// Compares a kernel's results with the reference's.
///
/// Equal elements pass. An element that differs by more than its error bound is wrong. That bound
/// is for the worst case, so it may be far too wide. Within it, an element agrees only if the
/// difference is slight, or is similar to the reference's own rounding error, which the check's
/// `twin` program shows.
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
        bool isWhole = true; ///< All expected values are small whole numbers.
        double typicalSize = 1;
        std::optional<double> ownErrorShare; ///< Relative to an element's size plus `typicalSize`.
    };

    [[nodiscard]] Attempt<void> compare(const Elements& expected, const Elements& actual,
                                        Outcome& outcome);
    /// Returns the relative difference if rounding explains it, infinity if that cannot be decided,
    /// and nothing if the element is wrong.
    [[nodiscard]] Attempt<std::optional<double>> judge(const Elements& expected,
                                                       std::int64_t element, long double actual);
    /// The same for a reference that launches kernels, whose rounding errors are not known.
    [[nodiscard]] static std::optional<double> judgeWithoutBounds(const Elements& expected,
                                                                  std::int64_t element,
                                                                  long double actual,
                                                                  const Tolerance& tolerance);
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
    /// By buffer: the element counts of a comparison in which all elements are equal.
    std::map<int, CheckSummary> m_whenEqual;
};

/// For each result, the sum of `(n + 1) * element n`.
[[nodiscard]] std::map<std::string, double> checksumsOf(const Memory& memory);

} // namespace tilescope::inline runner::inline server
