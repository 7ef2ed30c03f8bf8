// The part of Variables that turns an address into subscripts, and sizes arrays by their accesses.

#include "core/ir/language_tables.h"
#include "core/ir/printer.h"
#include "core/parse/folding.h"
#include "core/parse/variables.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

/// Data may pick any element. Inputs are small, so a byte's range holds them.
constexpr Range kRangeOfData{0, 255};

/// The quotient and the remainder. `i*N + j` gives `i` and `j` wherever j stays below N.
std::pair<Index, Index> rowAndColumn(const Index& offset, std::int64_t width,
                                     const LoopContext& loops)
{
    Index rows;
    for (Index::Term term : offset.terms()) {
        if (term.coefficient % width != 0)
            continue;
        term.coefficient /= width;
        rows = rows + Index::rebuilt(term, term.operands);
    }
    const Index rest = offset - rows * width;
    const Range range = loops.rangeHere(rest);
    const std::int64_t period = floorDiv(range.low, width);
    if (period == floorDiv(range.high, width))
        return {rows + period, rest - period * width};
    return {floorDiv(offset, width), floorMod(offset, width)};
}

/// Whether the steps are the array's own subscripts.
bool followsShape(const Address& address, const CType& type, bool isInferred)
{
    const CType* row = &type;
    for (const Address::Step& step : address.steps) {
        if (!row->is(CType::Kind::Array) || (!isInferred && step.element != *row->inner))
            return false;
        row = row->inner.get();
    }
    return !row->is(CType::Kind::Array) && isZero(address.offset);
}

} // namespace

std::vector<Expr> Variables::subscriptsAt(Address& address, Span span)
{
    const Variable& variable = m_all[address.target()];
    const std::vector<std::int64_t> extents = extentsOf(variable.type);
    const ExprContext context = m_emitter.coordinateContext();
    std::vector<Expr> subscripts;
    if (followsShape(address, variable.type, variable.isInferred)) {
        for (Address::Step& step : address.steps) {
            Expr& index = step.index;
            // A subscript below 0 is outside its array whether or not it wraps around to a huge
            // one.
            if (index.kind == Expr::Kind::Index && isUnsigned(promotedType(index.type)) &&
                m_emitter.loops().rangeHere(index.index).high <= valuesOf(index.type).high)
                index.type = ScalarType::I64;
            subscripts.push_back(wrapped(std::move(index), context));
        }
        return subscripts;
    }
    flatten(address, span);
    Expr rest = address.offset;
    if (extents.empty() && !isZero(rest))
        failAt(span, msg("This lies outside %1.", code(variable.name)),
               msg("Make it an array, or change the subscript."));
    if (extents.size() > 1)
        rest = saved(Operand::of(std::move(rest))).number;
    subscripts.resize(extents.size());
    for (std::size_t at = extents.size(); at-- > 1;) {
        if (extents[at] == CType::kUnknownExtent)
            failAt(span,
                   msg("A pointer cannot move between rows of %1, since their length is unknown.",
                       code(variable.name)),
                   msg("Declare it as %1.",
                       code(typeText(variable.type.element(), variable.name + "[N][N]"))));
        const Expr width{.type = ScalarType::I64, .index = extents[at]};
        subscripts[at] = rest;
        if (rest.kind == Expr::Kind::Index) {
            std::tie(rest.index, subscripts[at].index) =
                rowAndColumn(rest.index, extents[at], m_emitter.loops());
        } else {
            subscripts[at] = operationExpr(Operator::Remainder, {rest, width}, span, context);
            rest = operationExpr(Operator::Divide, {rest, width}, span, context);
        }
    }
    if (!extents.empty())
        subscripts[0] = std::move(rest);
    return subscripts;
}

