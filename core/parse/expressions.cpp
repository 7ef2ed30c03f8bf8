// The part of NestBuilder that evaluates expressions.

#include "core/ir/language_tables.h"
#include "core/ir/rewriting.h"
#include "core/parse/folding.h"
#include "core/parse/literals.h"
#include "core/parse/nest_builder.h"
#include "core/parse/syntax_reader.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

/// Named integers that are built from each other can double in size with every line.
constexpr std::int64_t kMostTermsInIndex = 500;
/// Each level of an expression takes several of the builder's calls, and so does each inlined call.
constexpr int kDeepestEvaluation = 600;

void append(Block nodes, Block& block)
{
    std::ranges::move(nodes, std::back_inserter(block));
}

} // namespace

Operand NestBuilder::evaluateKind(const Expression& expression, bool isDiscarded)
{
    using enum Expression::Kind;
    const Span span = expression.span;
    const std::vector<Expression>& operands = expression.operands;
    if (expression.kind == Subscript || expression.kind == Member || expression.kind == Dereference)
        inferArray(expression);
    switch (expression.kind) {
    case Name:
        return named(expression);
    case Number:
        return Operand::of(literalExpr(expression.text, span));
    case Subscript: {
        Operand pointer = loaded(operands[0]);
        if (!pointer.type.is(CType::Kind::Pointer))
            failAt(operands[0].span, msg("This is not an array."),
                   msg("Only an array's name can stand here."));
        return m_variables.pointedAt(
            m_variables.advanced(std::move(pointer), numberIn(coordinate(operands[1]))), span);
    }
    case Member: {
        Operand whole = evaluate(operands[0]);
        inferField(whole, expression.text);
        return m_variables.member(std::move(whole), expression.text, span);
    }
    case Dereference:
        return m_variables.pointedAt(coordinate(operands[0]), span);
    case Address:
        return m_variables.addressOf(evaluate(operands[0]));
    case Call:
        return call(expression, isDiscarded);
    case Launch:
        addLaunch(expression);
        return {};
    case Operation:
        return expression.op >= Operator::And ? logical(expression) : operation(expression);
    case Select:
        return selection(expression);
    case Comma:
        for (const Expression& operand : std::span(operands).first(operands.size() - 1))
            discard(operand);
        return evaluate(operands.back(), isDiscarded);
    case Cast:
        return cast(expression);
    case Assign:
        return assignment(expression, isDiscarded);
    case Sizeof:
        return sizeofValue(expression);
    default:
        failAt(span, msg("This is not a number."),
               msg("Lists and strings are not values in the loop language."));
    }
}

Operand NestBuilder::evaluate(const Expression& expression, bool isDiscarded)
{
    const ScopedValue deeper(m_evaluationDepth, m_evaluationDepth + 1);
    if (m_evaluationDepth > kDeepestEvaluation)
        syntax::Nesting::check(m_evaluationDepth, expression.span);
    Operand result;
    try {
        result = evaluateKind(expression, isDiscarded);
    } catch (const IndexOverflow&) {
        failAt(expression.span, msg("This number is too large."), parameterHint({expression}));
    }
    result.span = result.number.span = expression.span;
    const std::int64_t terms = termsIn(result.number.index);
    m_emitter.charge(1 + terms / 2);
    if (terms > kMostTermsInIndex)
        failAt(expression.span, msg("This has too many divisions, minima and maxima."),
               msg("Simplify the integers that it is built from."));
    return result;
}

Operand NestBuilder::loaded(const Expression& expression)
{
    return m_variables.load(evaluate(expression));
}

Operand NestBuilder::coordinate(const Expression& expression)
{
    const ScopedValue asCoordinate(m_emitter.isCoordinate, true);
    return loaded(expression);
}

