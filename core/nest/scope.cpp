#include "core/nest/scope.h"

#include "core/base/text.h"
#include "core/nest/folding.h"
#include "core/nest/words.h"

#include <algorithm>
#include <climits>
#include <ranges>
#include <utility>

namespace tilescope {
namespace {

using syntax::Expression;
using Kind = Expression::Kind;

/// Named integers that are built from each other can double in size with every line.
constexpr std::int64_t kMostTermsInIndex = 500;
constexpr std::int64_t kMostTermsInProgram = 5'000'000;

std::int64_t termsIn(const Index& index)
{
    std::int64_t count = std::ssize(index.terms());
    for (const Index::Term& term : index.terms())
        for (const Index& operand : term.operands)
            count += termsIn(operand);
    return count;
}

} // namespace

Scope::Scope(ParsedProgram& program, const NameUses& uses, const LoopContext& context,
             const ParseOptions& options)
    : m_program(program), m_uses(uses), m_context(context), m_options(options)
{
    for (const auto& [name, value] : namedConstants())
        if (!uses.assigned.contains(std::string(name)))
            m_levels[0][std::string(name)].alias = value;
    for (const Parameter& parameter : program.parameters)
        m_levels[0][parameter.name].alias = indexExpr(parameter.value);
    // The program's own declarations may hide these.
    open();
}

void Scope::add(const std::string& name, Symbol symbol, Span span)
{
    if (!m_levels.back().emplace(name, std::move(symbol)).second)
        failAt(span, msg("%1 is already declared, or is used before this line.", code(name)),
               msg("Declare it once, before its first use."));
}

void Scope::addAlias(const std::string& name, Expr value, Span span)
{
    add(name, {.alias = std::move(value)}, span);
}

void Scope::addParameter(const std::string& name, std::int64_t value, Span span)
{
    value = valueOf(m_program.parameters, name).value_or(value);
    setValue(m_program.parameters, name, value);
    addAlias(name, indexExpr(value), span);
}

void Scope::addPlaceholder(const std::string& name, Span span)
{
    add(name, {}, span);
}

void Scope::addName(const std::string& name, ArrayId array, Span span)
{
    add(name, {.array = array}, span);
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

void Scope::spendAsCounter(const std::string& name)
{
    if (Symbol* symbol = find(name))
        symbol->wasCounter = true;
}

Expr Scope::unknownSize(const Expression& name)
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
    return indexExpr(*valueOf(m_program.parameters, name.text));
}

Expr Scope::named(const Expression& name)
{
    const Symbol* symbol = find(name.text);
    const bool isUnknown = symbol == nullptr || (!symbol->alias && !symbol->array);
    const bool isAssigned = m_uses.assigned.contains(name.text);
    if (isUnknown ? m_uses.counters.contains(name.text) && !isAssigned : symbol->wasCounter)
        failAt(name.span, msg("%1 is used outside its loop.", code(name.text)),
               msg("Check the loop's braces, or write the value that you mean."));
    if (isUnknown && !isAssigned && m_uses.indexing.contains(name.text))
        return unknownSize(name);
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
    for (const Expression* subscript : subscripts)
        if (isFloating(result.operands.emplace_back(coordinate(*subscript)).type))
            failAt(subscript->span, msg("A subscript must be an integer."),
                   msg("Declare the values as %1, or cast them.", code("int")));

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
    if (expression.kind == Kind::Call)
        requireFunction(expression.text, expression.span);
    std::vector<Expr> operands;
    operands.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands)
        operands.push_back(value(operand));
    if (expression.kind == Kind::Call)
        return callExpr(expression.text, std::move(operands), expression.span);
    if (expression.kind == Kind::Select)
        return selectExpr(std::move(operands), expression.span);
    if (expression.kind == Kind::Cast)
        return castExpr(expression.type, std::move(operands[0]), expression.span);
    return operationExpr(expression.op, std::move(operands), expression.span, m_context);
}

Expr Scope::value(const Expression& expression)
{
    const Kind kind = expression.kind;
    if (kind == Kind::Assign)
        failAt(expression.span, msg("An assignment cannot stand inside an expression."),
               msg("Make it a statement of its own. To compare, write %1.", code("==")));
    if (kind == Kind::Address || kind == Kind::List || kind == Kind::String)
        failAt(expression.span, msg("This is not a number."),
               msg("Addresses, lists and strings are not values in the loop language."));
    Expr result = kind == Kind::Name     ? named(expression)
                  : kind == Kind::Number ? numberExpr(expression.text, expression.span)
                  : kind == Kind::Subscript || kind == Kind::Member ? reference(expression)
                                                                    : composite(expression);
    if (m_dropsCasts && result.kind == Expr::Kind::Cast && hasAffineSubscripts(result) &&
        result.type >= ScalarType::I32 && !isFloating(result.type) &&
        result.operands[0].type == ScalarType::I32 &&
        (!isUnsigned(result.type) || m_context.rangeHere(result.operands[0].index).low >= 0))
        result = indexExpr(result.operands[0].index);
    result.span = expression.span;
    if (result.kind != Expr::Kind::Index)
        return result;

    const std::int64_t terms = termsIn(result.index);
    m_indexTerms += terms;
    if (terms > kMostTermsInIndex || m_indexTerms > kMostTermsInProgram)
        failAt(expression.span, msg("This has too many divisions, minima and maxima."),
               msg("Simplify the integers that it is built from."));
    const Range range = rangeOf(result.index, m_context.ranges());
    const std::int64_t magnitude = std::max(range.high, -range.low - 1);
    if (magnitude >= kIndexLimit - 1)
        failAt(expression.span, msg("This number is too large."), culprits({expression}));
    result.type = magnitude > INT_MAX ? ScalarType::I64 : ScalarType::I32;
    return result;
}

Message Scope::culprits(const std::vector<std::optional<Expression>>& sizes) const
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

Expr Scope::coordinate(const Expression& expression)
{
    const bool before = std::exchange(m_dropsCasts, true);
    Expr result = value(expression);
    m_dropsCasts = before;
    return result;
}

std::int64_t Scope::constant(const Expression& expression)
{
    const Expr result = coordinate(expression);
    if (result.kind != Expr::Kind::Index || !result.index.isConstant())
        failAt(expression.span, msg("This must be a constant integer."),
               msg("Build it from numbers and parameters."));
    return result.index.constant();
}

Expr Scope::target(const Expression& expression)
{
    if (Symbol* symbol = expression.kind == Kind::Name ? find(expression.text) : nullptr)
        symbol->wasCounter = false;
    Expr result = value(expression);
    if (result.kind != Expr::Kind::Reference)
        failAt(expression.span, msg("Only a scalar or an array's element can be assigned."),
               msg("Loop variables and parameters never change; use a new scalar."));
    return result;
}

} // namespace tilescope
