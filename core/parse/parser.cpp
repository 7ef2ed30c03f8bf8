#include "core/parse/parser.h"

#include "core/ir/language_tables.h"
#include "core/parse/calls.h"
#include "core/parse/folding.h"
#include "core/parse/marks.h"
#include "core/parse/nest_builder.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline parse {
namespace {

using syntax::Expression;
using syntax::Item;

constexpr std::size_t kLongestText = 1 << 20;

bool isCallOf(const Expression& expression, std::string_view name, std::size_t arguments)
{
    return expression.kind == Expression::Kind::Call && expression.text == name &&
           expression.operands.size() == arguments;
}

Expression withoutAmpersand(const Expression& expression)
{
    return expression.kind == Expression::Kind::Address ? expression.operands[0] : expression;
}

} // namespace

NestBuilder::NestBuilder(const syntax::Program& syntax, const Parameters& given,
                         const ParseOptions& options)
    : m_syntax(syntax),
      m_program{.parameters = given, .notes = syntax.notes},
      m_uses(nameUsesOf(syntax)),
      m_scope(m_program, m_uses, m_context, options)
{
}

ParsedProgram NestBuilder::build()
{
    for (const syntax::Declaration& constant : m_syntax.constants) {
        Expr value = m_scope.unwrapped(*constant.initialiser);
        if (value.type != ScalarType::I32)
            value = wrapped(std::move(value), m_scope.coordinateContext());
        m_scope.addParameter(constant.name, std::move(value), constant.span);
    }
    addItems(m_syntax.items, m_program.nest.body);
    applyMarks(m_syntax.rootMarks, m_program.nest, m_scope);
    orderArrays(m_scope.finishArrays());
    return std::move(m_program);
}

void NestBuilder::addItems(const std::vector<Item>& items, Block& block)
{
    for (const Item& item : items) {
        if (item.kind == Item::Kind::Declaration) {
            addDeclaration(item, block);
            continue;
        }
        m_scope.open();
        if (item.kind == Item::Kind::Expression) {
            addStatement(item, block);
        } else if (item.kind == Item::Kind::For) {
            addLoop(item, block);
        } else if (item.kind == Item::Kind::If) {
            addIf(item, block);
        } else {
            refuseMarks(item.marks);
            addItems(item.body, block);
        }
        m_scope.close();
        if (item.kind == Item::Kind::For && !item.declaresCounter)
            m_scope.markUsedAsCounter(item.parts[0].operands[0].text);
    }
}

void NestBuilder::addIf(const Item& item, Block& block)
{
    refuseMarks(item.marks);
    If branch{.condition = m_scope.coordinate(item.parts[0]), .span = item.span};
    ++m_depth;
    for (const bool holds : {true, false}) {
        m_context.enterTest(branch.condition, holds);
        m_scope.open();
        addItems(holds ? item.body : item.otherwise, holds ? branch.then : branch.otherwise);
        m_scope.close();
        m_context.leaveTest();
    }
    --m_depth;
    block.push_back({std::move(branch)});
}

std::string NestBuilder::nextStatementName(const std::string& label)
{
    std::string name = "S" + std::to_string(++m_statementCount);
    while (m_uses.labels.contains(name))
        name += "_";
    return label.empty() ? name : label;
}

Node NestBuilder::placed(Statement statement) const
{
    if (statement.role == Statement::Role::Compute) {
        for (const Loop* loop : m_context.loops()) {
            statement.originNames.push_back(loop->name);
            statement.origin.push_back(Index::variable(loop->id));
        }
    }
    return {std::move(statement)};
}

void NestBuilder::readAssignment(const Expression& assignment, Statement& statement)
{
    const Expression& right = assignment.operands[1];
    const bool isPlain = assignment.op == Operator::None;
    const bool isChained = right.kind == Expression::Kind::Assign && isPlain && right.text.empty();
    // The variable of an earlier loop may be set, but not read: not even by this statement.
    if (isPlain && !std::ranges::count(namesIn(right), assignment.operands[0].text))
        m_scope.noteAssignment(assignment.operands[0]);
    Expr target = m_scope.target(assignment.operands[0]);
    if (isChained) {
        readAssignment(right, statement);
        statement.chainedTargets.push_back(std::move(target));
        return;
    }
    statement.target = std::move(target);
    statement.op = assignment.op;
    statement.value = m_scope.value(right);
    requireOperandType(statement.op, commonType(statement.target.type, statement.value.type),
                       assignment.span);
}

void NestBuilder::addStatement(const Item& item, Block& block)
{
    const Expression& expression = item.parts[0];
    if (isCallOf(expression, "__syncthreads", 0)) {
        refuseMarks(item.marks);
        block.push_back({Barrier{}});
        return;
    }
    Statement statement{.name = item.label, .span = item.span};
    applyMarks(item.marks, statement, m_scope);
    if (expression.kind == Expression::Kind::Assign) {
        readAssignment(expression, statement);
    } else if (isCallOf(expression, "atomicAdd", 2)) {
        statement.target = m_scope.target(withoutAmpersand(expression.operands[0]));
        statement.op = Operator::Add;
        statement.value = m_scope.value(expression.operands[1]);
        // Unlike `+=`, the function converts what it adds before it adds it.
        if (commonType(statement.target.type, statement.value.type) !=
                promotedType(statement.target.type) &&
            isFloating(statement.value.type))
            statement.value = implicitCast(std::move(statement.value), statement.target.type);
        statement.isAtomic = true;
    } else if (isCallOf(expression, "prefetch", 1) ||
               isCallOf(expression, "__builtin_prefetch", 1)) {
        statement.target = m_scope.target(withoutAmpersand(expression.operands[0]));
        statement.role = Statement::Role::Prefetch;
    } else {
        if (expression.kind == Expression::Kind::Call)
            requireFunction(expression.text, expression.span);
        failAt(item.span, msg("This statement stores nothing."),
               msg("Write it as %1.", code("B[i] = A[i];")));
    }
    if (statement.role == Statement::Role::Compute)
        statement.name = nextStatementName(item.label);
    block.push_back(placed(std::move(statement)));
}

Result<ParsedProgram> parseProgram(std::string_view text, const Parameters& given,
                                   const ParseOptions& options)
{
    if (text.size() > kLongestText)
        return badInput({Span::Text::Program, 1, 1, 0}, msg("The program is longer than 1 MiB."),
                        msg("Keep only the loops that you want to study."));
    try {
        const syntax::Program syntax = syntax::readProgram(expandMacros(tokenize(text), given));
        return NestBuilder(syntax, given, options).build();
    } catch (const ParseError& error) {
        return Failure(error.diagnostic);
    } catch (const IndexOverflow&) {
        return badInput({Span::Text::Program, 1, 1, 0},
                        msg("The program's bounds or subscripts are too large to compute with."),
                        msg("Use smaller numbers."));
    }
}

} // namespace tilescope::inline parse