Expr NestBuilder::numberIn(Operand operand)
{
    if (operand.type.is(CType::Kind::Number))
        return m_variables.load(std::move(operand)).number;
    const Variable& variable = m_variables[operand.address.target()];
    if (operand.type.is(CType::Kind::Void) || operand.address.isNull() ||
        !variable.type.is(CType::Kind::Array))
        failAt(operand.span, msg("This is not a number."),
               msg("Its type is %1.", code(typeText(operand.type))));
    std::string example = variable.name;
    for (std::size_t at = extentsOf(variable.type).size(); at > 0; --at)
        example += "[...]";
    if (const std::vector<Field> fields = fieldsOf(variable.type.element()); !fields.empty())
        example += "." + fields[0].name;
    failAt(operand.span, msg("This does not pick one number of %1.", code(variable.name)),
           msg("Write it as %1.", code(example)));
}

Expr NestBuilder::truthOf(Operand operand)
{
    operand = m_variables.load(std::move(operand));
    const Span span = operand.span;
    if (operand.type.is(CType::Kind::Pointer))
        return m_variables.relation(Operator::NotEqual, std::move(operand), {}, span);
    return wrapped(numberIn(std::move(operand)), m_emitter.context());
}

Expr NestBuilder::condition(const Expression& expression)
{
    const ScopedValue asCoordinate(m_emitter.isCoordinate, true);
    if (expression.kind == Expression::Kind::Assign && expression.op == Operator::None)
        m_emitter.note(expression.span, msg("This test is an assignment."),
                       msg("To compare, write %1.", code("==")));
    return sequenced([&] { return Operand::of(truthOf(evaluate(expression))); }).number;
}

std::int64_t NestBuilder::constant(const Expression& expression)
{
    const Expr number = wrapped(numberIn(coordinate(expression)), m_emitter.coordinateContext());
    const Expr result = isFloating(number.type) ? number : constantOf(number).value_or(number);
    if (result.kind == Expr::Kind::Integer)
        failAt(expression.span, msg("This number is too large."), parameterHint({expression}));
    if (result.kind != Expr::Kind::Index || !result.index.isConstant())
        throw NeedsUnrolling(badInput(expression.span, msg("This must be a constant integer."),
                                      msg("Build it from numbers and parameters."))
                                 .value(),
                             result.index);
    return result.index.constant();
}

Operand NestBuilder::converted(Operand value, const CType& type)
{
    const Span span = value.span;
    value = m_variables.load(std::move(value));
    if (type.is(CType::Kind::Number)) {
        const bool testsPointer =
            type.scalar == ScalarType::Bool && value.type.is(CType::Kind::Pointer);
        Expr number = testsPointer ? truthOf(std::move(value)) : numberIn(std::move(value));
        if (isFloating(number.type) && type.isInteger())
            number = withConstantsFolded(std::move(number), type.scalar);
        // A condition is 0 or 1 as it stands, and stays affine that way.
        if (type.scalar != ScalarType::Bool || !isAffine(number) || !isBoolean(number.op))
            number = convertedTo(type.scalar, std::move(number), m_emitter.context());
        return {.type = type, .number = std::move(number), .span = span};
    }
    if (type.is(CType::Kind::Pointer) && value.type.isInteger() && isZero(value.number))
        return {.type = type, .span = span};
    if (type.is(CType::Kind::Pointer) && value.type.is(CType::Kind::Pointer))
        return sizeOf(*value.type.inner) == 0 ? value
                                              : m_variables.castPointer(std::move(value), type);
    if (type.is(CType::Kind::Struct) && type.members->name == "dim3" &&
        value.type.is(CType::Kind::Number)) {
        Operand sizes{.type = type, .members = {std::move(value)}, .span = span};
        sizes.members.resize(type.members->members.size(), Operand::of(indexExpr(1)));
        for (Operand& size : sizes.members)
            size = converted(std::move(size), numberType(ScalarType::U32));
        return sizes;
    }
    if (value.type != type)
        failAt(span,
               msg("This has the type %1, but a %2 is needed here.", code(typeText(value.type)),
                   code(typeText(type))),
               type.is(CType::Kind::Struct)
                   ? msg("A struct can be set to another, or to a list in braces.")
                   : Message());
    return value;
}

