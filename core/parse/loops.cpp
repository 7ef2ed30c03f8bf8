// The part of NestBuilder that reads loops. One whose trips are affine is counted, one with a few
// constant trips is unrolled, and any other stays open.

#include "core/ir/rewriting.h"
#include "core/parse/folding.h"
#include "core/parse/loop_attempt.h"
#include "core/parse/marks.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

constexpr int kMostUnrolledTrips = 64;
constexpr std::int64_t kMostUnrolledStatements = 8192;

[[noreturn]] void failAsEndless(const syntax::Item& loop)
{
    const bool isFor = !loop.value || loop.step || !loop.start.empty();
    failAt(loop.span, msg("This %1 loop never ends.", code(isFor ? "for" : "while")),
           msg("Change a variable of its test in it, or leave it with %1.", code("break")));
}

/// Whether the items hold a jump, or a call that could make one.
bool mayJump(std::span<const syntax::Item> items)
{
    bool found = false;
    forEachItem(items, [&](const syntax::Item& item) {
        found = found || item.kind >= syntax::Item::Kind::Break;
        forEachPartOf(item, [&](const syntax::Expression& part) {
            found = found || part.kind == syntax::Expression::Kind::Call;
        });
    });
    return found;
}

void eraseStoresTo(const std::set<ArrayId>& scalars, Block& block)
{
    std::erase_if(block, [&](const Node& node) {
        return node.as<Statement>() && scalars.contains(node.as<Statement>()->target.array);
    });
    for (Node& node : block)
        for (Block* inner : blocksIn(node))
            eraseStoresTo(scalars, *inner);
}

/// The arrays and scalars that the nodes read, or pass to a kernel.
std::set<ArrayId> arraysReadIn(const Block& block)
{
    std::set<ArrayId> arrays;
    const auto note = [&](const Expr& expr) {
        forEachPart(expr, [&](const Expr& part) {
            if (part.kind == Expr::Kind::Reference)
                arrays.insert(part.array);
        });
    };
    forEach<If>(block, [&](const If& branch) { note(branch.condition); });
    forEach<Statement>(block, [&](const Statement& statement) {
        for (const Access& access : accessesOf(statement))
            if (!access.isWrite)
                arrays.insert(access.reference->array);
    });
    forEach<Loop>(block, [&](const Loop& loop) {
        for (std::size_t at = 0; loop.launch && at < loop.launch->arguments.size(); ++at)
            note(loop.launch->arguments[at].value);
    });
    return arrays;
}

} // namespace

void NestBuilder::addLoopStart(const Item& item)
{
    const ScopedValue inHeader(m_isInHeader, true);
    for (const Item& start : item.start) {
        if (!start.value || start.value->kind != Expression::Kind::Assign ||
            start.value->operands[0].kind != Expression::Kind::Name)
            continue;
        const Expression& name = start.value->operands[0];
        const Symbol* symbol = m_scope->find(name.text);
        if (symbol == nullptr)
            infer(name, numberType(ScalarType::I64));
        const auto variable = m_scope->find(name.text)->variable;
        if (!variable || !m_uses.isPlain)
            continue;
        if (std::ranges::count(m_counters, *variable) > 0)
            failAt(item.span, msg("%1 already counts a loop around this one.", code(name.text)),
                   msg("Give this loop a variable of its own."));
        if (item.step && std::ranges::count(namesIn(*item.step), name.text) > 0)
            m_counters.push_back(*variable);
    }
    addItems(item.start);
}

void NestBuilder::addLoop(const Item& item)
{
    const OpenScope scope(m_scope);
    const ScopedValue unnamed(m_emitter.name, "");
    const ScopedValue counters(m_counters, m_counters);
    addLoopStart(item);
    // The marked kernel is studied as it runs for the first time.
    if (!m_setup && m_uses.leadsToKernel(item.body)) {
        JumpTarget exit{.kind = Item::Kind::Break, .setupBlock = &m_emitter.block()};
        JumpTarget next{.kind = Item::Kind::Continue, .setupBlock = &m_emitter.block()};
        withTarget(exit, [&] { withTarget(next, [&] { addBlock(item.body); }); });
        failAt(m_uses.kernelMark->span,
               msg("The program never reaches this %1.", code("#pragma kernel")),
               msg("The loops around it run only their first iteration."));
    }
    const ScopedValue uncertain(m_isCertain, false);
    const LoopId id = m_emitter.newLoopId();
    const bool isHinted = m_hints.unrolled.contains(&item);
    if (isHinted && addUnrolled(item))
        return;
    try {
        if (item.value && !item.testsLast && addCounted(item, id))
            return;
    } catch (const NeedsUnrolling& need) {
        if (isHinted || !need.value.uses(id))
            throw;
        m_hints.unrolled.insert(&item);
        throw BuildHints::Restart();
    }
    for (const Expression& mark : item.marks)
        if (mark.text != "unroll")
            failAt(mark.span, msg("The mark %1 needs a loop with affine bounds.", code(mark.text)),
                   msg("Remove it."));
    if (isHinted || !item.value || !addUnrolled(item))
        addOpenLoop(item, id);
}

