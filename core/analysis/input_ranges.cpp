#include "core/analysis/input_ranges.h"

#include "core/analysis/preconditions.h"
#include "core/ir/interpreter.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tilescope::inline analysis {
namespace {

/// An index array gets this many values even if it indexes a short dimension, as in `H[D[i] % 2]`.
constexpr long double kFewestIndexValues = 8;
/// The product of two such integers fits an `int`.
constexpr std::int64_t kLargestVariedInteger = 32767;

ValueInterval intervalOfRange(const InputRange& range)
{
    return {static_cast<long double>(range.low), static_cast<long double>(range.high)};
}

/// The whole numbers that both the type and a double hold exactly.
ValueInterval wholeNumbersOf(ScalarType type)
{
    const long double most = type == ScalarType::F16   ? 0x1p11L
                             : type == ScalarType::F32 ? 0x1p24L
                                                       : 0x1p52L;
    const ValueInterval all = intervalOfType(type);
    return {std::max(all.low, -most), std::min(all.high, most)};
}

/// The ranges that the nest's inputs have now.
std::map<ArrayField, InputRange> rangesOfInputs(const Nest& nest)
{
    const std::vector<bool> isInput = inputArrays(nest);
    std::map<ArrayField, InputRange> ranges;
    for (ArrayId id = 0; id < std::ssize(nest.arrays); ++id) {
        const Array& array = nest.arrays[id];
        const std::int64_t fields = std::max<std::int64_t>(std::ssize(array.fields), 1);
        for (std::int64_t field = 0; isInput[id] && !array.isSetUp && field < fields; ++field)
            ranges[{id, field}] =
                array.inputRanges.empty() ? InputRange() : array.inputRanges[field];
    }
    return ranges;
}

/// The set-up code has run on the usual values of the arrays that it uses, so they must keep those.
std::set<ArrayId> arraysUsedBySetup(const Nest& nest)
{
    std::set<ArrayId> used;
    if (const Nest* setup = nest.setup.nest()) {
        forEachExpr(setup->body, [&](const Expr& expr) {
            if (expr.kind == Expr::Kind::Reference)
                used.insert(expr.array);
        });
    }
    return used;
}

/// What some inputs do to a nest's preconditions.
struct PreconditionReport {
    std::vector<const Precondition*> unproved;
    long double reach = 0; ///< How many values the subscripts can take, summed over them.
};

PreconditionReport reportOn(const std::vector<Precondition>& preconditions, const Nest& nest,
                            const FieldIntervals& inputs)
{
    if (preconditions.empty())
        return {};
    std::vector<const Expr*> operands(preconditions.size());
    std::ranges::transform(preconditions, operands.begin(), &Precondition::operand);
    const std::map<const Expr*, ValueInterval> intervals = intervalsOf(operands, nest, inputs);
    PreconditionReport report;
    for (const Precondition& precondition : preconditions) {
        const ValueInterval& values = intervals.at(precondition.operand);
        if (!precondition.holdsFor(values))
            report.unproved.push_back(&precondition);
        else if (precondition.kind == Precondition::Kind::Subscript && !values.isEmpty())
            report.reach += values.high - values.low + 1;
    }
    return report;
}

/// Starts each index array at a single safe value, and widens all their ranges while they stay
/// safe.
class IndexRangeSearch {
public:
    explicit IndexRangeSearch(const Nest& nest) : m_nest(nest), m_needed(preconditionsOf(nest))
    {
        for (const Precondition& precondition : m_needed)
            if (precondition.kind == Precondition::Kind::Subscript)
                for (const ArrayField& source : precondition.sources)
                    m_wanted[source] = std::max(
                        {m_wanted[source], precondition.allowed.high + 1, kFewestIndexValues});
        const std::set<ArrayId> fixed = arraysUsedBySetup(nest);
        std::erase_if(m_wanted,
                      [&](const auto& entry) { return fixed.contains(entry.first.array); });
    }

    /// Returns the ranges of the index arrays only.
    FieldIntervals run()
    {
        while (!m_wanted.empty() && !(startSafely() && widenAll() && keepsEveryStatement())) {
        }
        FieldIntervals found;
        for (const auto& [field, count] : m_wanted) {
            trim(field);
            found[field] = m_inputs.at(field);
        }
        return found;
    }

private:
    using End = long double ValueInterval::*;

    [[nodiscard]] PreconditionReport report() const { return reportOn(m_needed, m_nest, m_inputs); }

