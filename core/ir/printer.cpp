#include "core/ir/printer.h"

#include "core/base/text.h"
#include "core/ir/control_flow.h"
#include "core/ir/language_tables.h"
#include "core/ir/walk.h"
#include "core/ir/warp_functions.h"

#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline ir {
namespace {

constexpr int kSelect = 0;
constexpr int kPrefix = 11;
constexpr int kAtom = 12;

bool isReserved(const std::string& name)
{
    static const std::set<std::string_view> words{
        "for",    "if",       "else",     "while",  "do",       "switch",   "case",    "default",
        "break",  "continue", "goto",     "const",  "static",   "register", "typedef", "struct",
        "union",  "enum",     "unsigned", "signed", "return",   "void",     "auto",    "extern",
        "inline", "volatile", "restrict", "sizeof", "INFINITY", "HUGE_VAL", "NAN"};
    return words.contains(name) || namedTypes().contains(name);
}

std::string claimName(const std::string& wanted, std::set<std::string>& visible)
{
    const std::string base = identifierFor(wanted);
    std::string name = base;
    for (int copy = 2; !visible.insert(name).second; ++copy)
        name = base + "_" + std::to_string(copy);
    return name;
}

std::string realText(const Expr& real)
{
    const bool isDouble = real.type == ScalarType::F64;
    if (std::isnan(real.real))
        return std::string(std::signbit(real.real) ? "-" : "") + (isDouble ? "(double)NAN" : "NAN");
    if (std::isinf(real.real))
        return std::string(real.real < 0 ? "-" : "") + (isDouble ? "HUGE_VAL" : "INFINITY");
    std::string text = real.type == ScalarType::F32
                           ? fmt::format("{}", static_cast<float>(real.real))
                           : fmt::format("{}", real.real);
    if (isFloating(real.type) && text.find_first_of(".e") == std::string::npos)
        text += ".0";
    return isFloating(real.type) && !isDouble ? text + "f" : text;
}

std::string integerText(std::int64_t number, ScalarType type)
{
    if (isUnsigned(type))
        return fmt::format("{}u{}", static_cast<std::uint64_t>(number),
                           type == ScalarType::U64 ? "l" : "");
    // The smallest long has no literal, since its magnitude does not fit a long.
    return number == INT64_MIN ? fmt::format("({}L - 1)", number + 1) : fmt::format("{}L", number);
}

} // namespace

struct Printer::PrintedExpr {
    std::string text;
    int precedence = kAtom;

    [[nodiscard]] std::string parenthesizedFor(int needed) const
    {
        return precedence < needed ? "(" + text + ")" : text;
    }
};

std::string identifierFor(std::string name)
{
    std::ranges::replace_if(
        name, [](unsigned char character) { return std::isalnum(character) == 0; }, '_');
    if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0)
        return "_" + name;
    return isReserved(name) ? name + "_" : name;
}

std::string declarationText(const Array& array, const std::string& name)
{
    std::string text(typeName(array.type));
    if (!array.fields.empty()) {
        text = "struct {";
        for (const Field& field : array.fields) {
            if (field.alignmentBytes > 0)
                text += fmt::format(" alignas({})", field.alignmentBytes);
            text += fmt::format(" {} {};", typeName(field.type), field.name);
        }
        text += " }";
    }
    text += " " + name;
    for (std::size_t at = 0; at + (array.fields.empty() ? 0 : 1) < array.extents.size(); ++at)
        text += fmt::format("[{}]", array.extents[at]);
    return text;
}

Printer::Printer(const Nest& nest, Spelling spelling, std::optional<ScalarType> variableType)
    : m_nest(nest),
      m_spelling(std::move(spelling)),
      m_variableType(variableType ? *variableType : variableTypeOf(nest)),
      m_arrayNames(nest.arrays.size()),
      m_loopNames(nest.loopCount),
      m_ranges(loopRanges(nest))
{
    std::vector<int> declarations(nest.arrays.size());
    forEach<Declare>(nest.body, [&](const Declare& declare) { ++declarations[declare.array]; });
    std::set<std::string> visible;
    for (std::size_t array = 0; array < nest.arrays.size(); ++array)
        if (declarations[array] != 1)
            m_arrayNames[array] = claimName(nest.arrays[array].name, visible);
    chooseNames(nest.body, visible);
}

