#include "core/parse/scope.h"

#include "core/base/text.h"
#include "core/ir/language_tables.h"
#include "core/parse/calls.h"
#include "core/parse/folding.h"
#include "core/parse/literals.h"
#include "core/parse/vocabulary.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <ranges>
#include <utility>

namespace tilescope::inline parse {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

/// Named integers that are built from each other can double in size with every line.
constexpr std::int64_t kMostTermsInIndex = 500;
constexpr std::int64_t kMostTermsInProgram = 5'000'000;

/// A parameter's value in its declared type, or else in the type of a literal of that size.
Expr parameterExpr(const std::string& name, std::int64_t value, std::optional<ScalarType> declared,
                   Span span)
{
    // An int that is too small overflows where it is used, like any other.
    const ScalarType type =
        declared.value_or(value < INT_MIN || value > INT_MAX ? ScalarType::I64 : ScalarType::I32);
    const Range limits = valuesOf(type == ScalarType::I32 ? ScalarType::I64 : type);
    if (value >= kLargestIndex || value <= -kLargestIndex)
        failAt(span, msg("This number is too large."),
               msg("Change %1.", code(name + " = " + std::to_string(value))));
    if (value < limits.low || value > limits.high)
        failAt(span,
               msg("%1 has the type %2, which cannot hold %3.", code(name), code(typeName(type)),
                   value),
               msg("Change the value or the type."));
    return {.type = type, .index = value};
}

[[noreturn]] void failAsOutsideLoop(const std::string& name, Span span)
{
    failAt(span, msg("%1 is used outside its loop.", code(name)),
           msg("Check the loop's braces, or write the value that you mean."));
}

} // namespace

Scope::Scope(ParsedProgram& program, const NameUses& uses, LoopContext& context,
             const ParseOptions& options)
    : m_program(program), m_uses(uses), m_context(context), m_options(options)
{
    for (const auto& [name, value] : namedConstants())
        if (!uses.assigned.contains(std::string(name)))
            m_levels[0][std::string(name)].alias = value;
    for (const Parameter& parameter : program.parameters)
        m_levels[0][parameter.name] = {};
    // The program's own declarations may hide these.
    open();
}

void Scope::add(const std::string& name, Symbol symbol, Span span)
{
    symbol.loopDepth = m_context.loops().size();
    const auto [place, isNew] = m_levels.back().emplace(name, symbol);
    if (!isNew && !place->second.isAssignment)
        failAt(span, msg("%1 is already declared, or is used before this line.", code(name)),
               msg("Declare it once, before its first use."));
    place->second = std::move(symbol);
}

void Scope::addAlias(const std::string& name, Expr value, Span span)
{
    const ScalarType type = value.type;
    add(name, {.alias = std::move(value), .type = type}, span);
}

void Scope::addParameter(const std::string& name, Expr value, Span span)
{
    // A second constant of the same name, in another block, keeps its own value.
    if (value.kind == Expr::Kind::Index && m_definedParameters.insert(name).second) {
        const std::int64_t number =
            valueOf(m_program.parameters, name).value_or(value.index.constant());
        setValue(m_program.parameters, name, number);
        value = parameterExpr(name, number, value.type, span);
    }
    addAlias(name, std::move(value), span);
}

void Scope::addPlaceholder(const std::string& name, ScalarType type, Span span)
{
    add(name, {.type = type}, span);
}

void Scope::addName(const std::string& name, ArrayId array, Span span)
{
    add(name, {.array = array, .type = m_program.nest.arrays[array].type}, span);
}

ArrayId Scope::addArray(Array array)
{
    const auto id = static_cast<ArrayId>(m_program.nest.arrays.size());
    if (std::ranges::count(array.extents, kUnknownExtent) > 0)
        m_needed[id].assign(array.extents.size(), 1);
    m_program.nest.arrays.push_back(std::move(array));
    return id;
}

