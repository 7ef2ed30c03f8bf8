#include "core/analysis/variants.h"

#include "core/analysis/input_ranges.h"
#include "core/ir/math_functions.h"
#include "core/ir/printer.h"
#include "core/ir/rewriting.h"

#include <limits>
#include <set>

namespace tilescope::inline analysis {
namespace {

/// Calls `visit` on the type of everything in the nest. `Tree` is Nest or const Nest.
template <typename Tree, typename Visit>
void forEachType(Tree& nest, const Visit& visit)
{
    for (auto& array : nest.arrays) {
        if (array.fields.empty())
            visit(array.type);
        for (auto& field : array.fields)
            visit(field.type);
    }
    forEachExpr(nest.body, [&](auto& expr) { visit(expr.type); });
}

Nest inPrecision(Nest nest, ScalarType precision)
{
    forEachExpr(nest.body, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Real && expr.type == ScalarType::F32)
            expr.real = static_cast<float>(expr.real);
        if (mathFunctions().contains(expr.function))
            expr.function = mathFunctionFor(expr.function, precision);
    });
    forEachType(nest, [&](ScalarType& type) { type = isFloating(type) ? precision : type; });
    for (Array& array : nest.arrays)
        array.baseAddress.reset();
    return nest;
}

bool storesNarrowFloats(const Array& array)
{
    const auto isNarrow = [](ScalarType type) {
        return isFloating(type) && type != ScalarType::F64;
    };
    return !array.isLocal &&
           (array.fields.empty() ? isNarrow(array.type)
                                 : std::ranges::any_of(array.fields, isNarrow, &Field::type));
}

} // namespace

Nest withoutMarks(Nest nest)
{
    forEach<Loop>(nest.body, [](Loop& loop) {
        loop.mode = Loop::Mode::Serial;
        loop.unroll = 1;
        loop.isTensor = false;
        loop.isForced = false;
    });
    for (Array& array : nest.arrays) {
        array.threadDimensions = 0;
        if (array.isLocal && !array.isScalar())
            array.space = Space::Memory;
    }
    return nest;
}

bool hasSchedule(const Nest& original, const Nest& scheduled)
{
    return scheduled.hasForcedStep ||
           printNest(scheduled).text != printNest(withoutMarks(original)).text;
}

bool hasForcedPart(const Nest& scheduled)
{
    return scheduled.hasForcedStep ||
           anyNode<Loop>(scheduled.body, [](const Loop& loop) { return loop.isForced; });
}

std::optional<Twin> twinOf(const Nest& nest)
{
    std::set<ScalarType> types;
    forEachType(nest, [&](ScalarType type) { types.insert(type); });
    if (std::ranges::any_of(nest.arrays, storesNarrowFloats) ||
        (types.contains(ScalarType::F32) && !types.contains(ScalarType::F64)))
        return Twin{inPrecision(nest, ScalarType::F64)};
    if (!types.contains(ScalarType::F64))
        return std::nullopt;
    // No type wider than double is fast, so use float: rounding errors scale with the precision.
    return Twin{inPrecision(nest, ScalarType::F32),
                std::numeric_limits<double>::epsilon() / std::numeric_limits<float>::epsilon()};
}

bool callsMathLibrary(const Nest& nest)
{
    bool calls = false;
    forEachExpr(nest.body, [&](const Expr& expr) {
        const std::string& name = expr.function;
        const bool isExact = name.starts_with("fm") || name.starts_with("fabs");
        calls |= mathFunctions().contains(name) && !isExact;
    });
    return calls;
}

std::vector<InputRanges> variedInputRanges(const Nest& reference, const Nest& program,
                                           const Inputs& stated)
{
    std::vector<InputRanges> ranges = variedInputRanges(reference, stated);
    const std::vector<InputRanges> others = variedInputRanges(program, stated);
    for (std::size_t array = 0; array < ranges.size(); ++array)
        if (array >= others.size() || ranges[array] != others[array])
            ranges[array].clear();
    return ranges;
}

} // namespace tilescope::inline analysis