Operand NestBuilder::cast(const Expression& expression)
{
    const bool isReference = expression.type->is(syntax::Derivation::Kind::Reference);
    const CType type = typeOf(*expression.type);
    const Expression& operand = expression.operands[0];
    if (type.is(CType::Kind::Void)) {
        discard(operand);
        return {};
    }
    if (isReference) {
        const Expression& place =
            operand.kind == Expression::Kind::List && !operand.operands.empty()
                ? operand.operands[0]
                : operand;
        return m_variables.pointedAt(
            m_variables.castPointer(m_variables.addressOf(evaluate(place)), type), expression.span);
    }
    Operand result = valueFor(operand, type);
    if (!type.is(CType::Kind::Number))
        return result;
    result = converted(std::move(result), type);
    result.number.isImplicit = false;
    return result;
}

Operand NestBuilder::pointerOperation(Operator op, Operand left, Operand right, Span span)
{
    if (op == Operator::Add && right.type.is(CType::Kind::Pointer))
        std::swap(left, right);
    const bool moves =
        (op == Operator::Add || op == Operator::Subtract) && right.type.is(CType::Kind::Number);
    if (moves && left.type.is(CType::Kind::Pointer) && !left.type.inner->is(CType::Kind::Void)) {
        const ExprContext context = m_emitter.coordinateContext();
        if (op == Operator::Subtract && !isFloating(right.number.type))
            right.number = operationExpr(
                Operator::Negate,
                {convertedTo(ScalarType::I64, wrapped(right.number, context), context)}, span,
                context);
        return m_variables.advanced(std::move(left), std::move(right.number));
    }
    const auto isPointerOrNull = [](const Operand& each) {
        return each.type.is(CType::Kind::Pointer) || (each.type.isInteger() && isZero(each.number));
    };
    if ((!isComparison(op) && op != Operator::Subtract) || !isPointerOrNull(left) ||
        !isPointerOrNull(right) || moves)
        std::ignore = numberIn(left.type.is(CType::Kind::Pointer) ? left : right);
    return Operand::of(m_variables.relation(op, std::move(left), std::move(right), span));
}

Operand NestBuilder::operation(const Expression& expression)
{
    Operand left = loaded(expression.operands.front());
    if (expression.operands.size() == 1) {
        const bool testsPointer =
            expression.op == Operator::Not && left.type.is(CType::Kind::Pointer);
        return Operand::of(operationExpr(
            expression.op, {testsPointer ? truthOf(std::move(left)) : numberIn(std::move(left))},
            expression.span, m_emitter.context()));
    }
    const std::int64_t reads = m_variables.trackedReads();
    Operand right = left.type.is(CType::Kind::Pointer) ? coordinate(expression.operands[1])
                                                       : loaded(expression.operands[1]);
    if (left.type.is(CType::Kind::Pointer) || right.type.is(CType::Kind::Pointer))
        return pointerOperation(expression.op, std::move(left), std::move(right), expression.span);
    ExprContext context = m_emitter.context();
    context.mayBeSkipped =
        reads != m_variables.trackedReads() || m_callDepth > 0 || m_isUnrolling || m_isGuarded;
    std::vector<Expr> numbers;
    numbers.push_back(numberIn(std::move(left)));
    numbers.push_back(numberIn(std::move(right)));
    return Operand::of(operationExpr(expression.op, std::move(numbers), expression.span, context));
}

