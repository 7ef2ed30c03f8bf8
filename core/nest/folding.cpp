#include "core/nest/folding.h"

#include "core/base/text.h"
#include "core/nest/parser.h"
#include "core/nest/tokens.h"
#include "core/nest/value.h"
#include "core/nest/words.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <climits>
#include <cstdlib>

namespace tilescope {
namespace {

bool areIndices(const std::vector<Expr>& operands)
{
    return std::ranges::all_of(operands,
                               [](const Expr& part) { return part.kind == Expr::Kind::Index; });
}

Expr indexAt(Index index, Span span)
{
    return {.index = std::move(index), .span = span};
}

/// C rounds a quotient towards zero, and `Index` rounds down. They agree on the magnitude.
Index truncating(Operator op, const Index& a, std::int64_t divisor, const LoopContext& context)
{
    const auto ofMagnitude = [&](const Index& magnitude) {
        return op == Operator::Divide
                   ? floorDiv(magnitude, std::abs(divisor)) * (divisor < 0 ? -1 : 1)
                   : floorMod(magnitude, std::abs(divisor));
    };
    const Range range = context.rangeHere(a);
    if (range.low >= 0)
        return ofMagnitude(a);
    if (range.high <= 0)
        return -ofMagnitude(-a);
    return ofMagnitude(maximum(a, 0)) - ofMagnitude(maximum(-a, 0));
}

std::optional<Index> foldedWithConstant(Operator op, const Index& a, std::int64_t b,
                                        const LoopContext& context)
{
    const bool isShift = op == Operator::ShiftLeft || op == Operator::ShiftRight;
    if (op == Operator::Multiply)
        return a * b;
    if (op == Operator::Divide || op == Operator::Remainder)
        return truncating(op, a, b, context);
    if (isShift && b >= 0 && b < 62)
        return op == Operator::ShiftLeft ? a * (std::int64_t{1} << b)
                                         : floorDiv(a, std::int64_t{1} << b);
    if (op == Operator::BitAnd && b >= 0 && std::has_single_bit(static_cast<std::uint64_t>(b) + 1))
        return floorMod(a, b + 1);
    if (a.isConstant() && op >= Operator::BitAnd)
        return Index(
            applied(op, ScalarType::I64, {.integer = a.constant()}, {.integer = b}).integer);
    return std::nullopt;
}

std::optional<Index> folded(Operator op, const Index& a, const Index& b, const LoopContext& context)
{
    if (op == Operator::Negate || op == Operator::BitNot)
        return -a - (op == Operator::BitNot ? 1 : 0);
    if (op == Operator::Not)
        return a.isConstant() ? std::optional(Index(a.constant() == 0 ? 1 : 0)) : std::nullopt;
    if (op == Operator::Add || op == Operator::Subtract)
        return op == Operator::Add ? a + b : a - b;
    if (b.isConstant())
        return foldedWithConstant(op, a, b.constant(), context);
    if (a.isConstant() && (op == Operator::Multiply || op == Operator::BitAnd))
        return foldedWithConstant(op, b, a.constant(), context);
    return std::nullopt;
}

/// Other spellings that textbooks and tools use.
std::string standardName(const std::string& name)
{
    static const std::map<std::string_view, std::string_view> spellings{
        {"MIN", "min"},         {"MAX", "max"},     {"ABS", "abs"},     {"labs", "abs"},
        {"floord", "floordiv"}, {"__expf", "expf"}, {"__logf", "logf"}, {"__sinf", "sinf"},
        {"__cosf", "cosf"},     {"__powf", "powf"}};
    const auto found = spellings.find(name);
    return found == spellings.end() ? name : std::string(found->second);
}

bool isRoundedDivision(std::string_view name)
{
    return name == "floordiv" || name == "floormod" || name == "ceild";
}

Expr roundedDivision(const std::string& name, const std::vector<Expr>& operands, Span span)
{
    const Index& a = operands[0].index;
    const std::int64_t divisor = operands[1].index.constant();
    if (!areIndices(operands) || !operands[1].index.isConstant() || divisor <= 0)
        failAt(span, msg("%1 divides a sum of loop variables by a positive constant.", code(name)),
               msg("Use %1 or %2 for anything else.", code("/"), code("%")));
    if (name == "floormod")
        return indexAt(floorMod(a, divisor), span);
    return indexAt(name == "ceild" ? ceilDiv(a, divisor) : floorDiv(a, divisor), span);
}

Expr minMaxOrAbs(const std::string& name, std::vector<Expr> operands, Span span)
{
    const Index& a = operands.front().index;
    const Index& b = operands.back().index;
    if (areIndices(operands))
        return indexAt(name == "min" ? minimum(a, b) : maximum(a, name == "max" ? b : -a), span);
    return {.kind = Expr::Kind::Call,
            .type = commonType(operands.front().type, operands.back().type),
            .operands = std::move(operands),
            .function = name,
            .span = span};
}

Message adviceOnCalling(const std::string& name)
{
    if (name.ends_with("printf") || name == "puts" || name == "free" || name == "assert")
        return msg("Remove it: only the loops matter.");
    if (name.find("rand") != std::string::npos)
        return msg("Remove it: every array starts with random values.");
    if (name == "sizeof" || name == "strlen")
        return msg("Write the size as a number or a parameter.");
    const auto nearest = nearestWord(name, vocabulary().functions);
    return nearest && *nearest != name
               ? msg("Did you mean %1?", code(*nearest))
               : msg("Write out what it does. An array's element is written %1.", code("A[i][j]"));
}

} // namespace

Expr numberExpr(std::string_view spelling, Span span)
{
    if (spelling.starts_with('\''))
        return indexAt(spelling[1], span);
    const std::string text = lowerCase(spelling);
    const bool isHex = text.starts_with("0x");
    const char* end = text.data() + text.size();
    if (!isHex && text.find_first_of(".e") != std::string::npos) {
        Expr real{.kind = Expr::Kind::Real, .type = ScalarType::F64, .span = span};
        const auto [rest, error] = std::from_chars(text.data(), end, real.real);
        const std::string_view suffix(rest, end);
        if (suffix == "f") {
            real.type = ScalarType::F32;
            real.real = static_cast<float>(real.real);
        }
        if (error == std::errc() && (suffix.empty() || suffix == "f" || suffix == "l"))
            return real;
    }
    std::int64_t value = 0;
    const int base = isHex ? 16 : text.starts_with('0') ? 8 : 10;
    const auto [rest, error] = std::from_chars(text.data() + (isHex ? 2 : 0), end, value, base);
    const std::string_view suffix(rest, end);
    if (error == std::errc::result_out_of_range || value >= kIndexLimit)
        failAt(span, msg("%1 is too large.", code(spelling)), msg("Use smaller sizes."));
    if (error != std::errc() || suffix.find_first_not_of("ul") != std::string_view::npos)
        failAt(span, msg("%1 is not a number.", code(spelling)),
               msg("Write numbers as %1 or %2, and products as %3.", code("12"), code("0.5f"),
                   code("2*i")));
    const bool isLong = suffix.find('l') != std::string_view::npos || value > UINT_MAX;
    if (suffix.find('u') != std::string_view::npos || (isHex && !isLong && value > INT_MAX))
        return castExpr(isLong ? ScalarType::U64 : ScalarType::U32, indexAt(value, span), span);
    return suffix.empty() ? indexAt(value, span)
                          : castExpr(ScalarType::I64, indexAt(value, span), span);
}

Expr castExpr(ScalarType type, Expr operand, Span span)
{
    if (type == ScalarType::I32 && operand.kind == Expr::Kind::Index && operand.type == type)
        return operand;
    Expr cast{.kind = Expr::Kind::Cast, .type = type, .span = span};
    cast.operands.push_back(std::move(operand));
    return cast;
}

void requireOperandType(Operator op, ScalarType type, Span span)
{
    const bool needsIntegers =
        op == Operator::BitNot || (op >= Operator::Remainder && op <= Operator::BitXor);
    if (needsIntegers && isFloating(type))
        failAt(span, msg("%1 works only on integers.", code(symbolOf(op))),
               op == Operator::BitXor
                   ? msg("For a power, write %1.", code("pow(x, 2)"))
                   : msg("Declare the values as %1, or cast them.", code("int")));
}

Expr operationExpr(Operator op, std::vector<Expr> operands, Span span, const LoopContext& context)
{
    const Expr& a = operands.front();
    const Expr& b = operands.back();
    const bool isShift = op == Operator::ShiftLeft || op == Operator::ShiftRight;
    const ScalarType common = commonType(a.type, b.type);
    requireOperandType(op, common, span);
    if ((op == Operator::Divide || op == Operator::Remainder) && !isFloating(common) &&
        b.kind == Expr::Kind::Index && b.index == 0)
        failAt(span, msg("This divides by zero."), msg("Check the sizes in it."));
    if (op == Operator::Negate && a.kind == Expr::Kind::Real)
        return {.kind = Expr::Kind::Real, .type = a.type, .real = -a.real, .span = span};
    if (areIndices(operands))
        if (const auto index = folded(op, a.index, b.index, context))
            return indexAt(*index, span);
    const bool isTest = op == Operator::Not || op >= Operator::Less;
    return {.kind = Expr::Kind::Operation,
            .type = isTest    ? ScalarType::I32
                    : isShift ? commonType(a.type, a.type)
                              : common,
            .op = op,
            .operands = std::move(operands),
            .span = span};
}

Expr selectExpr(std::vector<Expr> operands, Span span)
{
    const Expr& test = operands[0];
    const Index& then = operands[1].index;
    const Index& otherwise = operands[2].index;
    if (areIndices(operands) && test.index.isConstant())
        return indexAt(test.index == 0 ? otherwise : then, span);
    if (areIndices({operands[1], operands[2]}) && test.op >= Operator::Less &&
        test.op <= Operator::GreaterEqual && isAffine(test)) {
        // `a < b ? a : b` is how C spells a minimum.
        const Index excess = test.operands[0].index - test.operands[1].index;
        const Index thenGains = test.op <= Operator::LessEqual ? -excess : excess;
        if (thenGains == then - otherwise)
            return indexAt(maximum(then, otherwise), span);
        if (thenGains == otherwise - then)
            return indexAt(minimum(then, otherwise), span);
    }
    return {.kind = Expr::Kind::Select,
            .type = commonType(operands[1].type, operands[2].type),
            .operands = std::move(operands),
            .span = span};
}

void requireFunction(const std::string& name, Span span)
{
    const std::string standard = standardName(name);
    if (mathFunctions().contains(standard) || isRoundedDivision(standard) || standard == "min" ||
        standard == "max" || standard == "abs")
        return;
    failAt(span,
           msg("%1 cannot be called here: only the functions of %2 can.", code(name),
               code("<math.h>")),
           adviceOnCalling(name));
}

Expr callExpr(const std::string& name, std::vector<Expr> operands, Span span)
{
    const std::string standard = standardName(name);
    while ((standard == "min" || standard == "max") && operands.size() > 2) {
        operands[1] = minMaxOrAbs(standard, {operands[0], operands[1]}, span);
        operands.erase(operands.begin());
    }
    const auto math = mathFunctions().find(standard);
    const bool isMath = math != mathFunctions().end();
    const std::size_t arity = isMath ? math->second.arity : standard == "abs" ? 1 : 2;
    if (operands.size() != arity)
        failAt(span, msg("%1 takes %2 arguments, not %3.", code(name), arity, operands.size()));
    if (isRoundedDivision(standard))
        return roundedDivision(standard, operands, span);
    if (!isMath)
        return minMaxOrAbs(standard, std::move(operands), span);
    return {.kind = Expr::Kind::Call,
            .type = math->second.type,
            .operands = std::move(operands),
            .function = standard,
            .span = span};
}

} // namespace tilescope
