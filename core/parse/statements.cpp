// The part of NestBuilder that reads statements, branches and jumps.

#include "core/ir/rewriting.h"
#include "core/parse/folding.h"
#include "core/parse/marks.h"
#include "core/parse/nest_builder.h"
#include "core/parse/structured_jumps.h"
#include "core/parse/syntax_reader.h"

#include <algorithm>
#include <ranges>

namespace tilescope::inline parse {

void NestBuilder::addItems(Items items)
{
    // A `goto` leaves a block around all that stands before its label.
    for (std::size_t at = items.size(); at-- > 1;) {
        if (!m_uses.jumpedTo.contains(items[at].label))
            continue;
        const syntax::Nesting nesting(m_recursionDepth, items[at].span);
        JumpTarget label{.kind = Item::Kind::Goto, .name = items[at].label};
        if (!m_setup && m_uses.leadsToKernel(items.first(at)))
            label.setupBlock = &m_emitter.block();
        withTarget(label, [&] { addItems(items.first(at)); });
        items = items.subspan(at);
        break;
    }
    int tests = 0;
    for (const Item& item : items) {
        if (!m_variables.flow.isReachable)
            break;
        if (const std::optional<Expr> holds = addItem(item)) {
            m_emitter.loops().enterTest(*holds, true);
            ++tests;
        }
    }
    while (tests-- > 0)
        m_emitter.loops().leaveTest();
}

void NestBuilder::addBlock(Items items)
{
    const OpenScope scope(m_scope);
    addItems(items);
}

std::optional<Expr> NestBuilder::addItem(const Item& item)
{
    const syntax::Nesting nesting(m_recursionDepth,
                                  item.span.line > 0 ? item.span : m_emitter.span);
    m_emitter.charge(1);
    const ScopedValue span(m_emitter.span, item.span.line > 0 ? item.span : m_emitter.span);
    const ScopedValue label(m_emitter.label, item.label);
    const ScopedValue name(m_emitter.name,
                           m_isInHeader ? std::optional<std::string>("") : std::nullopt);
    if (!item.kernelMark || m_setup)
        return addUnmarkedItem(item);
    // The arguments of a marked call belong to the set-up.
    const Symbol* callee =
        item.kind == Item::Kind::Expression && item.value->kind == Expression::Kind::Call
            ? m_scope->find(item.value->text)
            : nullptr;
    if (callee == nullptr || callee->functions.empty())
        addMarkedKernel([&] { addUnmarkedItem(item); });
    m_markedCall = &*item.value;
    return addUnmarkedItem(item);
}

std::optional<Expr> NestBuilder::addUnmarkedItem(const Item& item)
{
    using enum Item::Kind;
    if (item.kind != Declaration && item.kind != Expression && item.kind != Loop)
        refuseMarks(item.marks);
    if (item.kind == If)
        return addIf(item);
    if (item.kind == Declaration) {
        addDeclaration(item);
    } else if (item.kind == Enumerator) {
        m_scope->add(item.declaration.name,
                     {.alias = Operand::of(indexExpr(constant(*item.declaration.initialiser)))},
                     item.declaration.span);
    } else if (item.kind == Function) {
        if (m_uses.isPlain && item.function.get() == m_uses.entry)
            addEntry(*item.function);
        else if (m_scope != &m_globals || m_emitter.depth > 0)
            m_scope->symbols[item.function->name].functions.push_back(
                {item.function.get(), m_scope});
    } else if (item.kind == Expression) {
        addExpression(item);
    } else if (item.kind == Loop) {
        addLoop(item);
    } else if (item.kind == Block) {
        addBlock(item.body);
    } else if (item.kind == Switch) {
        JumpTarget end{.kind = Break, .name = "switch"};
        if (!m_setup && m_uses.leadsToKernel(item.body))
            end.setupBlock = &m_emitter.block();
        withTarget(end, [&] { addBlock(item.body); });
    } else {
        addJump(item);
    }
    return std::nullopt;
}

void NestBuilder::addExpression(const Item& item)
{
    if (!hasEffect(*item.value))
        failAt(item.span, msg("This statement stores nothing."),
               msg("Write it as %1.", code("B[i] = A[i];")));
    const std::size_t first = m_emitter.block().size();
    const int namesTaken = m_emitter.namesTaken;
    const bool isAtomic = std::ranges::count(item.marks, "atomic", &Expression::text) > 0;
    if (!isAtomic || item.value->kind != Expression::Kind::Assign || !addChain(*item.value, true))
        discard(*item.value);
    if (item.marks.empty())
        return;
    auto* statement =
        m_emitter.block().size() > first ? m_emitter.block().back().as<Statement>() : nullptr;
    if (statement == nullptr)
        refuseMarks(item.marks);
    applyMarks(item.marks, *statement, *this);
    // A copy that a step made is none of the user's statements.
    if (statement->role != Statement::Role::Compute) {
        statement->name = item.label;
        statement->origin.clear();
        statement->originNames.clear();
        m_emitter.namesTaken = namesTaken;
    }
}

std::optional<Expr> NestBuilder::addIf(const Item& item)
{
    const ScopedValue unnamed(m_emitter.name, "");
    const Expr test = condition(*item.value);
    const auto side = [&](bool holds) { addBlock(holds ? item.body : item.otherwise); };
    // The branches of a plain nest stay as they are written, whatever the sizes.
    std::optional<bool> outcome =
        m_uses.isPlain && !m_isUnrolling && !m_uses.kernelMark ? std::nullopt : decided(test);
    if (!outcome && !m_setup && m_uses.leadsToKernel({&item, 1})) {
        if (m_uses.leadsToKernel(item.body) || m_uses.leadsToKernel(item.otherwise))
            outcome = m_uses.leadsToKernel(item.body);
    }
    if (outcome) {
        side(*outcome);
        return std::nullopt;
    }
    const ScopedValue uncertain(m_isCertain, false);
    std::optional<Expr> remains;
    int sidesThatEnd = 0;
    m_variables.branch(test, item.span, [&](bool holds) {
        const Expr taken = holds ? test : negation(test);
        m_conditions.emplace_back(taken);
        side(holds);
        m_conditions.pop_back();
        if (m_variables.flow.isReachable)
            remains = taken;
        sidesThatEnd += m_variables.flow.isReachable ? 0 : 1;
    });
    return sidesThatEnd == 1 ? remains : std::nullopt;
}

void NestBuilder::addJump(const Item& item)
{
    for (JumpTarget* target : std::views::reverse(m_targets)) {
        if (target->kind == item.kind &&
            (item.kind != Item::Kind::Goto || target->name == item.value->text)) {
            if (item.kind == Item::Kind::Return)
                addReturn(item, *target);
            jumpTo(*target, item.span);
            return;
        }
        if (target->kind == Item::Kind::Return)
            break;
    }
    if (item.kind == Item::Kind::Goto)
        failAt(item.span,
               msg("A %1 can only go forwards, to a label in a block around it.", code("goto")),
               msg("To repeat statements, write a %1 loop.", code("while")));
    failAt(item.span,
           msg("This %1 is not in a loop.",
               code(item.kind == Item::Kind::Break ? "break" : "continue")),
           msg("Check the braces above it."));
}

void NestBuilder::addAbort(Span span)
{
    m_emitter.add(Node{Jump{.kind = Jump::Kind::Abort, .span = span}});
    m_variables.flow.isReachable = false;
}

void NestBuilder::jumpTo(JumpTarget& target, Span span)
{
    if (!m_variables.flow.isReachable)
        return;
    if (target.setupBlock != nullptr && target.setupBlock != &m_emitter.block()) {
        addAbort(span);
        return;
    }
    if (!target.loop && !target.endsThread && target.setupBlock == nullptr)
        target.loop = m_emitter.newLoopId();
    if (target.setupBlock == nullptr)
        m_emitter.add(Node{Jump{.kind = target.endsThread ? Jump::Kind::Exit : Jump::Kind::Leave,
                                .loop = target.loop.value_or(0),
                                .span = span}});
    const bool hasOneCondition = m_conditions.size() == target.conditions + 1;
    m_emitter.charge(std::ssize(m_variables.flow.variables) / 8);
    target.arrivals.push_back(
        {m_variables.flow, hasOneCondition ? m_conditions.back() : std::nullopt});
    m_variables.flow.isReachable = false;
}

Block NestBuilder::collectFor(JumpTarget& target, const Action& action)
{
    m_conditions.emplace_back();
    target.conditions = m_conditions.size();
    m_targets.push_back(&target);
    Block nodes;
    if (target.setupBlock != nullptr)
        action();
    else
        nodes = m_emitter.collect(action);
    m_targets.pop_back();
    m_conditions.pop_back();
    return nodes;
}

void NestBuilder::mergeArrivals(JumpTarget& target)
{
    for (JumpTarget::Arrival& arrival : std::views::reverse(target.arrivals))
        m_variables.flow =
            merged(std::move(arrival.flow), m_variables.flow,
                   arrival.condition ? &*arrival.condition : nullptr, m_emitter.quietContext());
    target.arrivals.clear();
}

void NestBuilder::withTarget(JumpTarget& target, const Action& action)
{
    Block nodes = collectFor(target, action);
    mergeArrivals(target);
    std::ranges::move(target.declarations, std::back_inserter(m_emitter.block()));
    if (target.loop)
        nodes = asTargetOfJumps(std::move(nodes),
                                {.id = *target.loop, .name = target.name, .span = m_emitter.span},
                                target.kind == Item::Kind::Goto);
    std::ranges::move(nodes, std::back_inserter(m_emitter.block()));
}

} // namespace tilescope::inline parse