Operand NestBuilder::logical(const Expression& expression)
{
    const auto truth = [&](const Expression& operand) {
        return sequenced([&] { return Operand::of(truthOf(evaluate(operand))); }).number;
    };
    const bool goesOnIf = expression.op == Operator::And;
    const Expr left = truth(expression.operands[0]);
    if (!m_uses.isPlain && decided(left) == !goesOnIf)
        return Operand::of(indexExpr(goesOnIf ? 0 : 1));
    const ScopedValue guarded(m_isGuarded, true);
    Expr right;
    Block none = m_emitter.collect([&] {
        m_variables.branch(left, expression.span, [&](bool holds) {
            if (holds == goesOnIf)
                right = truth(expression.operands[1]);
        });
    });
    If& branch = *none.back().as<If>();
    Block& effects = goesOnIf ? branch.then : branch.otherwise;
    if (effects.empty())
        return Operand::of(operationExpr(expression.op, {left, std::move(right)}, expression.span,
                                         m_emitter.context()));
    // The right side needs statements of its own, which run only if the left does not decide.
    const Operand result =
        m_variables.placeOf(m_variables.declare("holds", numberType(ScalarType::I32),
                                                {.isLocal = true}, expression.span),
                            expression.span);
    m_variables.store(result, Operand::of(indexExpr(goesOnIf ? 0 : 1)));
    append(m_emitter.collect(
               [&] { m_variables.store(result, Operand::of(negation(negation(right)))); }),
           effects);
    append(std::move(none), m_emitter.block());
    return m_variables.load(result);
}

Operand NestBuilder::selection(const Expression& expression)
{
    const Span span = expression.span;
    const Expr test =
        sequenced([&] { return Operand::of(truthOf(evaluate(expression.operands[0]))); }).number;
    const ScopedValue guarded(m_isGuarded, true);
    Operands sides;
    const auto evaluateSide = [&](bool holds) {
        Operand side = sequenced([&] { return loaded(expression.operands[holds ? 1 : 2]); });
        side.number = wrapped(std::move(side.number), m_emitter.context());
        sides.push_back(std::move(side));
    };
    const Checkpoint before = checkpoint();
    const Block trial = m_emitter.collect([&] { m_variables.branch(test, span, evaluateSide); });
    const If& branch = *trial.back().as<If>();
    const bool areNumbers =
        sides[0].type.is(CType::Kind::Number) && sides[1].type.is(CType::Kind::Number);
    const auto outcome = decided(test);
    if (areNumbers && branch.then.empty() && branch.otherwise.empty() &&
        (!outcome || m_uses.isPlain))
        return Operand::of(
            selectExpr({test, std::move(sides[0].number), std::move(sides[1].number)}, span,
                       m_emitter.context()));

    // Now that the type is known, the side that is taken is evaluated into a variable.
    const CType type =
        areNumbers
            ? numberType(commonType(sides[0].number.type, sides[1].number.type))
            : sides[sides[0].type.is(CType::Kind::Number) || sides[0].address.isNull() ? 1 : 0]
                  .type;
    restore(before);
    const auto valueOfSide = [&](bool holds) {
        return sequenced([&] {
            const Expression& side = expression.operands[holds ? 1 : 2];
            return type.is(CType::Kind::Void) ? evaluate(side, true)
                                              : converted(evaluate(side), type);
        });
    };
    if (outcome)
        return valueOfSide(*outcome);
    if (type.is(CType::Kind::Void)) {
        m_variables.branch(test, span, valueOfSide);
        return {};
    }
    const Storage storage{.isLocal = true, .isTracked = true, .isSplit = true};
    const Operand result =
        m_variables.placeOf(m_variables.declare("choice", type, storage, span), span);
    m_variables.branch(test, span,
                       [&](bool holds) { m_variables.store(result, valueOfSide(holds)); });
    return m_variables.load(result);
}

Operand NestBuilder::sizeofValue(const Expression& expression)
{
    const Expression& operand = expression.operands[0];
    CType type;
    const Checkpoint before = checkpoint();
    const ScopedValue noSteps(m_steps, {});
    // The operand is not evaluated, so `sizeof *p` is right before p is set.
    const ScopedValue deeper(m_emitter.depth, m_emitter.depth + 1);
    std::ignore = m_emitter.collect([&] {
        type = operand.kind == Expression::Kind::TypeName ? typeOf(*operand.type)
                                                          : evaluate(operand).type;
    });
    restore(before);
    if (type.extentVaries || sizeOf(type) == 0 || sizeOf(type) >= kLargestIndex)
        failAt(expression.span, msg("The size of this array is not known."),
               msg("Write the size as a number or a parameter."));
    return Operand::of({.type = ScalarType::U64, .index = sizeOf(type)});
}

} // namespace tilescope::inline parse