void Printer::chooseNames(const Block& block, std::set<std::string>& visible)
{
    std::vector<std::string> declaredHere;
    for (const Node& node : block) {
        if (const auto* loop = node.as<Loop>(); loop && loop->form == Loop::Form::Once) {
            // Only a function's name is printed, and it stays taken.
            m_loopNames[loop->id] =
                isRecursive(*loop) ? claimName(loop->name, visible) : identifierFor(loop->name);
            chooseNames(loop->body, visible);
        } else if (loop) {
            // Generated code counts an open loop's iterations, beside a scalar of the loop's name.
            const bool isOpen = loop->form == Loop::Form::Open;
            m_loopNames[loop->id] = claimName(loop->name + (isOpen ? "_trips" : ""), visible);
            chooseNames(loop->body, visible);
            visible.erase(m_loopNames[loop->id]);
        } else if (const auto* branch = node.as<If>()) {
            chooseNames(branch->then, visible);
            chooseNames(branch->otherwise, visible);
        } else if (const auto* local = node.as<Declare>();
                   local && arrayName(local->array).empty()) {
            m_arrayNames[local->array] = claimName(m_nest.arrays[local->array].name, visible);
            declaredHere.push_back(arrayName(local->array));
        }
    }
    for (const std::string& name : declaredHere)
        visible.erase(name);
}

/// Without the term's coefficient.
Printer::PrintedExpr Printer::printed(const Index::Term& term) const
{
    using Kind = Index::Term::Kind;
    if (term.kind == Kind::Variable)
        return {loopName(term.loop)};
    if (term.kind == Kind::Min || term.kind == Kind::Max) {
        std::string result = text(term.operands.front());
        for (const Index& operand : std::span(term.operands).subspan(1))
            result = fmt::format("{}({}, {})", term.kind == Kind::Min ? "min" : "max", result,
                                 text(operand));
        return {result};
    }
    const bool isQuotient = term.kind == Kind::FloorDiv;
    const PrintedExpr operand = printed(term.operands.front());
    if (rangeOf(term.operands.front(), m_ranges).low < 0)
        return {
            fmt::format("floor{}({}, {})", isQuotient ? "div" : "mod", operand.text, term.divisor)};
    const int precedence = precedenceOf(Operator::Divide);
    return {fmt::format("{} {} {}", operand.parenthesizedFor(precedence), isQuotient ? '/' : '%',
                        term.divisor),
            precedence};
}

Printer::PrintedExpr Printer::printed(const Index& index) const
{
    std::vector<std::pair<bool, PrintedExpr>> parts; // Each with whether it is subtracted.
    for (const Index::Term& term : index.terms()) {
        PrintedExpr part = printed(term);
        if (const std::int64_t size = std::abs(term.coefficient); size != 1)
            part = {fmt::format("{}*{}", size, part.parenthesizedFor(kAtom)),
                    precedenceOf(Operator::Multiply)};
        parts.emplace_back(term.coefficient < 0, std::move(part));
    }
    if (index.constant() != 0 || parts.empty())
        parts.emplace_back(index.constant() < 0,
                           PrintedExpr{std::to_string(std::abs(index.constant()))});
    // `7 - i` reads better than `-i + 7`.
    const auto added = std::ranges::find(parts, false, &std::pair<bool, PrintedExpr>::first);
    if (added != parts.end())
        std::rotate(parts.begin(), added, added + 1);

    PrintedExpr sum = parts[0].first
                          ? PrintedExpr{"-" + parts[0].second.parenthesizedFor(kAtom), kPrefix}
                          : parts[0].second;
    for (const auto& [isSubtracted, part] : std::span(parts).subspan(1))
        sum = {sum.text + (isSubtracted ? " - " : " + ") + part.text, precedenceOf(Operator::Add)};
    return sum;
}

std::string Printer::reference(const Expr& expr) const
{
    const Array& array = m_nest.arrays[expr.array];
    std::string result = arrayName(expr.array);
    for (const Expr& subscript : expr.operands) {
        if (!array.fields.empty() && &subscript == &expr.operands.back())
            result += "." + array.fields[subscript.index.constant()].name;
        else
            result += "[" + text(subscript) + "]";
    }
    return result;
}

ScalarType Printer::typeOfText(const Expr& expr) const
{
    if (expr.kind != Expr::Kind::Index)
        return promotedType(expr.type);
    if (!expr.index.isConstant())
        return m_variableType;
    return std::abs(expr.index.constant()) > INT_MAX ? ScalarType::I64 : ScalarType::I32;
}

Printer::PrintedExpr Printer::typed(const Expr& expr) const
{
    const ScalarType type = promotedType(expr.type);
    if (typeOfText(expr) == type)
        return printed(expr);
    if (expr.index.isConstant() && type != ScalarType::I32)
        return {integerText(expr.index.constant(), type),
                expr.index.constant() < 0 ? kPrefix : kAtom};
    return {fmt::format("({}){}", typeName(type), printed(expr).parenthesizedFor(kPrefix)),
            kPrefix};
}

