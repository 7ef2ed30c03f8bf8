#include "kernels/codegen/expression_printer.h"

#include "core/base/text.h"
#include "core/ir/addresses.h"
#include "core/ir/free_name.h"
#include "core/ir/language_tables.h"
#include "kernels/codegen/helpers.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline codegen {
namespace {

/// A CPU's addresses are 64 bits wide, so `long` is fastest there. A GPU's registers have 32 bits.
ScalarType variableTypeFor(const Nest& nest, Dialect dialect)
{
    return dialect == Dialect::C ? ScalarType::I64 : variableTypeOf(nest);
}

/// Whether the dialect's own function is missing, or gives other results than the interpreter's.
bool needsHelper(const Expr& call, Dialect dialect)
{
    const std::string& name = call.function;
    if (dialect == Dialect::C)
        return name == "signbit";
    if (name == "min" || name == "max")
        return isFloating(call.type);
    return name == "isinf" || name == "isnormal" || name == "fpclassify" || name == "isunordered" ||
           name == "islessgreater";
}

bool isSingle(const Expr& expr)
{
    const std::vector<Index::Term>& terms = expr.index.terms();
    if (expr.kind != Expr::Kind::Index)
        return expr.kind != Expr::Kind::Operation && expr.kind != Expr::Kind::Select;
    return terms.empty() ||
           (terms.size() == 1 && expr.index == Index::variable(terms.front().loop));
}

} // namespace

ExpressionPrinter::ExpressionPrinter(const Nest& nest, Dialect dialect, std::string function)
    : m_nest(nest),
      m_dialect(dialect),
      m_function(std::move(function)),
      m_printer(
          nest, [this](const Expr& expr) { return spelling(expr); },
          variableTypeFor(nest, dialect)),
      m_indexType(dialect == Dialect::Cuda && m_printer.variableType() == ScalarType::I64
                      ? "ts_long"
                      : typeText(m_printer.variableType()))
{
}

ExpressionPrinter::Shape ExpressionPrinter::shapeOf(const Array& array) const
{
    std::vector<int> order = storedOrderOf(array);
    const int field = array.fields.empty() ? -1 : static_cast<int>(order.size()) - 1;
    if (m_dialect == Dialect::Cuda)
        std::erase_if(order, [&](int dimension) { return dimension < array.threadDimensions; });
    const auto split = std::ranges::find(order, field);
    return {{order.begin(), split}, {split == order.end() ? split : split + 1, order.end()}};
}

std::string ExpressionPrinter::extents(const Array& array, std::span<const int> dimensions) const
{
    std::string text;
    for (const int dimension : dimensions) {
        const bool isFastest = dimension == storedOrderOf(array).back();
        text += fmt::format("[{}]", array.extents[dimension] + (isFastest ? array.padding : 0));
    }
    return text;
}

std::string ExpressionPrinter::elementType(ArrayId array) const
{
    if (m_nest.arrays[array].fields.empty())
        return typeText(m_nest.arrays[array].type);
    return fmt::format("struct {}_element{}", m_function, array);
}

std::string ExpressionPrinter::declaration(ArrayId array, std::string type) const
{
    const Array& declared = m_nest.arrays[array];
    const Shape shape = shapeOf(declared);
    const bool isOneStruct = !declared.fields.empty() && shape.outer.empty();
    return fmt::format("{} {}{}", type.empty() ? elementType(array) : std::move(type),
                       arrayName(array), isOneStruct ? "[1]" : extents(declared, shape.outer));
}

std::string ExpressionPrinter::pointer(ArrayId array, const std::string& declarator) const
{
    const Shape shape = shapeOf(m_nest.arrays[array]);
    if (shape.outer.size() <= 1)
        return fmt::format("{}*{}{}", elementType(array), declarator.empty() ? "" : " ",
                           declarator);
    return fmt::format("{} (*{}){}", elementType(array), declarator,
                       extents(m_nest.arrays[array], std::span(shape.outer).subspan(1)));
}

std::string ExpressionPrinter::unusedName(const std::string& stem,
                                          std::set<std::string> others) const
{
    for (ArrayId array = 0; array < std::ssize(m_nest.arrays); ++array)
        others.insert(arrayName(array));
    for (LoopId loop = 0; loop < m_nest.loopCount; ++loop)
        others.insert(loopName(loop));
    return firstFree(stem, others);
}

std::string ExpressionPrinter::structTypes() const
{
    std::string text;
    for (ArrayId id = 0; id < std::ssize(m_nest.arrays); ++id) {
        const Array& array = m_nest.arrays[id];
        if (array.fields.empty())
            continue;
        const Shape shape = shapeOf(array);
        text += elementType(id) + " {\n";
        for (const Field& field : array.fields) {
            const std::string alignment =
                field.alignmentBytes > sizeBytes(field.type)
                    ? fmt::format("{}({}) ", m_dialect == Dialect::C ? "_Alignas" : "alignas",
                                  field.alignmentBytes)
                    : "";
            text += fmt::format("    {}{} {}{};\n", alignment, typeText(field.type), field.name,
                                extents(array, shape.inner));
        }
        if (shape.inner.empty() && array.padding > 0)
            text += fmt::format("    {} ts_padding[{}];\n", typeText(array.fields.back().type),
                                array.padding);
        text += "};\n\n";
    }
    return text;
}

