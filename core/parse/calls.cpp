#include "core/parse/calls.h"

#include "core/base/text.h"
#include "core/ir/language_tables.h"
#include "core/ir/math_functions.h"
#include "core/parse/folding.h"
#include "core/parse/tokens.h"
#include "core/parse/vocabulary.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

/// Other spellings that textbooks and tools use. `ABS` takes a number of any type.
std::string standardName(const std::string& name)
{
    static const std::map<std::string_view, std::string_view> spellings{
        {"MIN", "min"},         {"MAX", "max"},     {"std::abs", "ABS"}, {"llabs", "labs"},
        {"floord", "floordiv"}, {"__expf", "expf"}, {"__logf", "logf"},  {"__sinf", "sinf"},
        {"__cosf", "cosf"},     {"__powf", "powf"}};
    if (const auto found = spellings.find(name); found != spellings.end())
        return std::string(found->second);
    return withoutStd(name) != name ? standardName(std::string(withoutStd(name))) : name;
}

/// The macros of <math.h> that give what an operator gives.
const std::map<std::string_view, Operator>& comparisonMacros()
{
    static const std::map<std::string_view, Operator> macros{
        {"isless", Operator::Less},
        {"islessequal", Operator::LessEqual},
        {"isgreater", Operator::Greater},
        {"isgreaterequal", Operator::GreaterEqual}};
    return macros;
}

bool isRoundedDivision(std::string_view name)
{
    return name == "floordiv" || name == "floormod" || name == "ceild";
}

bool isAbsolute(std::string_view name)
{
    return name == "abs" || name == "labs" || name == "ABS";
}

Expr roundedDivision(const std::string& name, const std::vector<Expr>& operands, Span span)
{
    const Index& a = operands[0].index;
    const std::int64_t divisor = operands[1].index.constant();
    if (!areIndices(operands) || !operands[1].index.isConstant() || divisor <= 0)
        failAt(span, msg("%1 divides a sum of loop variables by a positive constant.", code(name)),
               msg("Use %1 or %2 for anything else.", code("/"), code("%")));
    return {.type = commonType(operands[0].type, operands[1].type),
            .index = name == "floormod" ? floorMod(a, divisor)
                     : name == "ceild"  ? ceilDiv(a, divisor)
                                        : floorDiv(a, divisor),
            .span = span};
}

Expr plainCall(std::string function, ScalarType type, std::vector<Expr> arguments, Span span)
{
    return {.kind = Expr::Kind::Call,
            .type = type,
            .operands = std::move(arguments),
            .function = std::move(function),
            .span = span};
}

Expr minOrMax(const std::string& name, std::vector<Expr> operands, Span span,
              const ExprContext& context)
{
    const ScalarType type = convertToCommonType(operands, context);
    if (!areIndices(operands))
        return plainCall(name, type, std::move(operands), span);
    const Index &a = operands[0].index, &b = operands[1].index;
    return {.type = type, .index = name == "min" ? minimum(a, b) : maximum(a, b), .span = span};
}

Expr absolute(const std::string& name, Expr operand, Span span, const ExprContext& context)
{
    const ScalarType type = name == "abs"    ? ScalarType::I32
                            : name == "labs" ? ScalarType::I64
                                             : promotedType(operand.type);
    if (isFloating(operand.type) && !isFloating(type))
        context.notes.push_back(
            {Diagnostic::Kind::Note, span,
             msg("In C, %1 takes an integer, so this drops the fraction.", code(name)),
             msg("Use %1 to keep it.", code("fabs"))});
    operand = convertedTo(type, std::move(operand), context);
    if (isUnsigned(type))
        return castExpr(type, std::move(operand), context);
    if (operand.kind == Expr::Kind::Index)
        return {.type = type, .index = maximum(operand.index, -operand.index), .span = span};
    return plainCall(isFloating(type)          ? mathFunctionFor("fabs", type)
                     : type == ScalarType::I64 ? "labs"
                                               : "abs",
                     type, {std::move(operand)}, span);
}