Scope::Symbol* Scope::find(const std::string& name)
{
    for (auto& level : std::views::reverse(m_levels))
        if (const auto found = level.find(name); found != level.end())
            return &found->second;
    return nullptr;
}

void Scope::markUsedAsCounter(const std::string& name)
{
    for (auto& level : std::views::reverse(m_levels)) {
        const auto found = level.find(name);
        if (found == level.end())
            continue;
        Symbol& symbol = found->second;
        symbol.wasCounter = true;
        // The next iteration of a loop around this one would read what this one leaves behind.
        if (std::ranges::count(m_context.loops(), symbol.readingLoop, &Loop::id) > 0)
            failAsOutsideLoop(name, symbol.readSpan);
        if (!symbol.isAssignment)
            return;
    }
}

void Scope::noteAssignment(const Expression& target)
{
    const Symbol* symbol = target.kind == Kind::Name ? find(target.text) : nullptr;
    if (symbol == nullptr || !symbol->array || !m_uses.counters.contains(target.text))
        return;
    // The last level is the statement's own.
    Symbol& inBlock = m_levels[m_levels.size() - 2]
                          .try_emplace(target.text, Symbol{.array = symbol->array,
                                                           .type = symbol->type,
                                                           .isAssignment = true,
                                                           .loopDepth = m_context.loops().size()})
                          .first->second;
    inBlock.wasCounter = false;
}

std::optional<ScalarType> Scope::declaredType(const std::string& name)
{
    const Symbol* symbol = find(name);
    return symbol != nullptr ? symbol->type : std::nullopt;
}

Expr Scope::unknownSize(const Expression& name, std::optional<ScalarType> type)
{
    if (!valueOf(m_program.parameters, name.text)) {
        if (!m_options.assumedSize)
            failAt(name.span, msg("The size %1 has no value.", code(name.text)),
                   msg("Give it one with %1, or under %2.", code("-D " + name.text + "=16"),
                       code("params")));
        setValue(m_program.parameters, name.text, *m_options.assumedSize);
        m_program.notes.push_back({Diagnostic::Kind::Note, name.span,
                                   msg("%1 had no value, so it is a new parameter, set to %2.",
                                       code(name.text), *m_options.assumedSize)});
    }
    return parameterExpr(name.text, *valueOf(m_program.parameters, name.text), type, name.span);
}

Expr Scope::named(const Expression& name)
{
    Symbol* symbol = find(name.text);
    const bool isUnknown = symbol == nullptr || (!symbol->alias && !symbol->array);
    const bool isAssigned = m_uses.assigned.contains(name.text);
    const bool isGiven = isUnknown && symbol != nullptr && !symbol->type;
    if ((symbol != nullptr && symbol->wasCounter) ||
        (isUnknown && !isGiven && m_uses.counters.contains(name.text) && !isAssigned))
        failAsOutsideLoop(name.text, name.span);
    if (symbol != nullptr && symbol->loopDepth < m_context.loops().size()) {
        symbol->readingLoop = m_context.loops()[symbol->loopDepth]->id;
        symbol->readSpan = name.span;
    }
    if (isGiven || (isUnknown && !isAssigned && m_uses.indexing.contains(name.text)))
        return unknownSize(name, declaredType(name.text));
    return isUnknown || symbol->array ? reference(name) : *symbol->alias;
}

ArrayId Scope::arrayNamed(const Expression& name)
{
    const Symbol* symbol = name.kind == Kind::Name ? find(name.text) : nullptr;
    if (symbol == nullptr || !symbol->array)
        failAt(name.span, msg("This is not an array."),
               msg("Only an array's name can stand here."));
    return *symbol->array;
}

