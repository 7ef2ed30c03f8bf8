// The part of NestBuilder that reads functions which call themselves. The function's body is
// written out once, and copies its parameters from variables outside it, which each call sets.

#include "core/parse/nest_builder.h"
#include "core/parse/structured_jumps.h"

#include <algorithm>
#include <ranges>

namespace tilescope::inline parse {

Operand NestBuilder::addRecursive(Instance& instance, Span span)
{
    const syntax::Function& function = *instance.closure.function;
    JumpTarget target = returnTarget(function);
    if (!target.resultType || holdsPointer(*target.resultType))
        failAt(function.span,
               msg("A function that calls itself must return a number, a struct of numbers or "
                   "nothing."),
               msg("Return a subscript in place of a pointer."));
    declareResult(target, *target.resultType);
    std::ranges::move(std::exchange(target.declarations, {}),
                      std::back_inserter(m_emitter.block()));
    target.loop = m_emitter.newLoopId();
    Recursion recursion{.loop = *target.loop, .target = &target, .firstLocal = m_variables.count()};
    for (const syntax::Declaration& parameter : function.parameters)
        recursion.arguments.push_back(m_scope->symbols.at(parameter.name));
    const ScopedValue active(instance.recursion, &recursion);
    const ScopedValue deeper(m_emitter.depth, m_emitter.depth + 1);
    const ScopedValue uncertain(m_emitter.dataDepth, m_emitter.dataDepth + 1);
    const ScopedValue inCall(m_callDepth, m_callDepth + 1);
    const ScopedValue unnamed(m_emitter.name, "");

    // The body is read again until what is known at its start holds at each call too.
    const Checkpoint before = checkpoint();
    Flow start = m_variables.flow;
    for (bool isStable = false; !isStable;) {
        restore(before);
        target.arrivals.clear();
        recursion.atCalls = {.isReachable = false};
        m_variables.flow = start;
        UseLog log{m_variables.now()};
        m_variables.logs.push_back(&log);
        Block body = collectFor(target, [&] {
            const OpenScope scope(m_scope);
            for (std::size_t at = 0; at < function.parameters.size(); ++at)
                bind(function.parameters[at], m_variables.load(m_variables.placeOf(
                                                  *recursion.arguments[at].variable, span)));
            addItems(function.body);
        });
        m_variables.logs.pop_back();
        isStable = true;
        for (const VariableId id : log.written | std::views::take_while([&](VariableId each) {
                                       return each < recursion.firstLocal;
                                   })) {
            Knowledge& known = start.variables[id];
            const Knowledge old = known;
            const bool isArgument = recursion.argumentParts.contains(id);
            if (!isArgument && !m_variables.flow.of(id).targets.empty())
                failAt(
                    function.span,
                    msg("%1 calls itself, and changes a pointer outside it.", code(function.name)),
                    msg("Keep a subscript there instead."));
            if (!isArgument || !recursion.atCalls.of(id).isSameAs(known))
                known.widen(recursion.atCalls.of(id));
            isStable = !recursion.changed.insert(id).second && known.isSameAs(old) && isStable;
        }
        if (isStable) {
            mergeArrivals(target);
            std::ranges::move(asTargetOfJumps(std::move(body), {.id = recursion.loop,
                                                                .name = function.name,
                                                                .span = function.span}),
                              std::back_inserter(m_emitter.block()));
        }
    }
    m_variables.flow.isReachable = true;
    return resultOf(target, span);
}

Operand NestBuilder::recurse(const Instance& active, const Expression& call,
                             const Operands& arguments, bool isDiscarded)
{
    const syntax::Function& function = *active.closure.function;
    if (active.recursion == nullptr) {
        m_hints.recursive.insert(&function);
        throw BuildHints::Restart();
    }
    Recursion& recursion = *active.recursion;
    ScopeLevel* const caller = m_scope;
    Operands values;
    {
        const OpenScope scope(m_scope, active.closure.level);
        m_scope->symbols.insert(active.bindings.begin(), active.bindings.end());
        for (const syntax::Declaration& parameter : function.parameters) {
            values.push_back(argumentFor(parameter, call, arguments, values.size(), caller));
            m_scope->add(parameter.name, {.alias = values.back()}, parameter.span);
        }
    }
    UseLog stores{m_variables.now()};
    m_variables.logs.push_back(&stores);
    for (std::size_t at = 0; at < values.size(); ++at) {
        for (const Address::Choice& choice : values[at].address.choices)
            if (choice.target >= recursion.firstLocal)
                failAt(call.span,
                       msg("%1 calls itself with the address of one of its own variables.",
                           code(function.name)),
                       msg("Make that variable global, or pass its value."));
        m_variables.store(m_variables.placeOf(*recursion.arguments[at].variable, call.span),
                          values[at]);
    }
    m_variables.logs.pop_back();
    recursion.argumentParts.merge(stores.written);
    for (const Action& step : std::exchange(m_steps, {}))
        step();
    recursion.atCalls =
        merged(m_variables.flow, recursion.atCalls, nullptr, m_emitter.quietContext());
    m_emitter.add(
        Node{Jump{.kind = Jump::Kind::Recurse, .loop = recursion.loop, .span = call.span}});
    for (const VariableId id : recursion.changed)
        m_variables.forget(id);
    return isDiscarded ? Operand() : m_variables.saved(resultOf(*recursion.target, call.span));
}

} // namespace tilescope::inline parse
