#include "kernels/runner/server/verifier.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tilescope::inline runner::inline server {
namespace {

/// Without error bounds, a float's whole numbers are taken to be exact up to this size.
constexpr double kLargestExactWhole = 1 << 22;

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
    outcome.measurement.verdict = verdictFrom(outcome.comparison, outcome.measurement.mismatches);
    return {};
}

Attempt<void> Verifier::compare(const Elements& expected, const Elements& actual, Outcome& outcome)
{
    const Buffer& buffer = expected.buffer();
    const auto [known, isNew] = m_whenEqual.try_emplace(buffer.number);
    CheckSummary& counts = known->second;
    if (isNew && m_sampling.stride == 1)
        counts = {buffer.elementCount(), expected.notFiniteCount()};
    else if (isNew)
        forEachComputed(buffer, [&](std::int64_t element) {
            ++counts.elements;
            counts.notFinite += std::isfinite(expected.valueAt(element)) ? 0 : 1;
        });
    outcome.comparison.elements += counts.elements;
    outcome.comparison.notFinite += counts.notFinite;
    if (expected.hasSameBytesAs(actual))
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
                addWrongElement(mismatch,
                                {element, static_cast<double>(want), static_cast<double>(got)});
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
    if (m_reference.program().launches)
        return judgeWithoutBounds(expected, element, actual, tolerance);
    // Rounding may flip a near-tie in a legal kernel. A forced kernel is not excused in that way.
    const bool isExcused = tolerance.hasCloseCalls && !m_check.isForced;
    if (!isFloating(type) || !expected.buffer().isWritten)
        return isExcused ? std::optional(kUnknown) : std::nullopt;

    const Difference difference(expected.valueAt(element), actual, type, tolerance.typicalSize,
                                tolerance.bounds ? tolerance.bounds->valueAt(element) : kUnknown);
    if (difference.isPastBound(m_check.isOtherProgram) && !isExcused)
        return std::nullopt;
    if (difference.isSlight())
        return difference.share();

    if (!tolerance.ownErrorShare) {
        const Attempt<double> own = ownErrorShareOf(expected, tolerance.typicalSize);
        if (!own)
            return faultOf(own);
        tolerance.ownErrorShare = *own;
    }
    return difference.toleranceBeside(*tolerance.ownErrorShare, m_check.isForced);
}

std::optional<double> Verifier::judgeWithoutBounds(const Elements& expected, std::int64_t element,
                                                   long double actual, const Tolerance& tolerance)
{
    constexpr double kUnknown = std::numeric_limits<double>::infinity();
    const ScalarType type = expected.typeAt(element);
    if (!isFloating(type) || !expected.buffer().isWritten)
        return std::nullopt;
    const Difference difference(expected.valueAt(element), actual, type, tolerance.typicalSize,
                                kUnknown);
    const bool isExact =
        tolerance.isWhole && type != ScalarType::F16 && actual == std::rint(actual);
    if (isExact || difference.share() > kWidestTolerance)
        return std::nullopt;
    return difference.isSlight() ? difference.share() : kUnknown;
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

    TypicalSize size;
    forEachComputed(buffer, [&](std::int64_t element) {
        const auto value = static_cast<double>(expected.valueAt(element));
        size.add(value);
        tolerance.isWhole &= value == std::rint(value) && std::abs(value) <= kLargestExactWhole;
    });
    tolerance.typicalSize = size.value();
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