ArrayId Scope::arrayFor(const Expression& name, std::size_t rank, bool hasField)
{
    if (name.kind != Kind::Name || find(name.text) != nullptr)
        return arrayNamed(name);
    if (name.text.ends_with("Idx") && hasField && rank == 0)
        failAt(name.span, msg("Threads and blocks are loops here, not %1.", code(name.text)),
               msg("Write a loop over them, and %1 in the schedule.", code("bind i thread.x")));
    const ArrayId array =
        addArray({.name = name.text,
                  .type = m_uses.indexing.contains(name.text) ? ScalarType::I32 : ScalarType::F32,
                  .extents = std::vector(rank + (hasField ? 1 : 0), kUnknownExtent),
                  .space = rank == 0 ? Space::Register : Space::Memory,
                  .span = name.span});
    if (hasField)
        m_program.nest.arrays[array].fields.emplace_back();
    m_levels[1][name.text].array = array;
    m_undeclared.insert(array);
    return array;
}

Expr Scope::fieldSubscript(ArrayId array, const Expression& member)
{
    std::vector<Field>& fields = m_program.nest.arrays[array].fields;
    if (m_undeclared.contains(array) &&
        std::ranges::count(fields, member.text, &Field::name) == 0) {
        // An undeclared struct starts with one nameless field, and gains the others as they come.
        std::erase_if(fields, [](const Field& field) { return field.name.empty(); });
        fields.push_back({member.text, m_program.nest.arrays[array].type});
    }
    const auto found = std::ranges::find(fields, member.text, &Field::name);
    if (found != fields.end())
        return indexExpr(found - fields.begin());
    std::vector<std::string> names(fields.size());
    std::ranges::transform(fields, names.begin(), &Field::name);
    failAt(member.span,
           msg("%1 has no field %2.", code(m_program.nest.arrays[array].name), code(member.text)),
           msg("Its fields are %1.", code(joined(names, ", "))));
}

Expr Scope::subscript(const Expression& expression)
{
    Expr result = unwrapped(expression);
    if (isFloating(result.type))
        failAt(expression.span, msg("A subscript must be an integer."),
               msg("Declare the values as %1, or cast them.", code("int")));
    // A subscript below 0 is outside its array whether or not it wraps around to a huge one.
    if (result.kind == Expr::Kind::Index && isUnsigned(promotedType(result.type)) &&
        m_context.rangeHere(result.index).high <= valuesOf(result.type).high)
        result.type = ScalarType::I64;
    return wrapped(std::move(result), coordinateContext());
}

Expr Scope::reference(const Expression& expression)
{
    const bool hasField = expression.kind == Kind::Member;
    const Expression* base = hasField ? &expression.operands[0] : &expression;
    std::vector<const Expression*> subscripts;
    for (; base->kind == Kind::Subscript; base = &base->operands[0])
        subscripts.insert(subscripts.begin(), &base->operands[1]);
    const ArrayId id = arrayFor(*base, subscripts.size(), hasField);
    Expr result{.kind = Expr::Kind::Reference,
                .array = id,
                .reference = m_program.nest.referenceCount++,
                .span = expression.span};
    for (const Expression* written : subscripts)
        result.operands.push_back(subscript(*written));

    const Array& array = m_program.nest.arrays[id];
    const bool isStruct = !array.fields.empty();
    if (hasField != isStruct || subscripts.size() + (isStruct ? 1 : 0) != array.extents.size()) {
        std::string example = array.name;
        for (std::size_t at = isStruct ? 1 : 0; at < array.extents.size(); ++at)
            example += "[...]";
        failAt(
            expression.span, msg("This does not pick one number of %1.", code(array.name)),
            msg("Write it as %1.", code(example + (isStruct ? "." + array.fields[0].name : ""))));
    }
    if (hasField)
        result.operands.push_back(fieldSubscript(id, expression));
    result.type =
        hasField ? array.fields[result.operands.back().index.constant()].type : array.type;
    growToHold(result);
    return result;
}