    /// False if it had to give up some arrays, and must start again without them.
    bool startSafely()
    {
        for (const auto& [field, range] : rangesOfInputs(m_nest))
            m_inputs[field] =
                m_wanted.contains(field) ? ValueInterval{1, 1} : intervalOfRange(range);
        for (const auto& [field, count] : m_wanted)
            chooseFirstValue(field);
        const std::size_t before = m_wanted.size();
        std::set<const Expr*> unprovable;
        for (const Precondition* unproved : report().unproved) {
            unprovable.insert(unproved->operand);
            // If all that it depends on gets the usual values, it behaves as without this search.
            if (unproved->stopsTheRun())
                for (const ArrayField& field : unproved->influences)
                    m_wanted.erase(field);
        }
        if (m_wanted.size() < before)
            return false;
        std::erase_if(m_needed, [&](const Precondition& precondition) {
            return unprovable.contains(precondition.operand) && !precondition.stopsTheRun();
        });
        std::erase_if(m_needed, [&](const Precondition& precondition) {
            return std::ranges::none_of(precondition.influences, [&](const ArrayField& field) {
                return m_wanted.contains(field);
            });
        });
        return true;
    }

    /// Tries 0, 1, -1, 2, -2, 4 and so on, as `X[D[i] - 100]` needs.
    void chooseFirstValue(const ArrayField& field)
    {
        const auto unprovedCount = [&] {
            return std::ranges::count_if(report().unproved, [&](const Precondition* unproved) {
                return unproved->stopsTheRun() && unproved->sources.contains(field);
            });
        };
        const ValueInterval limits = wholeNumbersOf(typeOfField(m_nest, field));
        ValueInterval best = m_inputs.at(field);
        auto fewest = unprovedCount();
        for (std::int64_t next = 0; fewest > 0 && next <= limits.high;
             next = next > 0 ? -next : std::max<std::int64_t>(-2 * next, 1)) {
            const auto value = static_cast<long double>(next);
            m_inputs[field] = {value, value};
            if (const auto count = unprovedCount(); count < fewest && value >= limits.low) {
                fewest = count;
                best = {value, value};
            }
        }
        m_inputs[field] = best;
    }

    /// False if some array is safe with only one value, and has been dropped from the search.
    bool widenAll()
    {
        // Negative values come last, so that they do not narrow the positive part of a range.
        widen(&ValueInterval::low, [](const ValueInterval&) { return 0.0L; });
        widen(&ValueInterval::high, [](const ValueInterval& limits) { return limits.high; });
        widen(&ValueInterval::low, [](const ValueInterval& limits) { return limits.low; });
        return std::erase_if(m_wanted, [&](const auto& wanted) {
                   return m_inputs.at(wanted.first).low == m_inputs.at(wanted.first).high;
               }) == 0;
    }

    /// A range may be safe only because it keeps some statement from ever running. Then the arrays
    /// that lack some of the usual values are dropped from the search, and the result is false.
    bool keepsEveryStatement()
    {
        std::vector<const Expr*> values;
        forEach<Statement>(m_nest.body,
                           [&](const Statement& statement) { values.push_back(&statement.value); });
        const ValueInterval usual = intervalOfRange({});
        FieldIntervals usualInputs = m_inputs;
        for (const auto& [field, count] : m_wanted)
            usualInputs[field] = usual;
        const auto before = intervalsOf(values, m_nest, usualInputs);
        const auto now = intervalsOf(values, m_nest, m_inputs);
        if (std::ranges::none_of(values, [&](const Expr* value) {
                return now.at(value).isEmpty() && !before.at(value).isEmpty();
            }))
            return true;
        return std::erase_if(m_wanted, [&](const auto& wanted) {
                   return !m_inputs.at(wanted.first).contains(usual);
               }) == 0;
    }

    /// Widens the arrays round-robin, so that those in one subscript share its range fairly. A
    /// stride doubles while it is safe, and then halves.
    void widen(End end, long double (*limitOf)(const ValueInterval&))
    {
        const long double sign = end == &ValueInterval::low ? -1 : 1;
        std::map<ArrayField, std::pair<long double, bool>> strides; // And whether it still doubles.
        for (const auto& [field, count] : m_wanted)
            strides[field] = {1, true};
        while (!strides.empty()) {
            for (auto& [field, state] : strides) {
                auto& [stride, doubles] = state;
                long double& value = m_inputs.at(field).*end;
                const long double limit = limitOf(wholeNumbersOf(typeOfField(m_nest, field)));
                value += sign * stride;
                if (sign * value > sign * limit || !report().unproved.empty()) {
                    value -= sign * stride;
                    doubles = false;
                }
                stride = doubles ? 2 * stride : stride / 2;
            }
            std::erase_if(strides, [](const auto& entry) { return entry.second.first < 1; });
        }
    }

