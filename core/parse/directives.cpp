#include "core/parse/directives.h"

#include "core/parse/folding.h"
#include "core/parse/literals.h"
#include "core/parse/syntax_reader.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

/// The preprocessor computes in `long` and `unsigned long`.
Expr directiveValue(const syntax::Expression& expression, const ExprContext& context)
{
    using Kind = syntax::Expression::Kind;
    std::vector<Expr> operands;
    operands.reserve(expression.operands.size());
    for (const syntax::Expression& operand : expression.operands)
        operands.push_back(wrapped(directiveValue(operand, context), context));
    if (expression.kind == Kind::Operation)
        return operationExpr(expression.op, std::move(operands), expression.span, context);
    if (expression.kind == Kind::Select)
        return selectExpr(std::move(operands), expression.span, context);
    if (expression.kind != Kind::Number)
        failAt(expression.span, msg("This must be a constant integer."),
               msg("Build it from numbers and parameters."));
    const Expr literal = literalExpr(expression.text, expression.span);
    return convertedTo(isUnsigned(literal.type) ? ScalarType::U64 : ScalarType::I64, literal,
                       context);
}

} // namespace

bool directiveHolds(const Token& directive, std::span<const Token> test,
                    std::span<const std::vector<Token>> constants, const Parameters& given)
{
    std::vector<Token> numbers;
    for (const Token& token : test) {
        const auto constant =
            std::ranges::find(constants, token.text, [](const auto& each) { return each[0].text; });
        const auto value = valueOf(given, token.text);
        if (token.kind != Token::Kind::Name)
            numbers.push_back(token);
        else if (constant != constants.end() && !value)
            numbers.insert(numbers.end(), constant->begin() + 1, constant->end());
        else
            for (const Token& part :
                 tokenize("(" + std::to_string(value.value_or(token.is("true") ? 1 : 0)) + ")"))
                numbers.push_back({part.kind, part.text, token.span});
    }
    syntax::Program unused;
    syntax::Reader reader(numbers, unused);
    LoopContext loops;
    const auto outcome =
        numbers.empty()
            ? std::nullopt
            : decided(directiveValue(reader.expression(), {loops, unused.notes, true, true}));
    if (!outcome || !reader.atEnd())
        failAt(directive.span, msg("This %1 line is not understood.", code("#" + directive.text)),
               msg("Write it as %1.", code("#if N > 16")));
    return *outcome;
}

} // namespace tilescope::inline parse
