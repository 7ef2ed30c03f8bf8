// The part of LaneEvaluator that reads and writes arrays, and runs statements.

#include "core/ir/simt/lane_evaluator.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline ir::inline simt {
namespace {

/// A statement keeps the target's elements, an atomic's old values, and its value in these slots.
constexpr int kTargetSlot = 0;
constexpr int kOldValueSlot = 1;
constexpr int kValueSlot = 2;

/// Far outside any array, and yet small enough to be turned into an address.
constexpr std::int64_t kFarthestElement = std::int64_t{1} << 48;

bool isBelow(std::int64_t number, std::int64_t limit)
{
    return static_cast<std::uint64_t>(number) < static_cast<std::uint64_t>(limit);
}

} // namespace

/// Leaves the elements' numbers in `slot`, and the subscripts in the slots above it.
void LaneEvaluator::locate(const Expr& reference, bool isWrite, const ThreadList& threads, int slot)
{
    const Array& array = m_state.nest.arrays[reference.array];
    Value* elements = valuesIn(slot);
    const int first = m_state.blockArrays[reference.array] ? array.threadDimensions : 0;
    for (const int thread : threads)
        elements[thread].integer = 0;
    bool isInside = true;
    for (int at = first; at < std::ssize(reference.operands); ++at) {
        const Value* subscripts = evaluate(reference.operands[at], threads, slot + 1 + at);
        const std::int64_t extent = array.extents[at];
        for (const int thread : threads) {
            isInside &= isBelow(subscripts[thread].integer, extent);
            elements[thread].integer = static_cast<std::int64_t>(
                static_cast<std::uint64_t>(elements[thread].integer) * extent +
                subscripts[thread].integer);
        }
        if (m_state.hasShuffles && reference.operands[at].kind != Expr::Kind::Index)
            for (const int thread : threads)
                m_state.useUndefined(undefinedIn(slot + 1 + at)[thread], thread, reference.span);
    }
    if (!isInside)
        leaveBounds(reference, isWrite, threads, slot);
}

void LaneEvaluator::leaveBounds(const Expr& reference, bool isWrite, const ThreadList& threads,
                                int slot)
{
    const bool isPrefetch = m_statement && m_statement->role == Statement::Role::Prefetch;
    if (isPrefetch ||
        (m_state.isInWrittenKernel() && m_state.options.checks == EmulatorOptions::Checks::None)) {
        m_state.hasLeftBounds = m_state.hasLeftBounds || !isPrefetch;
        for (const int thread : threads) {
            std::int64_t& element = valuesIn(slot)[thread].integer;
            element = std::clamp(element, -kFarthestElement, kFarthestElement);
        }
        return;
    }
    const Array& array = m_state.nest.arrays[reference.array];
    const int first = m_state.blockArrays[reference.array] ? array.threadDimensions : 0;
    for (const int thread : threads) {
        std::vector<std::int64_t> subscripts(array.extents.size());
        int wrong = -1;
        for (int at = static_cast<int>(subscripts.size()); at-- > first;) {
            subscripts[at] = valuesIn(slot + 1 + at)[thread].integer;
            wrong = isBelow(subscripts[at], array.extents[at]) ? wrong : at;
        }
        if (wrong < 0)
            continue;
        if (!m_state.isInWrittenKernel())
            m_state.fail(badInput(
                reference.span,
                msg("In iteration %1, subscript %2 of %3 is %4, outside 0 to %5.",
                    code(m_state.iterationText(thread)), wrong + 1, code(array.name),
                    subscripts[wrong], array.extents[wrong] - 1),
                msg("Make the array larger, or guard the access with an %1.", code("if"))));
        using enum KernelFault::Action;
        const auto action = !isWrite ? Reads : m_statement->isAtomic ? UpdatesAtomically : Writes;
        m_state.stopAt({.kind = KernelFault::Kind::OutOfBounds,
                        .parties = {m_state.party(thread, action, reference.span)},
                        .array = reference.array,
                        .subscripts = subscripts},
                       &reference);
    }
}

template <bool IsWrite>
void LaneEvaluator::transfer(const Expr& reference, const ThreadList& threads, int elementSlot,
                             int slot)
{
    const Value* elements = valuesIn(elementSlot);
    const auto moveAll = [&](auto* lanes, std::int64_t count, const auto& cellOf) {
        for (const int thread : threads) {
            const std::int64_t element = elements[thread].integer;
            const bool isInside = isBelow(element, count);
            if constexpr (!IsWrite)
                lanes[thread] =
                    isInside ? cellOf(element, thread) : std::decay_t<decltype(*lanes)>{};
            else if (isInside)
                cellOf(element, thread) = lanes[thread];
        }
    };
    if (BlockArray* own = m_state.blockArrays[reference.array]) {
        const std::int64_t copies = own->isPrivate ? m_state.threadCount : 1;
        const int threadMask = own->isPrivate ? -1 : 0;
        const auto cellsOf = [&](auto* cells) {
            return [=](std::int64_t element, int thread) -> auto& {
                return cells[element * copies + (thread & threadMask)];
            };
        };
        moveAll(valuesIn(slot), own->elements, cellsOf(own->values.data()));
        if (m_state.hasShuffles)
            moveAll(undefinedIn(slot), own->elements, cellsOf(own->undefined.data()));
        return;
    }
    if (!IsWrite)
        clearUndefined(threads, slot);
    else if (m_state.hasShuffles)
        for (const int thread : threads)
            m_state.useUndefined(undefinedIn(slot)[thread], thread, reference.span);
    moveAll(valuesIn(slot), m_state.nest.arrays[reference.array].elementCount(),
            [&](std::int64_t element, int thread) -> Value& {
                Value* cell = m_state.run.values.cell(reference.array, element);
                if (cell == nullptr)
                    m_state.stop(EmulatedRun::End::OutOfMemory);
                if (IsWrite && m_state.isGlobalUnchanged)
                    m_state.isGlobalUnchanged = cell->integer == valuesIn(slot)[thread].integer;
                return *cell;
            });
}

