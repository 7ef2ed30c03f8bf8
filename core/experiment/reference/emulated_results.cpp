#include "core/experiment/reference/emulated_results.h"

#include "core/analysis/variants.h"
#include "core/ir/rewriting.h"

#include <cmath>
#include <limits>

namespace tilescope::inline experiment::inline reference {
namespace {

constexpr double kUndecidedShare = std::numeric_limits<double>::infinity();
/// The rounding error that is assumed where no twin shows it, in units of the last place.
constexpr double kAssumedUnits = 256;

} // namespace

/// One program's own rounding errors, as its twin in another precision shows them.
class EmulatedResults::Rounding {
public:
    explicit Rounding(const EmulatedResults& own) : m_own(own), m_twin(twinOf(*own.m_nest)) {}

    /// A twin that fails shows nothing, so only a cancellation is a failure.
    Result<void> run(const Progress& progress)
    {
        if (!m_twin)
            return {};
        Result<EmulatedResults> other = of(m_twin->nest, m_own.m_inputs, progress);
        if (other)
            m_other.emplace(std::move(*other));
        return other || other.error().kind != Diagnostic::Kind::Cancelled ? Result<void>()
                                                                          : cancelled();
    }

    /// Whether the twin is more precise than the element, so that its value is nearly the true one.
    [[nodiscard]] bool isSharp(ScalarType type) const
    {
        return !m_twin || (m_other && m_twin->errorScale == 1 && type != ScalarType::F64);
    }

    [[nodiscard]] long double twinValueAt(ArrayId array, std::int64_t element) const
    {
        return (m_other ? *m_other : m_own).valueAt(array, element);
    }

    /// Not finite if either value is not.
    [[nodiscard]] long double errorAt(ArrayId array, std::int64_t element) const
    {
        if (!m_twin)
            return 0;
        const long double value = m_own.valueAt(array, element);
        const ScalarType type = m_own.typeAt(array, element);
        if (!m_other || (m_twin->errorScale == 1 && type == ScalarType::F64))
            return kAssumedUnits * epsilonOf(type) * std::abs(value);
        return std::abs(value - twinValueAt(array, element)) * m_twin->errorScale;
    }

private:
    const EmulatedResults& m_own;
    std::optional<Twin> m_twin;
    std::optional<EmulatedResults> m_other;
};

/// Decides whether rounding explains the differences in one array. Two programs that are equal in
/// exact arithmetic differ by at most the sum of their own rounding errors, so that is the bound.
class EmulatedResults::Judge {
public:
    Judge(const EmulatedResults& expected, ArrayId array, const Rounding& ofExpected,
          const Rounding& ofActual)
        : m_expected(expected), m_array(array), m_ofExpected(ofExpected), m_ofActual(ofActual)
    {
        const std::int64_t count = expected.m_nest->arrays[array].elementCount();
        TypicalSize size;
        for (std::int64_t element = 0; element < count; ++element)
            size.add(static_cast<double>(expected.valueAt(array, element)));
        m_typicalSize = size.value();
        for (std::int64_t element = 0; element < count; ++element) {
            const ScalarType type = expected.typeAt(array, element);
            const auto share = static_cast<double>(errorAt(element) / sizeAt(element));
            if (isFloating(type) && share != 0)
                m_errorShare =
                    std::max({m_errorShare, epsilonOf(type), std::isfinite(share) ? share : 0});
        }
    }

    /// As `Difference::toleranceBeside`.
    [[nodiscard]] std::optional<double> toleranceOf(std::int64_t element, long double actual) const
    {
        const ScalarType type = m_expected.typeAt(m_array, element);
        if (!isFloating(type)) {
            // Rounding has changed a comparison or a conversion if the twins agree.
            const bool agree = m_ofExpected.twinValueAt(m_array, element) ==
                               m_ofActual.twinValueAt(m_array, element);
            return agree && m_ofExpected.isSharp(type) && m_ofActual.isSharp(type)
                       ? std::optional(kUndecidedShare)
                       : std::nullopt;
        }
        const long double want = m_expected.valueAt(m_array, element);
        const Difference difference(want, actual, type, m_typicalSize, boundAt(element, type));
        if (difference.isPastBound(true))
            return std::nullopt;
        return difference.isSlight() ? difference.share()
                                     : difference.toleranceBeside(m_errorShare, false);
    }

private:
    [[nodiscard]] long double errorAt(std::int64_t element) const
    {
        return m_ofExpected.errorAt(m_array, element) + m_ofActual.errorAt(m_array, element);
    }

