#pragma once

#include "core/base/scalar_type.h"
#include "core/model/measured/measurement.h"

// The rules and the words with which real and emulated runs compare their results with a
// reference's.

namespace tilescope::inline model::inline measured {

/// The factor on an error bound: 2 because both programs have rounding errors, times 2 because
/// tensor cores truncate where other hardware rounds.
constexpr double kBoundFactor = 4;
/// The kernel's error may be this many times the reference's, to avoid chance false alarms.
constexpr double kToleranceFactor = 16;
/// Results whose relative difference exceeds this never agree, whatever the reason.
constexpr double kWidestTolerance = 0.05;

/// How the iterations of a forced parallel loop ran.
enum class RaceOrder { OnThreads, Reversed, AtOnce };

/// What the results were compared with, and how closely.
struct CheckSummary {
    std::int64_t elements = 0;
    std::int64_t notFinite = 0; ///< Infinite or NaN in the reference, so not compared.
    /// The largest relative difference that was attributed to rounding. It is infinite if there is
    /// a difference that rounding may or may not explain.
    double tolerance = 0;
    bool usedLibrary = false;
    /// Varied inputs were tried too. Any wrong results come from those inputs.
    bool usedVariedInputs = false;
    RaceOrder order = RaceOrder::OnThreads; ///< Of the run whose results are wrong.
};

/// The gap between 1 and the next number of a floating-point type.
[[nodiscard]] double epsilonOf(ScalarType type);

/// The geometric mean of an array's magnitudes, which a few huge values do not sway.
class TypicalSize {
public:
    void add(double value);
    [[nodiscard]] double value() const;

private:
    double m_logarithms = 0;
    std::int64_t m_count = 0;
};

/// A floating-point result that is not equal to the reference's.
class Difference {
public:
    /// `bound` is how far rounding can move the reference's value.
    Difference(long double expected, long double actual, ScalarType type, double typicalSize,
               long double bound);

    /// The difference, relative to the expected value's size plus the typical one.
    [[nodiscard]] double share() const { return m_share; }
    /// Whether rounding cannot explain it. Another program than the reference may also use other
    /// operations, such as `x * (1 / s)` for `x / s`, so its last digits may always differ, unless
    /// the reference is exact.
    [[nodiscard]] bool isPastBound(bool isOtherProgram) const;
    /// Whether it is a few units in the last place, or so far below the bound that real rounding
    /// errors are often as large.
    [[nodiscard]] bool isSlight() const;
    /// For a difference that is not slight, given the share by which rounding really moves the
    /// reference's results. Returns `share` if rounding explains it, infinity if that cannot be
    /// decided, and nothing if the element is wrong.
    [[nodiscard]] std::optional<double> toleranceBeside(double ownErrorShare, bool isForced) const;

private:
    [[nodiscard]] bool isInLastDigits() const;

    ScalarType m_type;
    long double m_size;
    long double m_bound;
    double m_share;
};

/// Adds an element that comes after all those that the mismatch has.
void addWrongElement(Mismatch& mismatch, const Mismatch::Element& element);

[[nodiscard]] Measurement::Verdict verdictFrom(const CheckSummary& summary,
                                               const std::vector<Mismatch>& mismatches);

/// "the unscheduled program", "the reference" or "the pinned version".
[[nodiscard]] Message referenceName(ReferenceKind kind);

/// What came of the comparison with `reference`, in a sentence or two.
[[nodiscard]] Message checkText(const Measurement& measurement, const CheckSummary& summary,
                                bool isForced, const Message& reference);

} // namespace tilescope::inline model::inline measured