void LaneEvaluator::report(const Expr& reference, bool isWrite, const ThreadList& threads,
                           int elementSlot)
{
    const BlockArray* own = m_state.blockArrays[reference.array];
    if (!m_state.kernel || !m_reportsAccesses || (own && own->isPrivate))
        return;
    const bool isAtomic =
        m_statement && m_statement->isAtomic && isSameExpr(reference, m_statement->target);
    const LaneAccess access{reference, isWrite, isAtomic, threads, valuesIn(elementSlot)};
    if (m_state.observer)
        m_state.observer->onAccess(m_state.run.place, access);
    if (!m_state.findsAllFaults())
        return;
    if (auto fault =
            m_state.checker->check(access, m_statement ? m_statement->elementsPerRequest : 1))
        m_state.stopAt(std::move(*fault), &reference);
    if (m_state.checker->isFull())
        m_state.stop(EmulatedRun::End::OutOfMemory);
}

void LaneEvaluator::load(const Expr& reference, const ThreadList& threads, int slot)
{
    locate(reference, false, threads, slot + 1);
    transfer<false>(reference, threads, slot + 1, slot);
    report(reference, false, threads, slot + 1);
}

/// Leaves what is to be written in kValueSlot.
void LaneEvaluator::computeValue(const Statement& statement, const ThreadList& threads)
{
    const Expr& target = statement.target;
    if (statement.op == Operator::None) {
        evaluate(statement.value, threads, kValueSlot);
        convert(statement.value.type, target.type, threads, kValueSlot);
        return;
    }
    const ScalarType type = statement.computationType();
    transfer<false>(target, threads, kTargetSlot, kValueSlot);
    report(target, false, threads, kTargetSlot);
    convert(target.type, type, threads, kValueSlot);
    evaluate(statement.value, threads, kValueSlot + 1);
    convert(statement.value.type, type, threads, kValueSlot + 1);
    apply(statement.op, type, statement.span, threads, kValueSlot);
    convert(type, target.type, threads, kValueSlot);
}

/// The warps make their requests together, and then the memory serves the threads one by one.
void LaneEvaluator::runAtomic(const Statement& statement, const ThreadList& threads)
{
    const Expr& target = statement.target;
    computeValue(statement, threads);
    const ScalarType type = statement.computationType();
    m_reportsAccesses = false;
    ThreadList one(1);
    for (const int thread : threads) {
        one.front() = thread;
        transfer<false>(target, one, kTargetSlot, kOldValueSlot);
        if (statement.op == Operator::None) {
            computeValue(statement, one);
        } else {
            // The operand is still in the slot above.
            transfer<false>(target, one, kTargetSlot, kValueSlot);
            convert(target.type, type, one, kValueSlot);
            apply(statement.op, type, statement.span, one, kValueSlot);
            convert(type, target.type, one, kValueSlot);
        }
        transfer<true>(target, one, kTargetSlot, kValueSlot);
    }
    m_reportsAccesses = true;
}

void LaneEvaluator::run(const Statement& statement, const ThreadList& threads)
{
    m_statement = &statement;
    const Expr& target = statement.target;
    locate(target, statement.op == Operator::None || statement.isAtomic, threads, kTargetSlot);
    if (statement.role == Statement::Role::Prefetch) {
        report(target, false, threads, kTargetSlot);
        m_statement = nullptr;
        return;
    }
    if (statement.isAtomic) {
        runAtomic(statement, threads);
    } else {
        if (statement.chainsOldValue)
            transfer<false>(target, threads, kTargetSlot, kOldValueSlot);
        computeValue(statement, threads);
        transfer<true>(target, threads, kTargetSlot, kValueSlot);
    }
    report(target, true, threads, kTargetSlot);

    const int slot = statement.chainsOldValue ? kOldValueSlot : kValueSlot;
    ScalarType type = target.type;
    for (const Expr& chained : statement.chainedTargets) {
        convert(std::exchange(type, chained.type), chained.type, threads, slot);
        locate(chained, true, threads, slot + 1);
        transfer<true>(chained, threads, slot + 1, slot);
        report(chained, true, threads, slot + 1);
    }
    m_statement = nullptr;
}

} // namespace tilescope::inline ir::inline simt