void NestBuilder::addStep(const Item& item)
{
    if (!item.step || !m_variables.flow.isReachable)
        return;
    const ScopedValue inHeader(m_isInHeader, true);
    const ScopedValue span(m_emitter.span, item.step->span);
    discard(*item.step);
}

void NestBuilder::addIteration(const Item& item)
{
    const VariableId first = m_variables.count();
    JumpTarget next{.kind = Item::Kind::Continue, .name = "iteration"};
    const Action body = [&] { withTarget(next, [&] { addBlock(item.body); }); };
    // In a printed launch, the innermost thread loop holds the kernel's body.
    const auto& loops = m_emitter.loops().loops();
    if (m_emitter.isOnDevice && !item.marks.empty() &&
        loops.back()->binding == Binding{"thread", 0} && m_kernel == nullptr)
        m_emitter.block() = kernelBody(body);
    else
        body();
    addStep(item);
    m_variables.endLives(first);
}

bool NestBuilder::addUnrolled(const Item& item)
{
    const Checkpoint before = checkpoint();
    const std::int64_t mostStatements = m_emitter.statementsAdded() + kMostUnrolledStatements;
    const ScopedValue unrolling(m_isUnrolling, true);
    const ScopedValue deeper(m_emitter.depth, m_emitter.depth + 1);
    JumpTarget exit{.kind = Item::Kind::Break, .name = "block"};
    std::optional<bool> goesOn = true;
    Block nodes = m_emitter.collect([&] {
        withTarget(exit, [&] {
            for (int trips = 0; m_variables.flow.isReachable; ++trips) {
                const std::int64_t reads = m_variables.trackedReads();
                const bool tests = trips > 0 || !item.testsLast;
                goesOn = tests ? decided(condition(*item.value)) : true;
                if (goesOn != true)
                    return;
                if (trips == kMostUnrolledTrips || !exit.arrivals.empty() ||
                    m_emitter.statementsAdded() > mostStatements ||
                    (tests && reads == m_variables.trackedReads())) {
                    goesOn.reset();
                    return;
                }
                addIteration(item);
            }
        });
    });
    if (!goesOn) {
        restore(before);
        return false;
    }
    std::ranges::move(nodes, std::back_inserter(m_emitter.block()));
    return true;
}

void NestBuilder::addOpenLoop(const Item& item, LoopId id)
{
    // This is said first, whatever other mistakes the body has.
    const bool isUntested =
        !item.value || (item.value->kind == Expression::Kind::Number && item.value->text == "1");
    if (isUntested && m_emitter.dataDepth == 0 && !mayJump(item.body))
        failAsEndless(item);
    LoopAttempt attempt{.loop = {.id = id,
                                 .name = "while",
                                 .upper = Loop::kMostOpenTrips,
                                 .form = Loop::Form::Open,
                                 .span = item.span},
                        .entry = m_variables.flow};
    // This saves reading the body once more to find out.
    for (const std::string& name :
         namesAssignedIn({{Item{.value = item.value, .step = item.step, .body = item.body}}})) {
        const Symbol* symbol = m_scope->find(name);
        const auto tracked = symbol && symbol->variable && !symbol->isReference
                                 ? m_variables.trackedAt(m_variables.placeOf(*symbol->variable, {}))
                                 : std::nullopt;
        if (tracked)
            attempt.unknown[*tracked] = {};
    }
    if (item.step && item.step->kind == Expression::Kind::Assign &&
        item.step->operands[0].kind == Expression::Kind::Name)
        attempt.loop.name = item.step->operands[0].text;
    const std::size_t position = m_emitter.block().size();
    std::ignore = addRepeated(item, attempt);
    if (!anyNode<Jump>({&m_emitter.block()[position], 1}, [](const Jump&) { return true; }) &&
        m_emitter.dataDepth == 0)
        failAsEndless(item);
}

