#include "kernels/runner/server/verifier.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

namespace tilescope::inline runner::inline server {
namespace {

constexpr std::size_t kMostListedElements = 4096;
constexpr std::size_t kMostStretches = 32768;
/// A difference is slight if it is at most this share of a value, and is also either a few units in
/// the last place, or so far below the worst case that real rounding errors are often as large.
constexpr double kSlightShare = 1e-3;
constexpr double kSlightUnits = 64;
constexpr double kSlightShareOfBound = 1.0 / 16;

/// The gap between 1 and the next number.
double epsilonOf(ScalarType type)
{
    if (type == ScalarType::F16)
        return 1.0 / 1024;
    return type == ScalarType::F32 ? std::numeric_limits<float>::epsilon()
                                   : std::numeric_limits<double>::epsilon();
}

bool hasSameBytes(const Elements& a, const Elements& b)
{
    return a.hasSameLayoutAs(b) &&
           std::memcmp(a.bytes().data(), b.bytes().data(), a.bytes().size()) == 0;
}

void addStretch(Mismatch& mismatch, const Mismatch::Stretch& stretch)
{
    std::vector<Mismatch::Stretch>& stretches = mismatch.stretches;
    if (!stretches.empty() && stretch.first - stretches.back().last - 1 <= mismatch.bridgedGap)
        stretches.back().last = stretch.last;
    else
        stretches.push_back(stretch);
}

void record(Mismatch& mismatch, const Mismatch::Element& element)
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

} // namespace

Verifier::Verifier(const Check& check, const Sampling& sampling, const Memory& reference,
                   std::optional<Rounding> rounding)
    : m_check(check), m_sampling(sampling), m_reference(reference), m_rounding(std::move(rounding))
{
}

template <typename Visit>
void Verifier::forEachComputed(const Buffer& buffer, const Visit& visit) const
{
    const std::int64_t count = buffer.elementCount();
    std::int64_t extent = 1;
    std::int64_t run = count;
    for (int dimension = 0; dimension <= buffer.sampledDimension.value_or(-1); ++dimension) {
        extent = buffer.extents[dimension];
        run /= extent;
    }
    for (std::int64_t start = 0; start < count; start += run)
        if (m_sampling.covers(start / run % extent))
            for (std::int64_t element = start; element < start + run; ++element)
                visit(element);
}

Attempt<void> Verifier::compare(const Memory& actual, Outcome& outcome)
{
    outcome.comparison = {.usedLibrary = outcome.comparison.usedLibrary};
    for (const Buffer& buffer : m_reference.program().buffers) {
        const Buffer* kept = actual.program().find(buffer.number);
        if (!kept || !kept->isResult || !buffer.isResult || !(kept->isWritten || buffer.isWritten))
            continue;
        if (kept->fractionUnit > 0) {
            const double error =
                relativeErrorOf(m_reference.elementsOf(buffer), actual.elementsOf(*kept));
            std::optional<double>& worst = outcome.measurement.relativeError;
            worst = worst > error ? worst : error;
            continue;
        }
        if (auto compared =
                compare(m_reference.elementsOf(buffer), actual.elementsOf(*kept), outcome);
            !compared)
            return compared;
    }
    const Outcome::Comparison& comparison = outcome.comparison;
    const bool isSure = comparison.elements > 0 && comparison.notFinite == 0 &&
                        comparison.tolerance <= Check::kWidestTolerance;
    Measurement& measurement = outcome.measurement;
    if (!measurement.mismatches.empty())
        measurement.verdict = Measurement::Verdict::Wrong;
    else
        measurement.verdict =
            isSure ? Measurement::Verdict::Correct : Measurement::Verdict::Unverified;
    return {};
}

Attempt<void> Verifier::compare(const Elements& expected, const Elements& actual, Outcome& outcome)
{
    const Buffer& buffer = expected.buffer();
    const auto [known, isNew] = m_whenEqual.try_emplace(buffer.number);
    Outcome::Comparison& counts = known->second;
    if (isNew && m_sampling.stride == 1)
        counts = {buffer.elementCount(), expected.notFiniteCount()};
    else if (isNew)
        forEachComputed(buffer, [&](std::int64_t element) {
            ++counts.elements;
            counts.notFinite += std::isfinite(expected.valueAt(element)) ? 0 : 1;
        });
    outcome.comparison.elements += counts.elements;
    outcome.comparison.notFinite += counts.notFinite;
    if (hasSameBytes(expected, actual))
        return {};

    Attempt<void> status;
    Mismatch mismatch{.array = buffer.name};
    forEachComputed(buffer, [&](std::int64_t element) {
        const long double want = expected.valueAt(element);
        const long double got = actual.valueAt(element);
        if (want == got || !std::isfinite(want) || !status)
            return;
        status = judge(expected, element, got).map([&](std::optional<double> share) {
            if (share)
                outcome.comparison.tolerance = std::max(outcome.comparison.tolerance, *share);
            else
                record(mismatch, {element, static_cast<double>(want), static_cast<double>(got)});
        });
    });
    if (!status)
        return status;
    if (mismatch.count > 0)
        outcome.measurement.mismatches.push_back(std::move(mismatch));
    return {};
}

Attempt<std::optional<double>> Verifier::judge(const Elements& expected, std::int64_t element,
                                               long double actual)
{
    constexpr double kUnknown = std::numeric_limits<double>::infinity();
    if (!m_rounding)
        return std::nullopt;
    const Attempt<Tolerance*> known = toleranceOf(expected);
    if (!known)
        return faultOf(known);
    Tolerance& tolerance = **known;
    const ScalarType type = expected.typeAt(element);
    // Rounding may flip a near-tie in a legal kernel. A forced kernel is not excused in that way.
    const bool isExcused = tolerance.hasCloseCalls && !m_check.isForced;
    if (!isFloating(type) || !expected.buffer().isWritten)
        return isExcused ? std::optional(kUnknown) : std::nullopt;

    const long double want = expected.valueAt(element);
    const long double difference = std::isnan(actual) ? kUnknown : std::abs(actual - want);
    const long double bound =
        tolerance.bounds ? Check::kBoundFactor * tolerance.bounds->valueAt(element) : kUnknown;
    if (difference > bound && !isExcused)
        return std::nullopt;
    const auto share = static_cast<double>(difference / (std::abs(want) + tolerance.typicalSize));
    if (share <= kSlightShare &&
        (share <= kSlightUnits * epsilonOf(type) || difference <= kSlightShareOfBound * bound))
        return share;

    if (!tolerance.ownErrorShare) {
        const Attempt<double> own = ownErrorShareOf(expected, tolerance.typicalSize);
        if (!own)
            return faultOf(own);
        tolerance.ownErrorShare = *own;
    }
    const double allowed = Check::kToleranceFactor * *tolerance.ownErrorShare;
    if (share <= allowed)
        return allowed <= Check::kWidestTolerance ? share : kUnknown;
    return m_check.isForced ? std::nullopt : std::optional(kUnknown);
}

double Verifier::relativeErrorOf(const Elements& expected, const Elements& actual) const
{
    long double errors = 0;
    long double values = 0;
    forEachComputed(expected.buffer(), [&](std::int64_t element) {
        const long double want = expected.valueAt(element);
        const long double error = actual.valueAt(element) / actual.buffer().fractionUnit - want;
        errors += error * error;
        values += want * want;
    });
    return errors == 0 ? 0 : static_cast<double>(std::sqrt(errors / values));
}

Attempt<Verifier::Tolerance*> Verifier::toleranceOf(const Elements& expected)
{
    const Buffer& buffer = expected.buffer();
    if (const auto known = m_tolerances.find(buffer.number); known != m_tolerances.end())
        return &known->second;
    const Attempt<const Memory*> bounds = m_rounding->bounds();
    if (!bounds)
        return faultOf(bounds);
    Tolerance& tolerance = m_tolerances[buffer.number];
    tolerance.hasCloseCalls = *bounds == nullptr;
    if (const Memory* memory = *bounds) {
        const Program& program = memory->program();
        if (const Buffer* own = program.find(Check::boundsNumberOf(buffer.number)))
            tolerance.bounds.emplace(memory->elementsOf(*own));
        tolerance.hasCloseCalls =
            memory->elementsOf(*program.find(Check::kUnstableDecisions)).valueAt(0) != 0;
    }

    // The geometric mean, which a few huge values do not sway.
    double logarithms = 0;
    std::int64_t count = 0;
    forEachComputed(buffer, [&](std::int64_t element) {
        if (const auto value = static_cast<double>(expected.valueAt(element));
            std::isnormal(value)) {
            logarithms += std::log(std::abs(value));
            ++count;
        }
    });
    tolerance.typicalSize = count > 0 ? std::exp(logarithms / count) : 1;
    return &tolerance;
}

Attempt<double> Verifier::ownErrorShareOf(const Elements& expected, double typicalSize)
{
    const Attempt<const Memory*> twin = m_rounding->twin();
    if (!twin)
        return faultOf(twin);
    if (!*twin)
        return 0;
    const Buffer& buffer = expected.buffer();
    const Elements other = (*twin)->elementsOf(*(*twin)->program().find(buffer.number));
    double largest = 0;
    forEachComputed(buffer, [&](std::int64_t element) {
        const long double value = expected.valueAt(element);
        const long double error = std::abs(value - other.valueAt(element));
        if ((error == 0 && !m_check.callsMathLibrary) || !isFloating(expected.typeAt(element)))
            return;
        const auto share =
            static_cast<double>(error * m_check.twinErrorScale / (std::abs(value) + typicalSize));
        largest = std::max(
            {largest, epsilonOf(expected.typeAt(element)), std::isfinite(share) ? share : 0});
    });
    return largest;
}

std::map<std::string, double> checksumsOf(const Memory& memory)
{
    std::map<std::string, double> checksums;
    for (const Buffer& buffer : memory.program().buffers)
        if (buffer.isResult)
            checksums[buffer.name] = memory.elementsOf(buffer).checksum();
    return checksums;
}

} // namespace tilescope::inline runner::inline server
