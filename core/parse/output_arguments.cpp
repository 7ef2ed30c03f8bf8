#include "core/parse/output_arguments.h"

#include "core/parse/syntax_reader.h"

#include <fmt/format.h>
#include <map>

namespace tilescope::inline parse::syntax {
namespace {

using Items = std::vector<Item>;

/// A function in terms of others, on its arguments x and y. `std::` picks their precision.
struct Definition {
    std::size_t inputs = 1;
    std::string_view output;
    std::string_view result;
};

const Definition* definitionOf(std::string_view name)
{
    static const std::map<std::string_view, Definition> definitions{
        {"modf", {1, "std::trunc(x)", "std::copysign(isinf(x) ? 0 : x - std::trunc(x), x)"}},
        {"frexp",
         {1, "x == 0 || !isfinite(x) ? 0 : ilogb(x) + 1",
          "x == 0 || !isfinite(x) ? x : std::ldexp(x, -ilogb(x) - 1)"}},
        // C promises the quotient's sign and its last three bits.
        {"remquo",
         {2,
          "lrint((fmod(fabs(x), 8 * fabs(y)) - remainder(fabs(x), y)) / fabs(y)) * "
          "(signbit(x) == signbit(y) ? 1 : -1)",
          "std::remainder(x, y)"}}};
    if (!definitions.contains(name) && name.ends_with('f'))
        name.remove_suffix(1);
    return definitions.contains(name) ? &definitions.at(name) : nullptr;
}

/// No name that a user can type has a dot in it.
std::string copyName(const std::string& parameter, int call)
{
    return fmt::format("{}.{}", parameter, call);
}

Expression expanded(std::string_view text, int call, Span span)
{
    const std::vector<Token> tokens = tokenize(text);
    Expression expression = Reader(tokens).expression();
    forEachPart(expression, [&](Expression& part) {
        part.span = span;
        if (part.kind == Expression::Kind::Name)
            part.text = copyName(part.text, call);
    });
    return expression;
}

/// Moves what the calls in the expression store into statements at the end of `before`.
void separateFrom(Expression& expression, bool isConditional, Items& before, int& calls)
{
    const bool chooses =
        expression.kind == Expression::Kind::Select || expression.op >= Operator::And;
    for (Expression& operand : expression.operands)
        separateFrom(operand, isConditional || (chooses && &operand != &expression.operands[0]),
                     before, calls);
    const std::string name = expression.text;
    const Definition* function =
        expression.kind == Expression::Kind::Call ? definitionOf(name) : nullptr;
    if (function == nullptr)
        return;
    const Span span = expression.span;
    std::vector<Expression>& arguments = expression.operands;
    if (arguments.size() != function->inputs + 1)
        failAt(span, msg("%1 takes %2 arguments, not %3.", code(name), function->inputs + 1,
                         arguments.size()));
    if (isConditional || arguments.back().kind != Expression::Kind::Address)
        failAt(span, msg("%1 stores a second result, which it cannot do here.", code(name)),
               msg("Call it in a statement of its own, with an address such as %1 as its last "
                   "argument.",
                   code("&x")));
    const bool isFloat = name != "modf" && name.ends_with('f');
    ++calls;
    for (std::size_t at = 0; at < function->inputs; ++at)
        before.push_back(
            {.kind = Item::Kind::Declaration,
             .declaration = {.name = copyName(at == 0 ? "x" : "y", calls),
                             .type = {.scalar = isFloat ? ScalarType::F32 : ScalarType::F64},
                             .initialiser = std::move(arguments[at]),
                             .span = span},
             .span = span});
    const Expression store{
        .kind = Expression::Kind::Assign,
        .operands = {arguments.back().operands[0], expanded(function->output, calls, span)},
        .span = span};
    before.push_back({.kind = Item::Kind::Expression, .parts = {store}, .span = span});
    expression = expanded(function->result, calls, span);
}

void separateIn(Items& items, int& calls)
{
    Items separate;
    for (Item& item : items) {
        if (item.kind == Item::Kind::Expression || item.kind == Item::Kind::If)
            separateFrom(item.parts[0], false, separate, calls);
        if (item.declaration.initialiser)
            separateFrom(*item.declaration.initialiser, false, separate, calls);
        separateIn(item.body, calls);
        separateIn(item.otherwise, calls);
        separate.push_back(std::move(item));
    }
    items = std::move(separate);
}

} // namespace

void separateOutputs(std::vector<Item>& items)
{
    int calls = 0;
    separateIn(items, calls);
}

} // namespace tilescope::inline parse::syntax