    /// Removes the values that reach no additional element, as in `H[D[i] % 256]`.
    void trim(const ArrayField& field)
    {
        ValueInterval& values = m_inputs.at(field);
        const long double reach = report().reach;
        const auto moveTowards = [&](End end, long double goal) {
            long double enough = values.*end;
            long double next = goal;
            while (enough != goal) {
                values.*end = next;
                if (report().reach >= reach)
                    enough = next;
                else
                    goal = next + (enough > next ? 1 : -1);
                next = goal + std::trunc((enough - goal) / 2);
            }
            values.*end = enough;
        };
        if (values.low < 0 && values.high > 0)
            moveTowards(&ValueInterval::low, 0);
        moveTowards(&ValueInterval::high,
                    std::min(values.high, values.low + m_wanted.at(field) - 1));
    }

    const Nest& m_nest;
    std::vector<Precondition> m_needed;
    /// The index arrays, each with the length of the longest dimension that it picks from.
    std::map<ArrayField, long double> m_wanted;
    FieldIntervals m_inputs;
};

/// Fractions stay within the usual range, so that nothing overflows which did not before.
InputRange variedRangeOf(ScalarType type)
{
    if (isFloating(type))
        return {.fractionBits = type == ScalarType::F16 ? 8 : 20};
    return {1, static_cast<std::int64_t>(
                   std::min<long double>(intervalOfType(type).high, kLargestVariedInteger))};
}

} // namespace

Nest withInputRanges(Nest nest)
{
    const auto setRange = [&](const ArrayField& field, const ValueInterval& values) {
        Array& array = nest.arrays[field.array];
        array.inputRanges.resize(std::max<std::size_t>(array.fields.size(), 1));
        array.inputRanges[field.field] = {static_cast<std::int64_t>(values.low),
                                          static_cast<std::int64_t>(values.high)};
    };
    const std::set<ArrayId> fixed = arraysUsedBySetup(nest);
    for (const auto& [field, range] : rangesOfInputs(nest))
        if (typeOfField(nest, field) == ScalarType::Bool && !fixed.contains(field.array))
            setRange(field, intervalOfType(ScalarType::Bool));
    for (const auto& [field, values] : IndexRangeSearch(nest).run())
        setRange(field, values);
    return nest;
}

std::vector<InputRanges> variedInputRanges(const Nest& nest, const Inputs& stated)
{
    const std::map<ArrayField, InputRange> usual = rangesOfInputs(nest);
    std::map<ArrayField, InputRange> ranges = usual;
    for (auto& [field, range] : ranges)
        if (range == InputRange())
            range = variedRangeOf(typeOfField(nest, field));
    std::vector<Precondition> needed = preconditionsOf(nest);
    std::erase_if(needed, [](const auto& each) { return each.kind == Precondition::Kind::Finite; });

    // What an unproved precondition depends on falls back to its usual range, and if the run could
    // stop even so, to its stated values.
    std::set<ArrayId> kept = arraysUsedBySetup(nest);
    const bool isRamp = stated.kind == Inputs::Kind::Ramp;
    for (bool hasChanged = true; hasChanged;) {
        FieldIntervals inputs;
        for (const auto& [field, range] : ranges)
            inputs[field] = intervalOfRange(!kept.contains(field.array) ? range
                                            : isRamp                    ? InputRange()
                                                                        : usual.at(field));
        const std::vector<const Precondition*> unproved = reportOn(needed, nest, inputs).unproved;
        hasChanged = false;
        for (const Precondition* each : unproved)
            for (const ArrayField& field : each->influences)
                if (each->stopsTheRun() || !isFloating(typeOfField(nest, field)))
                    hasChanged |=
                        std::exchange(ranges.at(field), usual.at(field)) != usual.at(field);
        if (hasChanged)
            continue;
        for (const Precondition* each : unproved)
            for (const ArrayField& field : each->influences)
                hasChanged |= each->stopsTheRun() && kept.insert(field.array).second;
    }

    std::vector<InputRanges> varied(nest.arrays.size());
    for (const auto& [field, range] : ranges)
        if (!kept.contains(field.array))
            varied[field.array].push_back(range);
    return varied;
}

} // namespace tilescope::inline analysis