std::array<Printer::PrintedExpr, 2> Printer::balanced(const Expr& a, const Expr& b) const
{
    const ScalarType type = commonType(a.type, b.type);
    const ScalarType first = typeOfText(unconverted(a));
    const ScalarType second = typeOfText(unconverted(b));
    // A cast on either side may be enough. One on a constant is only a suffix.
    const bool prefersSecond = b.kind == Expr::Kind::Index && b.index.isConstant();
    const bool castsFirst =
        commonType(first, second) != type &&
        (commonType(first, type) != type || (!prefersSecond && commonType(type, second) == type));
    const bool castsSecond = commonType(castsFirst ? type : first, second) != type;
    return {castsFirst ? typed(a) : printed(unconverted(a)),
            castsSecond ? typed(b) : printed(unconverted(b))};
}

Printer::PrintedExpr Printer::operation(const Expr& expr) const
{
    const Expr& a = expr.operands.front();
    const Expr& b = expr.operands.back();
    const bool needsOnlyValues =
        expr.op == Operator::Not || expr.op >= Operator::And || isAffine(expr);
    const auto promoted = [&] {
        return needsOnlyValues || typeOfText(unconverted(a)) == a.type ? printed(unconverted(a))
                                                                       : typed(a);
    };
    if (expr.operands.size() == 1)
        return {std::string(symbolOf(expr.op)) + promoted().parenthesizedFor(kAtom), kPrefix};
    const auto [left, right] =
        needsOnlyValues || isShift(expr.op) ? std::array{promoted(), printed(b)} : balanced(a, b);
    const int precedence = precedenceOf(expr.op);
    // Few readers know how tightly the operators on bits bind.
    const bool isOnBits = expr.op >= Operator::ShiftLeft && expr.op <= Operator::BitXor;
    return {fmt::format("{} {} {}", left.parenthesizedFor(isOnBits ? kPrefix : precedence),
                        symbolOf(expr.op),
                        right.parenthesizedFor(isOnBits ? kPrefix : precedence + 1)),
            precedence};
}

Printer::PrintedExpr Printer::call(const Expr& expr) const
{
    std::vector<std::string> arguments;
    if (expr.function == "min" || expr.function == "max") {
        for (const PrintedExpr& argument : balanced(expr.operands[0], expr.operands[1]))
            arguments.push_back(argument.text);
    } else {
        // The type of a warp function's value picks the overload.
        const bool isOverloaded = warpFunctionNamed(expr.function).has_value();
        for (const Expr& argument : expr.operands)
            arguments.push_back(isOverloaded && arguments.size() == 1
                                    ? typed(argument).text
                                    : text(unconverted(argument)));
    }
    return {expr.function + "(" + joined(arguments, ", ") + ")"};
}

Printer::PrintedExpr Printer::printed(const Expr& expr) const
{
    if (const auto other = m_spelling ? m_spelling(expr) : std::nullopt)
        return {*other, std::isalpha(other->front()) != 0 ? kAtom : kPrefix};
    const std::vector<Expr>& operands = expr.operands;
    switch (expr.kind) {
    case Expr::Kind::Index:
        return printed(expr.index);
    case Expr::Kind::Integer:
        return {integerText(expr.integer, expr.type), kPrefix};
    case Expr::Kind::Real:
        return {realText(expr), std::signbit(expr.real) ? kPrefix : kAtom};
    case Expr::Kind::Reference:
        return {reference(expr)};
    case Expr::Kind::Operation:
        return operation(expr);
    case Expr::Kind::Select: {
        const auto [then, otherwise] = balanced(operands[1], operands[2]);
        return {fmt::format("{} ? {} : {}", printed(operands[0]).parenthesizedFor(kSelect + 1),
                            then.parenthesizedFor(kSelect + 1), otherwise.text),
                kSelect};
    }
    case Expr::Kind::Cast:
        return {fmt::format("({}){}", typeName(expr.type),
                            printed(operands[0]).parenthesizedFor(kPrefix)),
                kPrefix};
    case Expr::Kind::Call:
        break;
    }
    return call(expr);
}

std::string Printer::text(const Index& index) const
{
    return printed(index).text;
}

std::string Printer::text(const Expr& expr) const
{
    return printed(expr).text;
}

std::string Printer::rightSide(const Statement& statement) const
{
    const Operator op = statement.op;
    const ScalarType target = statement.target.type;
    const Expr& value = statement.value;
    const bool needsOnlyValue = op == Operator::None || isShift(op);
    return needsOnlyValue || commonType(target, typeOfText(value)) == commonType(target, value.type)
               ? text(value)
               : typed(value).text;
}

std::string Printer::text(const Statement& statement) const
{
    if (statement.role == Statement::Role::Prefetch)
        return "prefetch(" + text(statement.target) + ")";
    std::string result = fmt::format("{} {}= {}", text(statement.target), symbolOf(statement.op),
                                     rightSide(statement));
    for (const Expr& target : statement.chainedTargets)
        result = fmt::format("{} = {}", text(target), result);
    return result;
}

} // namespace tilescope::inline ir