std::vector<Flow> NestBuilder::readBody(const Item& item, LoopAttempt& attempt)
{
    std::vector<Flow> ends;
    const auto addTest = [&] {
        if (attempt.counter || !item.value || !m_variables.flow.isReachable)
            return;
        const Expr test = condition(*item.value);
        const Span span = item.value->span;
        if (const auto outcome = decided(test); outcome == false)
            jumpTo(attempt.exit, span);
        else if (!outcome)
            m_variables.branch(negation(test), span, [&](bool fails) {
                if (fails)
                    jumpTo(attempt.exit, span);
            });
    };
    const auto iterate = [&](bool isEven) {
        m_variables.flow = attempt.flowAt(attempt.distance(), !isEven);
        if (!item.testsLast)
            addTest();
        addIteration(item);
        if (item.testsLast)
            addTest();
        ends.push_back(m_variables.flow);
    };
    const Action body = [&] {
        Block nodes = collectFor(attempt.exit, [&] {
            if (attempt.inOddIterations.empty())
                return iterate(true);
            const Index turns = floorDiv(attempt.distance() * (attempt.loop.step > 0 ? 1 : -1),
                                         std::abs(attempt.loop.step));
            m_variables.branch(comparison(floorMod(turns, 2), Operator::Equal, 0), item.span,
                               iterate);
        });
        m_emitter.block() = std::move(nodes);
    };
    if (attempt.counter) {
        attempt.loop.body = countedBody(item, attempt.loop, body);
        return ends;
    }
    const ScopedValue deeper(m_emitter.depth, m_emitter.depth + 1);
    const ScopedValue uncertain(m_emitter.dataDepth, m_emitter.dataDepth + 1);
    attempt.loop.body = m_emitter.collect(body);
    return ends;
}

bool NestBuilder::addRepeated(const Item& item, LoopAttempt& attempt)
{
    const Checkpoint before = checkpoint();
    attempt.exit.loop = attempt.loop.id;
    while (true) {
        UseLog log{m_variables.now()};
        m_variables.logs.push_back(&log);
        const bool hasHeader = !attempt.counter || readHeader(item, attempt);
        const std::vector<Flow> ends = hasHeader ? readBody(item, attempt) : std::vector<Flow>();
        m_variables.logs.pop_back();
        for (std::set<VariableId>* ids : {&log.read, &log.written})
            std::erase_if(*ids, [&](VariableId id) {
                return static_cast<std::size_t>(id) >= before.variables.variables &&
                       m_variables[id].storage.isLocal && !m_variables[id].outlivesBlock;
            });
        for (const VariableId id : log.read)
            if (const std::set<VariableId>& targets = m_variables.flow.of(id).targets;
                !targets.empty() &&
                static_cast<std::size_t>(*targets.rbegin()) >= before.variables.variables)
                failAt(item.span,
                       msg("Memory that one iteration of this loop allocates cannot be used in the "
                           "next."),
                       msg("Allocate all the nodes as one array, before the loops."));
        const auto outcome = hasHeader ? attempt.check(log, ends) : LoopAttempt::Outcome::Fails;
        if (outcome == LoopAttempt::Outcome::Holds) {
            leaveLoop(attempt, before, log);
            return true;
        }
        restore(before);
        attempt.exit.arrivals.clear();
        if (outcome == LoopAttempt::Outcome::Fails)
            return false;
    }
}

void NestBuilder::leaveLoop(LoopAttempt& attempt, const Checkpoint& before, const UseLog& log)
{
    const Flow end = m_variables.flow;
    // A jump out of the loop may be made in any iteration.
    const auto generalise = [&](std::span<JumpTarget::Arrival> arrivals) {
        for (JumpTarget::Arrival& arrival : arrivals) {
            for (auto& [variable, known] : arrival.flow.variables)
                if (known.uses(attempt.loop.id))
                    known.value.reset();
            for (const VariableId variable : log.written)
                if (Knowledge& known = arrival.flow.variables[variable];
                    end.isReachable && known.time <= log.start && !end.of(variable).isSameAs(known))
                    known.widen(end.of(variable));
            arrival.condition.reset();
        }
    };
    generalise(attempt.exit.arrivals);
    for (std::size_t at = 0; at < m_targets.size(); ++at)
        generalise(std::span(m_targets[at]->arrivals).subspan(before.arrivals[at]));
    m_variables.flow = attempt.after(log, end, m_emitter.loops());
    mergeArrivals(attempt.exit);

    // A variable that the body need not read is stored once, after the loop.
    std::vector<VariableId> finals;
    std::set<ArrayId> scalars;
    if (!hasJumps(attempt.loop.body)) {
        const std::set<ArrayId> read = arraysReadIn(attempt.loop.body);
        for (const VariableId variable : log.written) {
            if (m_variables.flow.of(variable).value &&
                !read.contains(m_variables[variable].array)) {
                finals.push_back(variable);
                scalars.insert(m_variables[variable].array);
            }
        }
    }
    eraseStoresTo(scalars, attempt.loop.body);
    m_emitter.add(Node{std::move(attempt.loop)});
    for (const VariableId variable : finals)
        m_variables.addStoreOfKnown(variable);
}

} // namespace tilescope::inline parse
