#include "core/model/measured/checking.h"

#include "core/base/text.h"

#include <cmath>
#include <limits>
#include <utility>

namespace tilescope::inline model::inline measured {
namespace {

constexpr double kUndecided = std::numeric_limits<double>::infinity();
constexpr std::size_t kMostListedElements = 4096;
constexpr std::size_t kMostStretches = 32768;
/// A difference is slight if it is at most this share of a value, and is also either a few units in
/// the last place, or so far below the worst case that real rounding errors are often as large.
constexpr double kSlightShare = 1e-3;
constexpr double kSlightUnits = 64;
constexpr double kSlightShareOfBound = 1.0 / 16;

void addStretch(Mismatch& mismatch, const Mismatch::Stretch& stretch)
{
    std::vector<Mismatch::Stretch>& stretches = mismatch.stretches;
    if (!stretches.empty() && stretch.first - stretches.back().last - 1 <= mismatch.bridgedGap)
        stretches.back().last = stretch.last;
    else
        stretches.push_back(stretch);
}

/// Describes the wrong results, and which run showed them if it was not one of the timed runs.
Message differenceText(const std::vector<Mismatch>& mismatches, const CheckSummary& summary,
                       const Message& reference)
{
    std::int64_t wrong = 0;
    for (const Mismatch& mismatch : mismatches)
        wrong += mismatch.count;
    Message text = msg("%1 of %2 results differ from those of %3.", withCommas(wrong),
                       withCommas(summary.elements), reference);
    if (summary.order == RaceOrder::Reversed)
        text = msg("%1 The timed runs did not show the race. This run took the forced loop's "
                   "iterations from last to first, as threads may.",
                   text);
    if (summary.order == RaceOrder::AtOnce)
        text = msg("%1 The timed runs did not show the race. In this run the forced loop's "
                   "iterations all read before any of them wrote, as threads may.",
                   text);
    if (summary.usedVariedInputs)
        text = msg("%1 The stated inputs hide the error, so the values shown come from other "
                   "inputs, with many distinct values.",
                   text);
    return text;
}

} // namespace

double epsilonOf(ScalarType type)
{
    if (type == ScalarType::F16)
        return 1.0 / 1024;
    return type == ScalarType::F32 ? std::numeric_limits<float>::epsilon()
                                   : std::numeric_limits<double>::epsilon();
}

void TypicalSize::add(double value)
{
    if (std::isnormal(value)) {
        m_logarithms += std::log(std::abs(value));
        ++m_count;
    }
}

double TypicalSize::value() const
{
    return m_count > 0 ? std::exp(m_logarithms / m_count) : 1;
}

Difference::Difference(long double expected, long double actual, ScalarType type,
                       double typicalSize, long double bound)
    : m_type(type),
      m_size(std::isnan(actual) ? kUndecided : std::abs(actual - expected)),
      m_bound(kBoundFactor * bound),
      m_share(static_cast<double>(m_size / (std::abs(expected) + typicalSize)))
{
}

bool Difference::isInLastDigits() const
{
    return m_share <= kSlightShare && m_share <= kSlightUnits * epsilonOf(m_type);
}

bool Difference::isPastBound(bool isOtherProgram) const
{
    return m_size > m_bound && !(isOtherProgram && m_bound > 0 && isInLastDigits());
}

bool Difference::isSlight() const
{
    return isInLastDigits() || (m_share <= kSlightShare && m_size <= kSlightShareOfBound * m_bound);
}

std::optional<double> Difference::toleranceBeside(double ownErrorShare, bool isForced) const
{
    const double allowed = kToleranceFactor * ownErrorShare;
    if (m_share <= allowed)
        return allowed <= kWidestTolerance ? m_share : kUndecided;
    return isForced ? std::nullopt : std::optional(kUndecided);
}

void addWrongElement(Mismatch& mismatch, const Mismatch::Element& element)
{
    ++mismatch.count;
    if (mismatch.elements.size() < kMostListedElements)
        mismatch.elements.push_back(element);
    addStretch(mismatch, {element.index, element.index});
    while (mismatch.stretches.size() > kMostStretches) {
        mismatch.bridgedGap = 2 * mismatch.bridgedGap + 1;
        for (const Mismatch::Stretch& stretch : std::exchange(mismatch.stretches, {}))
            addStretch(mismatch, stretch);
    }
}

Measurement::Verdict verdictFrom(const CheckSummary& summary,
                                 const std::vector<Mismatch>& mismatches)
{
    if (!mismatches.empty())
        return Measurement::Verdict::Wrong;
    const bool isSure =
        summary.elements > 0 && summary.notFinite == 0 && summary.tolerance <= kWidestTolerance;
    return isSure ? Measurement::Verdict::Correct : Measurement::Verdict::Unverified;
}

Message referenceName(ReferenceKind kind)
{
    return kind == ReferenceKind::Unscheduled ? msg("the unscheduled program")
           : kind == ReferenceKind::Stated    ? msg("the reference")
                                              : msg("the pinned version");
}

Message checkText(const Measurement& measurement, const CheckSummary& summary, bool isForced,
                  const Message& reference)
{
    if (!measurement.isCompared && measurement.verdict == Measurement::Verdict::Correct)
        return msg("There is no schedule, so there is nothing to compare the results with. To "
                   "check code that you changed by hand, give it a reference.");
    const std::string elements = withCommas(summary.elements);
    if (!measurement.mismatches.empty())
        return differenceText(measurement.mismatches, summary, reference);
    if (summary.elements == 0)
        return msg("The program writes no result, so there is nothing to compare.");
    if (summary.notFinite > 0)
        return msg("%1 of %2 results of %3 are infinite or not a number, so they cannot be "
                   "compared. Try other inputs or smaller sizes.",
                   withCommas(summary.notFinite), elements, reference);
    if (summary.tolerance > kWidestTolerance)
        return msg("On these inputs, rounding errors swamp the results of %1, so a comparison "
                   "proves nothing. Try other inputs or smaller sizes.",
                   reference);
    if (isForced)
        return msg("These runs show no difference from %1. But a step is forced, so other inputs "
                   "or another order of the threads may give a wrong result.",
                   reference);
    const Message agreement =
        summary.tolerance > 0
            ? msg("All %1 results agree with those of %2, except for rounding errors.", elements,
                  reference)
            : msg("All %1 results are exactly those of %2.", elements, reference);
    return summary.usedVariedInputs
               ? msg("%1 Other inputs, with many distinct values, show no error either.", agreement)
               : agreement;
}

} // namespace tilescope::inline model::inline measured
