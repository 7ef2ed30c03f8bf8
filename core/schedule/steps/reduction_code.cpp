#include "core/schedule/steps/reduction_code.h"

#include "core/ir/language_tables.h"
#include "core/ir/rewriting.h"
#include "core/parse/literals.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline schedule::inline steps {
namespace {

Expr arithmetic(Operator op, ScalarType type, std::vector<Expr> operands)
{
    for (Expr& operand : operands)
        operand = implicitCast(std::move(operand), type);
    return {.kind = Expr::Kind::Operation, .type = type, .op = op, .operands = std::move(operands)};
}

/// The `e` with which a sum is `x += e`, or a product is `x *= e`.
Expr operandOf(const Reduction& reduction, ScalarType target)
{
    ScalarType type = promotedType(target);
    for (const Reduction::Term& term : reduction.terms)
        type = commonType(type, term.value->type);
    std::optional<Expr> all;
    for (const Reduction::Term& term : reduction.terms) {
        Expr value = *term.value;
        if (term.isFused)
            value =
                arithmetic(Operator::Multiply, value.type, {value.operands[0], value.operands[1]});
        const Operator op = reduction.kind == ReductionKind::Product ? Operator::Multiply
                            : term.isSubtracted                      ? Operator::Subtract
                                                                     : Operator::Add;
        all = all                 ? arithmetic(op, type, {std::move(*all), std::move(value)})
              : term.isSubtracted ? arithmetic(Operator::Negate, type, {std::move(value)})
                                  : std::move(value);
    }
    return commonType(target, unconverted(*all).type) == all->type ? unconverted(*all) : *all;
}

/// Replaces the `if` that holds only this statement by the statement.
void dropTestOf(const Statement& statement, Block& block)
{
    for (Node& node : block) {
        const If* branch = node.as<If>();
        if (branch && branch->then.size() == 1 && branch->then[0].as<Statement>() == &statement) {
            node = Node{Statement(statement)};
            return;
        }
        for (Block* inner : blocksIn(node))
            dropTestOf(statement, *inner);
    }
}

} // namespace

Expr identityOf(ReductionKind kind, ScalarType type)
{
    if (kind == ReductionKind::Sum || kind == ReductionKind::Product)
        return indexExpr(kind == ReductionKind::Sum ? 0 : 1);
    const bool isLowest = kind == ReductionKind::Maximum;
    const ScalarType literal = promotedType(type);
    if (isFloating(type))
        return {.kind = Expr::Kind::Real, .type = literal, .real = isLowest ? -HUGE_VAL : HUGE_VAL};
    const auto largest = static_cast<std::int64_t>(
        UINT64_MAX >> (64 - 8 * sizeBytes(type) + (isUnsigned(type) ? 0 : 1)));
    const std::int64_t lowest = isUnsigned(type) ? 0 : -largest - 1;
    return integerLiteral({.integer = isLowest ? lowest : largest}, literal);
}

Statement combining(Nest& nest, const Reduction& reduction, const Expr& target, Expr term)
{
    if (reduction.kind == ReductionKind::Sum || reduction.kind == ReductionKind::Product)
        return {.target = target,
                .op = reduction.kind == ReductionKind::Sum ? Operator::Add : Operator::Multiply,
                .value = std::move(term)};
    Expr call{.kind = Expr::Kind::Call,
              .type = commonType(target.type, term.type),
              .function = reduction.kind == ReductionKind::Minimum ? "min" : "max"};
    // `fmax` and its kin pass over a NaN on either side.
    if (reduction.call && reduction.call->function.starts_with('f') && isFloating(target.type)) {
        call.type = reduction.call->type;
        call.function = reduction.call->function;
    }
    Expr accumulator = target;
    accumulator.reference = nest.referenceCount++;
    call.operands = {implicitCast(std::move(term), call.type),
                     implicitCast(std::move(accumulator), call.type)};
    return {.target = target, .value = std::move(call)};
}

void makeAtomic(Nest& nest, Statement& statement)
{
    const Reduction reduction = *reductionOf(nest, statement);
    const bool ownsTest = !reductionOf(statement);
    statement.isAtomic = true;
    const bool compares = reduction.kind >= ReductionKind::Minimum;
    if (statement.op != Operator::None || (compares && !ownsTest))
        return;
    Statement plain = combining(nest, reduction, statement.target,
                                compares ? *reduction.terms.front().value
                                         : operandOf(reduction, statement.target.type));
    statement.op = plain.op;
    statement.value = std::move(plain.value);
    if (ownsTest)
        dropTestOf(statement, nest.body);
}

} // namespace tilescope::inline schedule::inline steps