std::string ExpressionPrinter::subscripts(const Expr& reference,
                                          std::span<const int> dimensions) const
{
    std::string text;
    for (const int dimension : dimensions) {
        const std::string subscript = value(reference.operands[dimension]);
        text += reference.provedInBounds
                    ? "[" + subscript + "]"
                    : fmt::format("[ts_inside({}, {}, {})]", subscript,
                                  m_nest.arrays[reference.array].extents[dimension],
                                  reference.reference + 1);
    }
    return text;
}

std::string ExpressionPrinter::place(const Expr& reference) const
{
    if (const auto found = substitutes.find(&reference); found != substitutes.end())
        return found->second;
    const Array& array = m_nest.arrays[reference.array];
    const Shape shape = shapeOf(array);
    std::string text = arrayName(reference.array) + subscripts(reference, shape.outer);
    if (!array.fields.empty())
        return text + (shape.outer.empty() ? "->" : ".") +
               array.fields[reference.operands.back().index.constant()].name +
               subscripts(reference, shape.inner);
    if (vectorized.contains(reference.array))
        return text + "[lane]";
    return indirect.contains(reference.array) ? "*" + text : text;
}

std::string ExpressionPrinter::operand(const Expr& expr, ScalarType type) const
{
    const std::string text = isSingle(expr) ? value(expr) : "(" + value(expr) + ")";
    const ScalarType written =
        expr.kind == Expr::Kind::Index ? m_printer.typeOfText(expr) : expr.type;
    return written == type ? text : "(" + typeText(type) + ")" + text;
}

std::string ExpressionPrinter::assignment(const Statement& statement) const
{
    const Expr& target = statement.target;
    if (statement.chainsOldValue) {
        const Statement update{.target = target, .op = statement.op, .value = statement.value};
        return fmt::format("do {{ const {} ts_old = {}; {}; {}; }} while (0)",
                           typeText(target.type), place(target), assignment(update),
                           chained(statement, "ts_old"));
    }
    const bool isPlain = statement.op == Operator::None;
    std::string text;
    const Expr& source = statement.value;
    if (isPlain && source.kind == Expr::Kind::Reference && source.type == target.type &&
        m_nest.arrays[source.array].readPath != ReadPath::Texture)
        text = place(target) + " = " + place(source); // Halves need no detour through float.
    else if (target.type == ScalarType::F16 && !isPlain)
        text = fmt::format("{0} = (float){0} {1} {2}", place(target), symbolOf(statement.op),
                           operand(statement.value, commonType(target.type, statement.value.type)));
    else
        text = fmt::format("{} {}= {}", place(target), symbolOf(statement.op),
                           m_printer.rightSide(statement));
    return chained(statement, text);
}

std::string ExpressionPrinter::chained(const Statement& statement, std::string text) const
{
    for (const Expr& target : statement.chainedTargets)
        text = fmt::format("{} = {}", place(target), text);
    return text;
}

std::string ExpressionPrinter::call(const Expr& call) const
{
    // C++ would choose the function by the arguments' types, so each conversion is spelt out.
    std::vector<std::string> arguments;
    arguments.reserve(call.operands.size());
    for (const Expr& argument : call.operands)
        arguments.push_back(argument.kind == Expr::Kind::Index ? operand(argument, argument.type)
                                                               : value(argument));
    return (needsHelper(call, m_dialect) ? "ts_" : "") + call.function + "(" +
           joined(arguments, ", ") + ")";
}

std::optional<std::string> ExpressionPrinter::spelling(const Expr& expr) const
{
    const std::string widened = expr.type == ScalarType::F16 ? "(float)" : "";
    switch (expr.kind) {
    case Expr::Kind::Reference:
        if (m_dialect == Dialect::Cuda && m_nest.arrays[expr.array].readPath == ReadPath::Texture)
            return fmt::format("{0}ts_fetch(ts_texture_{1}, {1}, {2})", widened,
                               arrayName(expr.array), place(expr));
        return widened + place(expr);
    case Expr::Kind::Cast:
        if (expr.type == ScalarType::F32 && expr.operands.front().type == ScalarType::F16)
            return value(expr.operands.front()); // A half is always widened where it is read.
        return fmt::format("{}({}){}", widened, typeText(expr.type),
                           isSingle(expr.operands.front())
                               ? value(expr.operands.front())
                               : "(" + value(expr.operands.front()) + ")");
    case Expr::Kind::Call:
        return call(expr);
    case Expr::Kind::Real:
        if (std::isnan(expr.real))
            return fmt::format("{}({})TS_NAN", std::signbit(expr.real) ? "-" : "",
                               typeText(expr.type));
        if (std::isinf(expr.type == ScalarType::F64 ? expr.real : static_cast<float>(expr.real)))
            return fmt::format("{}{}TS_INFINITY", expr.real < 0 ? "-" : "",
                               expr.type == ScalarType::F64 ? "(double)" : "");
        break;
    case Expr::Kind::Index:
    case Expr::Kind::Integer:
    case Expr::Kind::Operation:
    case Expr::Kind::Select:
        break;
    }
    return std::nullopt;
}

Expr storedValue(const Statement& statement)
{
    if (statement.op == Operator::None)
        return statement.value;
    const ScalarType type = statement.computationType();
    return {.kind = Expr::Kind::Operation,
            .type = type,
            .op = statement.op,
            .operands = {implicitCast(statement.target, type),
                         isShift(statement.op) ? statement.value
                                               : implicitCast(statement.value, type)}};
}

} // namespace tilescope::inline codegen