Expr Scope::composite(const Expression& expression)
{
    const ExprContext context = exprContext();
    if (expression.kind == Kind::Call && (expression.text == "nan" || expression.text == "nanf"))
        return {.kind = Expr::Kind::Real,
                .type = expression.text == "nan" ? ScalarType::F64 : ScalarType::F32,
                .real = NAN};
    if (expression.kind == Kind::Call)
        requireFunction(expression.text, expression.span);
    const bool chooses = expression.kind == Kind::Select || expression.op >= Operator::And;
    std::vector<Expr> operands;
    operands.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) {
        const bool isGuarded = chooses && !operands.empty();
        if (isGuarded)
            m_context.enterTest(operands[0], operands.size() == 1 && expression.op != Operator::Or);
        operands.push_back(chooses ? value(operand) : evaluate(operand));
        if (isGuarded)
            m_context.leaveTest();
    }
    if (expression.kind == Kind::Call)
        return callExpr(expression.text, std::move(operands), expression.span, context);
    if (expression.kind == Kind::Select)
        return selectExpr(std::move(operands), expression.span, context);
    if (expression.kind == Kind::Cast)
        return castExpr(expression.type, std::move(operands[0]), context);
    return operationExpr(expression.op, std::move(operands), expression.span, context);
}

Expr Scope::evaluate(const Expression& expression)
{
    const Kind kind = expression.kind;
    if (kind == Kind::Assign)
        failAt(expression.span, msg("An assignment cannot stand inside an expression."),
               msg("Make it a statement of its own. To compare, write %1.", code("==")));
    if (kind == Kind::Address || kind == Kind::List || kind == Kind::String)
        failAt(expression.span, msg("This is not a number."),
               msg("Addresses, lists and strings are not values in the loop language."));
    Expr result;
    try {
        result = kind == Kind::Name     ? named(expression)
                 : kind == Kind::Number ? literalExpr(expression.text, expression.span)
                 : kind == Kind::Subscript || kind == Kind::Member ? reference(expression)
                                                                   : composite(expression);
    } catch (const IndexOverflow&) {
        failAt(expression.span, msg("This number is too large."), parameterHint({expression}));
    }
    result.span = expression.span;
    const std::int64_t terms = termsIn(result.index);
    m_indexTerms += terms;
    if (terms > kMostTermsInIndex || m_indexTerms > kMostTermsInProgram)
        failAt(expression.span, msg("This has too many divisions, minima and maxima."),
               msg("Simplify the integers that it is built from."));
    return result;
}

Expr Scope::value(const Expression& expression)
{
    return wrapped(evaluate(expression), exprContext());
}

Message Scope::parameterHint(const std::vector<std::optional<Expression>>& sizes) const
{
    std::set<std::string> settings;
    for (const auto& size : sizes)
        for (const std::string& name : size ? namesIn(*size) : std::vector<std::string>())
            if (const auto value = valueOf(m_program.parameters, name))
                settings.insert(name + " = " + std::to_string(*value));
    return settings.empty()
               ? msg("Change the numbers in it.")
               : msg("Change %1.", code(joined({settings.begin(), settings.end()}, ", ")));
}

Expr Scope::unwrapped(const Expression& expression, std::optional<ScalarType> type)
{
    const bool before = std::exchange(m_isCoordinate, true);
    Expr result = evaluate(expression);
    m_isCoordinate = before;
    return type ? castExpr(*type, std::move(result), coordinateContext()) : result;
}

Expr Scope::coordinate(const Expression& expression)
{
    return wrapped(unwrapped(expression), coordinateContext());
}

std::int64_t Scope::constant(const Expression& expression)
{
    const Expr result = coordinate(expression);
    if (result.kind == Expr::Kind::Integer)
        failAt(expression.span, msg("This number is too large."), parameterHint({expression}));
    if (result.kind != Expr::Kind::Index || !result.index.isConstant())
        failAt(expression.span, msg("This must be a constant integer."),
               msg("Build it from numbers and parameters."));
    return result.index.constant();
}

Expr Scope::target(const Expression& expression)
{
    Expr result = value(expression);
    if (result.kind != Expr::Kind::Reference)
        failAt(expression.span, msg("Only a scalar or an array's element can be assigned."),
               msg("Loop variables and parameters never change; use a new scalar."));
    return result;
}

} // namespace tilescope::inline parse