    [[nodiscard]] long double sizeAt(std::int64_t element) const
    {
        return std::abs(m_expected.valueAt(m_array, element)) + m_typicalSize;
    }

    [[nodiscard]] long double boundAt(std::int64_t element, ScalarType type) const
    {
        // A less precise twin tells only how large errors usually are.
        if (!m_ofExpected.isSharp(type) || !m_ofActual.isSharp(type))
            return kToleranceFactor * m_errorShare * sizeAt(element);
        const long double error = errorAt(element);
        const long double least = m_errorShare > 0 ? std::numeric_limits<double>::min() : 0;
        return std::isfinite(error) ? std::max(error, least) : least;
    }

    const EmulatedResults& m_expected;
    ArrayId m_array;
    const Rounding& m_ofExpected;
    const Rounding& m_ofActual;
    double m_typicalSize = 1;
    double m_errorShare = 0; ///< The largest error, relative to `sizeAt`.
};

EmulatedResults::EmulatedResults(const Nest& nest, const Inputs& inputs, ArrayValues values)
    : m_nest(&nest), m_inputs(inputs), m_values(std::move(values))
{
}

Result<EmulatedResults> EmulatedResults::of(const Nest& nest, const Inputs& inputs,
                                            const Progress& progress)
{
    Result<ArrayValues> values = emulate(nest, inputs, progress);
    if (!values)
        return failureOf(values);
    return values->setUp(progress.part(1, 1)).map([&] {
        return EmulatedResults(nest, inputs, std::move(*values));
    });
}

ScalarType EmulatedResults::typeAt(ArrayId array, std::int64_t element) const
{
    const Array& declared = m_nest->arrays[array];
    return declared.fields.empty() ? declared.type
                                   : declared.fields[element % std::ssize(declared.fields)].type;
}

long double EmulatedResults::valueAt(ArrayId array, std::int64_t element) const
{
    const Value value = m_values.exactValueAt(array, element);
    const ScalarType type = typeAt(array, element);
    if (isFloating(type))
        return value.real;
    return type == ScalarType::U64
               ? static_cast<long double>(static_cast<std::uint64_t>(value.integer))
               : static_cast<long double>(value.integer);
}

std::map<std::string, double> EmulatedResults::checksums() const
{
    std::map<std::string, double> checksums;
    for (ArrayId id = 0; id < std::ssize(m_nest->arrays); ++id) {
        const Array& array = m_nest->arrays[id];
        if (!array.isResult || array.isLocal)
            continue;
        double& sum = checksums[array.name] = 0;
        for (std::int64_t element = 0, count = array.elementCount(); element < count; ++element)
            sum += static_cast<double>(element + 1) * m_values.valueAt(id, element);
    }
    return checksums;
}

Result<std::vector<Mismatch>> EmulatedResults::compareWith(const EmulatedResults& expected,
                                                           CheckSummary& summary,
                                                           const Progress& progress) const
{
    const std::vector<Array>& theirs = expected.m_nest->arrays;
    std::set<ArrayId> written = arraysWrittenIn(m_nest->body);
    written.merge(arraysWrittenIn(expected.m_nest->body));
    std::optional<Rounding> ofExpected;
    std::optional<Rounding> ofActual;
    std::vector<Mismatch> mismatches;
    for (const ArrayId id : written) {
        if (id >= std::min(std::ssize(theirs), std::ssize(m_nest->arrays)) ||
            !theirs[id].isResult || theirs[id].isLocal || !m_nest->arrays[id].isResult)
            continue;
        Mismatch mismatch{.array = theirs[id].name};
        std::optional<Judge> judge;
        const std::int64_t count = theirs[id].elementCount();
        summary.elements += count;
        for (std::int64_t element = 0; element < count; ++element) {
            const long double want = expected.valueAt(id, element);
            const long double got = valueAt(id, element);
            summary.notFinite += std::isfinite(want) ? 0 : 1;
            if (want == got || !std::isfinite(want))
                continue;
            if (!ofActual && !(ofExpected.emplace(expected).run(progress.part(0, 0.5)) &&
                               ofActual.emplace(*this).run(progress.part(0.5, 1))))
                return cancelled();
            if (!judge)
                judge.emplace(expected, id, *ofExpected, *ofActual);
            if (const std::optional<double> share = judge->toleranceOf(element, got))
                summary.tolerance = std::max(summary.tolerance, *share);
            else
                addWrongElement(mismatch,
                                {element, static_cast<double>(want), static_cast<double>(got)});
        }
        if (mismatch.count > 0)
            mismatches.push_back(std::move(mismatch));
    }
    return mismatches;
}

} // namespace tilescope::inline experiment::inline reference