Expr mathCall(std::string name, bool isOverloaded, std::vector<Expr> arguments, Span span,
              const ExprContext& context)
{
    const MathFunction* function = &mathFunctions().at(name);
    bool areFloats = true;
    for (std::size_t at = 0; at < arguments.size(); ++at)
        if (isFloating(function->parameters[at]))
            areFloats = areFloats && promotedType(arguments[at].type) == ScalarType::F32;
    if (isOverloaded && areFloats) {
        name = mathFunctionFor(name, ScalarType::F32);
        function = &mathFunctions().at(name);
    }
    for (std::size_t at = 0; at < arguments.size(); ++at)
        arguments[at] = convertedTo(function->isGeneric && areFloats ? ScalarType::F32
                                                                     : function->parameters[at],
                                    std::move(arguments[at]), context);
    return plainCall(std::move(name), function->result, std::move(arguments), span);
}

Message adviceOnCalling(const std::string& name)
{
    if (name == "time" || name == "clock" || name == "gettimeofday" || name.ends_with("get_wtime"))
        return msg("Remove it: a real run times the code.");
    if (name.find("rand") != std::string::npos)
        return msg("Use %1, or remove it: every array starts with random values.", code("rand"));
    if (name.ends_with("scanf") || name.starts_with("fopen") || name == "fread" || name == "atoi")
        return msg("Nothing can be read from outside. Make a size a parameter, as in %1.",
                   code("#define N 20"));
    if (name.starts_with("nexttoward"))
        return msg("It takes a %1, which is not supported. Use %2.", code("long double"),
                   code("nextafter"));
    if (const std::string stem = name.substr(0, name.size() - 1);
        name.ends_with('l') && mathFunctions().contains(stem + "f"))
        return msg("It takes a %1, which is not supported. Use %2.", code("long double"),
                   code(stem));
    const auto nearest = nearestWord(name, vocabulary().functions);
    return nearest && !name.starts_with(*nearest + "_") && *nearest != name
               ? msg("Did you mean %1?", code(*nearest))
               : msg("Add its definition. An array's element is written %1.", code("A[i][j]"));
}

} // namespace

void requireFunction(const std::string& name, Span span)
{
    const std::string standard = standardName(name);
    if (mathFunctions().contains(standard) || comparisonMacros().contains(standard) ||
        isRoundedDivision(standard) || isAbsolute(standard) || standard == "min" ||
        standard == "max")
        return;
    failAt(span, msg("The function %1 is not defined here.", code(name)),
           adviceOnCalling(standard));
}

void requireArguments(const syntax::Expression& call, std::size_t least, std::size_t most)
{
    const std::size_t given = call.operands.size();
    if (given < least || given > most)
        failAt(call.span, msg("%1 takes %2 arguments, not %3.", code(call.text),
                              std::clamp(given, least, most), given));
}

Expr callExpr(const std::string& name, std::vector<Expr> arguments, Span span,
              const ExprContext& context)
{
    for (Expr& argument : arguments)
        argument = wrapped(std::move(argument), context);
    const std::string standard = standardName(name);
    while ((standard == "min" || standard == "max") && arguments.size() > 2) {
        arguments[1] = minOrMax(standard, {arguments[0], arguments[1]}, span, context);
        arguments.erase(arguments.begin());
    }
    const auto math = mathFunctions().find(standard);
    const bool isMath = math != mathFunctions().end();
    const std::size_t arity = isMath                 ? math->second.parameters.size()
                              : isAbsolute(standard) ? 1
                                                     : 2;
    if (arguments.size() != arity)
        failAt(span, msg("%1 takes %2 arguments, not %3.", code(name), arity, arguments.size()));
    if (isMath)
        return mathCall(standard, withoutStd(name) != name, std::move(arguments), span, context);
    if (isRoundedDivision(standard))
        return roundedDivision(standard, arguments, span);
    if (isAbsolute(standard))
        return absolute(standard, std::move(arguments.front()), span, context);
    if (comparisonMacros().contains(standard))
        return operationExpr(comparisonMacros().at(standard), std::move(arguments), span, context);
    return minOrMax(standard, std::move(arguments), span, context);
}

} // namespace tilescope::inline parse
