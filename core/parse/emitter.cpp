#include "core/parse/emitter.h"

#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

/// Under a second's work, beyond what it takes to read the text a few times.
constexpr std::int64_t kMostParserSteps = 600'000;
constexpr std::int64_t kStepsPerPart = 16;
constexpr int kDeepestBlocks = 300;

} // namespace

Emitter::Emitter(ParsedProgram& program, const NameUses& uses)
    : m_program(program), m_uses(uses), m_block(&program.nest.body)
{
}

ExprContext Emitter::context()
{
    return {m_loops, m_program.notes, isCoordinate};
}

ExprContext Emitter::quietContext(bool isForCoordinate)
{
    return {m_loops, m_droppedNotes, isForCoordinate, true};
}

void Emitter::note(Span place, Message message, Message hint)
{
    const std::string text = message.text();
    if (std::ranges::none_of(m_program.notes,
                             [&](const Diagnostic& other) { return other.message.text() == text; }))
        m_program.notes.push_back(
            {Diagnostic::Kind::Note, place, std::move(message), std::move(hint)});
}

void Emitter::add(Statement statement)
{
    charge(1);
    ++m_statementsAdded;
    statement.span = span;
    statement.name = label;
    if (statement.role == Statement::Role::Compute) {
        if (!name)
            name = nextName(label);
        statement.name = *name;
        for (const Loop* loop : m_loops.loops()) {
            statement.originNames.push_back(loop->name);
            statement.origin.push_back(Index::variable(loop->id));
        }
    }
    add(Node{std::move(statement)});
}

Block Emitter::collect(const Action& action)
{
    Block nodes;
    const ScopedValue redirected(m_block, &nodes);
    action();
    return nodes;
}

Block Emitter::collectIf(const Expr& condition, bool holds, const Action& action)
{
    const ScopedValue deeper(depth, depth + 1);
    const ScopedValue uncertain(dataDepth, dataDepth + (isAffine(condition) ? 0 : 1));
    if (depth > kDeepestBlocks)
        failAt(span, msg("This is nested more than %1 deep.", kDeepestBlocks),
               msg("Break it into several statements."));
    m_loops.enterTest(condition, holds);
    Block nodes = collect(action);
    m_loops.leaveTest();
    return nodes;
}

Block Emitter::collectIn(const Loop& loop, const Action& action)
{
    const ScopedValue deeper(depth, depth + 1);
    m_loops.enterLoop(loop);
    Block nodes = collect(action);
    m_loops.leaveLoop();
    return nodes;
}

LoopId Emitter::newLoopId()
{
    m_loops.addVariable();
    return nest().newLoopId();
}

void Emitter::addLoop(const std::string& loopName, std::int64_t trips,
                      const std::function<void(const Index&)>& body, Loop::Mode mode)
{
    Loop loop{.id = newLoopId(), .name = loopName, .upper = trips, .mode = mode, .span = span};
    loop.body = collectIn(loop, [&] { body(Index::variable(loop.id)); });
    add(Node{std::move(loop)});
}

std::string Emitter::nextName(const std::string& own)
{
    std::string numbered = "S" + std::to_string(++namesTaken);
    while (m_uses.labels.contains(numbered))
        numbered += "_";
    return own.empty() ? numbered : own;
}

void Emitter::nameTheRest(Block& nodes)
{
    forEach<Statement>(nodes, [&](Statement& statement) {
        if (statement.name.empty() && statement.role == Statement::Role::Compute)
            statement.name = nextName();
    });
}

void Emitter::charge(std::int64_t steps)
{
    m_steps += steps;
    if (m_steps > kMostParserSteps + kStepsPerPart * m_uses.parts)
        failAt(span, msg("The program is too long once its calls are written out."),
               msg("Keep only the loops that you want to study."));
}

} // namespace tilescope::inline parse
