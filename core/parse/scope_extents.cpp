// The part of Scope that sizes arrays by their accesses.

#include "core/ir/printer.h"
#include "core/parse/scope.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

/// Data may pick any element. Inputs are small, so a byte's range holds them.
constexpr Range kRangeOfData{0, 255};

} // namespace

Range Scope::rangeOfValue(const Expr& expr) const
{
    if (expr.kind == Expr::Kind::Index)
        return m_context.rangeHere(expr.index);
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

void Scope::growToHold(const Expr& reference)
{
    const auto needed = m_needed.find(reference.array);
    if (needed == m_needed.end())
        return;
    for (std::size_t at = 0; at < reference.operands.size(); ++at)
        needed->second[at] =
            std::max(needed->second[at], rangeOfValue(reference.operands[at]).high + 1);
}

std::vector<ArrayId> Scope::finishArrays()
{
    std::set<ArrayId> guessed = m_undeclared;
    for (const auto& [id, needed] : m_needed) {
        Array& array = m_program.nest.arrays[id];
        for (std::size_t at = 0; at < needed.size(); ++at)
            if (array.extents[at] == kUnknownExtent)
                array.extents[at] = needed[at];
        if (array.elementCount() > kMostElements)
            failAt(array.span, msg("%1 is too large.", code(array.name)),
                   msg("Use smaller sizes."));
        guessed.insert(id);
    }
    for (const ArrayId id : guessed) {
        const Array& array = m_program.nest.arrays[id];
        const std::string declaration = declarationText(array, array.name);
        m_program.notes.push_back({Diagnostic::Kind::Note, array.span,
                                   m_undeclared.contains(id)
                                       ? msg("%1 is not declared, so it is taken to be %2.",
                                             code(array.name), code(declaration))
                                       : msg("%1 has no size, so it is taken to be %2.",
                                             code(array.name), code(declaration))});
    }
    return {m_undeclared.begin(), m_undeclared.end()};
}

} // namespace tilescope::inline parse
