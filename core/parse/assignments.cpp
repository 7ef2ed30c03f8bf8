// The part of NestBuilder that evaluates assignments, also where they stand inside expressions.

#include "core/ir/language_tables.h"
#include "core/parse/folding.h"
#include "core/parse/nest_builder.h"

#include <algorithm>

namespace tilescope::inline parse {

Operand NestBuilder::sequenced(const std::function<Operand()>& evaluation)
{
    const ScopedValue own(m_steps, {});
    Operand result = evaluation();
    if (m_steps.empty())
        return result;
    result = result.isPlace ? m_variables.pinned(std::move(result))
                            : m_variables.saved(std::move(result));
    for (const Action& step : m_steps) {
        // In `B[k++] = x` the step is a statement of its own.
        const ScopedValue name(m_emitter.name,
                               m_emitter.name == "" ? m_emitter.name : std::nullopt);
        const ScopedValue label(m_emitter.label, "");
        step();
    }
    return result;
}

void NestBuilder::discard(const Expression& expression)
{
    const ScopedValue asValue(m_emitter.isCoordinate, m_isInHeader);
    std::ignore = sequenced([&] {
        std::ignore = evaluate(expression, true);
        return Operand();
    });
}

Operand NestBuilder::target(const Expression& expression)
{
    Operand place = evaluate(expression);
    if (!place.isPlace)
        failAt(expression.span, msg("Only a scalar or an array's element can be assigned."),
               msg("Parameters and constants never change; use a new scalar."));
    if (place.type.is(CType::Kind::Array))
        std::ignore = numberIn(place);
    return place;
}

std::string NestBuilder::ownerNameOf(const Operand& place)
{
    // The only pointer in a struct has the struct's name.
    const Variable* variable = &m_variables[place.address.target()];
    const auto isPointer = [&](VariableId part) { return holdsPointer(m_variables[part].type); };
    while (variable->parent != kNoVariable &&
           std::ranges::count_if(m_variables[variable->parent].parts, isPointer) == 1)
        variable = &m_variables[variable->parent];
    return variable->name;
}

void NestBuilder::assign(const Operand& place, Operator op, Operand value)
{
    if (place.type.is(CType::Kind::Number)) {
        m_variables.update(place, op, numberIn(std::move(value)), m_isInHeader);
    } else if (op == Operator::None) {
        // The members of the value may read those of the place.
        const bool isCopy = value.isPlace;
        value = converted(std::move(value), place.type);
        m_variables.store(place, isCopy || !place.type.is(CType::Kind::Struct)
                                     ? std::move(value)
                                     : m_variables.saved(std::move(value)));
    } else {
        const Operand pinned = m_variables.pinned(place);
        if (!place.type.is(CType::Kind::Pointer))
            std::ignore = numberIn(place);
        m_variables.store(
            pinned, converted(pointerOperation(op, m_variables.load(pinned),
                                               m_variables.load(std::move(value)), place.span),
                              place.type));
    }
}

/// Adds `a = b = value` as one statement, if all its targets are numbers that are not tracked. A
/// marked statement stays one in any case.
bool NestBuilder::addChain(const Expression& expression, bool isMarked)
{
    const Expression* last = &expression;
    std::vector<const Expression*> targets{expression.operands.data()};
    while (last->op == Operator::None && last->operands[1].kind == Expression::Kind::Assign &&
           !last->operands[1].isPostfix) {
        last = &last->operands[1];
        targets.push_back(last->operands.data());
    }
    if (!isMarked && (targets.size() == 1 || !m_uses.isPlain))
        return false;
    const Checkpoint before = checkpoint();
    const std::size_t steps = m_steps.size();
    std::vector<Expr> references;
    const Block effects = m_emitter.collect([&] {
        for (const Expression* written : targets) {
            const Operand place = target(*written);
            const auto tracked = m_variables.trackedAt(place);
            if (tracked && isMarked)
                m_variables.makeUnknown(*tracked);
            if (place.type.is(CType::Kind::Number) && place.address.choices.size() == 1 &&
                !place.address.isNull() && (!tracked || isMarked))
                references.insert(references.begin(), m_variables.reference(place));
        }
    });
    if (!effects.empty() || references.size() < targets.size()) {
        restore(before);
        m_steps.resize(steps);
        return false;
    }
    Statement statement{.target = references.front(),
                        .op = last->op,
                        .value =
                            wrapped(numberIn(evaluate(last->operands[1])), m_emitter.context()),
                        .chainedTargets = {references.begin() + 1, references.end()}};
    requireOperandType(statement.op, commonType(statement.target.type, statement.value.type),
                       last->span);
    m_emitter.add(std::move(statement));
    return true;
}

Operand NestBuilder::assignment(const Expression& expression, bool isDiscarded)
{
    if (isDiscarded && addChain(expression))
        return {};
    const Operator op = expression.op;
    const Expression& right = expression.operands[1];
    Operand place = target(expression.operands[0]);
    const bool ownsMemory = holdsPointer(place.type) && !m_keepsOwner;
    const ScopedValue owner(m_owner, ownsMemory ? ownerNameOf(place) : m_owner);
    const ScopedValue keeps(m_keepsOwner, m_keepsOwner || ownsMemory);
    const ScopedValue asCoordinate(m_emitter.isCoordinate,
                                   m_isInHeader || place.type.is(CType::Kind::Pointer));
    Operand value =
        right.kind == Expression::Kind::List ? valueFor(right, place.type) : evaluate(right);
    if (place.type.is(CType::Kind::Number))
        requireOperandType(op, commonType(place.type.scalar, value.type.scalar), expression.span);
    if (isDiscarded) {
        assign(place, op, std::move(value));
        return {};
    }
    const bool isVariable = place.address.steps.empty() && place.address.choices.size() == 1 &&
                            m_variables[place.address.target()].type == place.type &&
                            !m_variables[place.address.target()].storage.space;
    if (isVariable && expression.isPostfix) {
        m_steps.emplace_back([this, place, op, value] { assign(place, op, value); });
        return m_variables.load(place);
    }
    if (isVariable) {
        assign(place, op, std::move(value));
        return m_variables.load(place);
    }
    // An element in memory is read and written only once.
    place = m_variables.pinned(std::move(place));
    const Operand first =
        op == Operator::None ? converted(value, place.type) : m_variables.load(place);
    const Operand result = m_variables.temporary("value", first);
    const Operand old =
        expression.isPostfix ? m_variables.saved(m_variables.load(result)) : Operand();
    if (op != Operator::None)
        assign(result, op, std::move(value));
    assign(place, Operator::None, result);
    return expression.isPostfix ? old : m_variables.load(result);
}

} // namespace tilescope::inline parse
