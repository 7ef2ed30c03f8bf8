#include "core/model/cpu/piece.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline model::inline cpu {
namespace {

using TermKind = Index::Term::Kind;

Piece quotientPiece(const Piece& operand, std::int64_t divisor)
{
    const std::int64_t value = floorDiv(operand.value, divisor);
    if (operand.slope % divisor == 0)
        return {value, operand.slope / divisor, operand.length};
    const std::int64_t remainder = operand.value - value * divisor;
    const std::int64_t room = operand.slope > 0 ? divisor - 1 - remainder : remainder;
    return {value, 0, std::min(operand.length, room / std::abs(operand.slope) + 1)};
}

Piece bentPiece(const Index::Term& term, std::span<const std::int64_t> variables, LoopId along)
{
    Piece piece = pieceOf(term.operands.front(), variables, along);
    if (term.kind == TermKind::FloorDiv)
        return quotientPiece(piece, term.divisor);
    if (term.kind == TermKind::FloorMod) {
        const Piece quotient = quotientPiece(piece, term.divisor);
        return {piece.value - quotient.value * term.divisor,
                piece.slope - quotient.slope * term.divisor, quotient.length};
    }
    for (const Index& operand : std::span(term.operands).subspan(1)) {
        const Piece other = pieceOf(operand, variables, along);
        const Piece gap{other.value - piece.value, other.slope - piece.slope,
                        std::min(other.length, piece.length)};
        if ((gap.value < 0) == (term.kind == TermKind::Min))
            piece = other;
        piece.length = gap.lengthOfSign();
    }
    return piece;
}

} // namespace

std::int64_t Piece::lengthOfSign() const
{
    if (slope == 0 || (value != 0 && (value > 0) == (slope > 0)))
        return length;
    return value == 0 ? 1 : std::min(length, ceilDiv(std::abs(value), std::abs(slope)));
}

Piece pieceOf(const Index& index, std::span<const std::int64_t> variables, LoopId along)
{
    Piece sum{index.constant()};
    for (const Index::Term& term : index.terms()) {
        const Piece piece = term.kind == TermKind::Variable
                                ? Piece{variables[term.loop], term.loop == along ? 1 : 0}
                                : bentPiece(term, variables, along);
        sum.value += term.coefficient * piece.value;
        sum.slope += term.coefficient * piece.slope;
        sum.length = std::min(sum.length, piece.length);
    }
    return sum;
}

} // namespace tilescope::inline model::inline cpu