Expr Variables::reference(const Operand& place)
{
    Address address = place.address;
    const Variable& variable = m_all[address.target()];
    Expr result{.kind = Expr::Kind::Reference,
                .array = variable.array,
                .reference = m_emitter.nest().referenceCount++,
                .span = place.span};
    if (variable.form == Variable::Form::Array)
        result.operands = subscriptsAt(address, place.span);
    if (const auto needed = m_needed.find(variable.array); needed != m_needed.end())
        for (std::size_t at = 0; at < result.operands.size(); ++at)
            needed->second[at] =
                std::max(needed->second[at], rangeOfValue(result.operands[at]).high + 1);
    const Array& array = m_emitter.nest().arrays[variable.array];
    result.type = array.type;
    if (variable.form == Variable::Form::Array && !array.fields.empty()) {
        result.operands.push_back(indexExpr(address.field));
        result.type = array.fields[address.field].type;
    }
    const ScalarType wanted = place.type.scalar;
    const bool differsInSign = !isFloating(wanted) && !isFloating(result.type) &&
                               result.type != ScalarType::Bool &&
                               sizeBytes(wanted) == sizeBytes(result.type);
    if (variable.form != Variable::Form::Array || (wanted != result.type && !differsInSign))
        failAt(place.span,
               msg("This takes the bytes of %1 for a %2, which is not supported.",
                   code(typeText(variable.type, variable.name)), code(typeText(place.type))),
               msg("Keep data of each type in an array of that type."));
    return result;
}

Range Variables::rangeOfValue(const Expr& expr) const
{
    if (expr.kind == Expr::Kind::Index)
        return m_emitter.loops().rangeHere(expr.index);
    if (expr.isImplicit ||
        (expr.kind == Expr::Kind::Cast && hasAffineSubscripts(expr) && sizeBytes(expr.type) >= 4))
        return rangeOfValue(expr.operands.front());
    if (expr.kind != Expr::Kind::Operation && expr.kind != Expr::Kind::Select)
        return kRangeOfData;
    const Range a = rangeOfValue(expr.operands[expr.kind == Expr::Kind::Select ? 1 : 0]);
    const Range b = expr.operands.size() == 1 ? a : rangeOfValue(expr.operands.back());
    switch (expr.op) {
    case Operator::Add:
        return {saturatedSum(a.low, b.low), saturatedSum(a.high, b.high)};
    case Operator::Subtract:
        return {saturatedSum(a.low, -b.high), saturatedSum(a.high, -b.low)};
    case Operator::Multiply:
        return {saturatedProduct(a.low, b.low), saturatedProduct(a.high, b.high)};
    case Operator::ShiftLeft:
        return {0, saturatedProduct(a.high, std::int64_t{1} << std::clamp<int>(b.high, 0, 61))};
    case Operator::Remainder:
        return {0, b.high - 1};
    case Operator::BitOr:
    case Operator::BitXor:
        return {0, saturatedSum(a.high, b.high)};
    default:
        return {std::min(a.low, b.low), std::max(a.high, b.high)};
    }
}

void Variables::finishArrays()
{
    for (const Variable& variable : m_all) {
        const auto needed = m_needed.find(variable.array);
        const bool isOpen = needed != m_needed.end();
        if (variable.form != Variable::Form::Array || (!isOpen && !variable.isInferred) ||
            (variable.storage.isTracked && !variable.dependsOnData))
            continue;
        Array& array = m_emitter.nest().arrays[variable.array];
        for (std::size_t at = 0; isOpen && at < needed->second.size(); ++at)
            if (array.extents[at] == CType::kUnknownExtent)
                array.extents[at] = needed->second[at];
        if (array.elementCount() > kMostElements)
            failAt(array.span, msg("%1 is too large.", code(array.name)),
                   msg("Use smaller sizes."));
        const std::string declaration = declarationText(array, array.name);
        m_emitter.note(array.span, variable.isInferred
                                       ? msg("%1 is not declared, so it is taken to be %2.",
                                             code(array.name), code(declaration))
                                       : msg("%1 has no size, so it is taken to be %2.",
                                             code(array.name), code(declaration)));
    }
}

} // namespace tilescope::inline parse
