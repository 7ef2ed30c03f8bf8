#include "core/ir/simt/thread_runner.h"

#include "core/base/text.h"
#include "core/ir/control_flow.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace tilescope::inline ir::inline simt {
namespace {

/// A loop of the host may launch long kernels, so it is limited by its iterations.
constexpr std::int64_t kMostOpenLaunchingTrips = std::int64_t{1} << 20;
constexpr std::int64_t kTripsBeforeDoubt = 4096;

bool isExitJump(const Jump& jump)
{
    return jump.kind == Jump::Kind::Exit;
}

/// Gives the loop's variable a value for each thread.
std::int64_t* ownValuesOf(const Loop& loop, RunState& state)
{
    state.variesByThread[loop.id] = 1;
    state.threadVariables[loop.id].resize(state.threadCount);
    return state.threadVariables[loop.id].data();
}

} // namespace

ThreadRunner::Scratch::Scratch(ThreadRunner& flow)
    : threads(flow.m_listsInUse < flow.m_lists.size() ? flow.m_lists[flow.m_listsInUse]
                                                      : flow.m_lists.emplace_back()),
      m_flow(flow)
{
    ++flow.m_listsInUse;
}

void ThreadRunner::runNodes(const Block& block, ThreadList& threads)
{
    for (auto node = block.begin(); node != block.end() && !threads.empty(); ++node) {
        const auto kernel = m_state.kernel ? m_kernelAt.end() : m_kernelAt.find(&*node);
        if (kernel != m_kernelAt.end())
            launch(kernel->second);
        else
            runNode(*node, threads);
    }
}

void ThreadRunner::runNode(const Node& node, ThreadList& threads)
{
    if (const auto* loop = node.as<Loop>()) {
        runLoop(*loop, threads);
    } else if (const auto* local = node.as<Declare>()) {
        declare(local->array, threads);
    } else if (const auto* jump = node.as<Jump>()) {
        runJump(*jump, threads);
    } else {
        m_state.run.place.node = &node;
        spend(threads.size(), node.as<Statement>() != nullptr);
        if (const auto* statement = node.as<Statement>())
            runStatement(*statement, threads);
        else if (const auto* branch = node.as<If>())
            runBranch(*branch, threads);
        else if (m_state.kernel)
            runBarrier(*node.as<Barrier>(), threads);
    }
}

void ThreadRunner::runStatement(const Statement& statement, const ThreadList& threads)
{
    const Kernel* kernel = m_state.kernel;
    const ThreadList* running = &threads;
    const Scratch chosen(*this);
    if (kernel && !kernel->launch) {
        const auto [spare, isNew] = m_spareCoordinates.try_emplace(&statement);
        if (isNew)
            spare->second = kernel->spareCoordinates(statement, m_loops);
        if (!spare->second.empty()) {
            const Dim3 block = coordinatesOf(m_state.run.place.block, kernel->grid);
            chosen.threads = threads;
            for (const LoopPlacement& placement : spare->second)
                std::erase_if(chosen.threads, [&](int thread) {
                    return placement.iterationAt(block, coordinatesOf(thread, kernel->block)) != 0;
                });
            running = &chosen.threads;
        }
    }
    if (running->empty())
        return;
    m_evaluator.run(statement, *running);
    if (kernel && m_state.observer)
        m_state.observer->onNode(m_state.run.place, *running, {});
}

/// After a test of an undefined value, all that either side may write is undefined. That counts as
/// a use only if it is more than the thread's own variables.
void ThreadRunner::spreadUndefined(const If& branch,
                                   const std::vector<std::pair<int, Undefined>>& tests)
{
    for (const Block* side : {&branch.then, &branch.otherwise}) {
        bool isUsed = hasJumps(*side);
        for (const ArrayId array : arraysWrittenIn(*side)) {
            BlockArray* own = m_state.blockArrays[array];
            isUsed = isUsed || !own || !own->isPrivate;
            for (std::int64_t at = 0; own && own->isPrivate && at < own->elements; ++at)
                for (const auto& [thread, undefined] : tests)
                    own->undefined[at * m_state.threadCount + thread] = undefined;
        }
        if (isUsed)
            m_state.useUndefined(tests.front().second, tests.front().first, branch.span);
    }
}

void ThreadRunner::runBranch(const If& branch, ThreadList& threads)
{
    const Scratch taken(*this);
    const Scratch others(*this);
    m_evaluator.split(branch.condition, threads, 0, taken.threads, others.threads);
    if (m_state.kernel && m_state.observer)
        m_state.observer->onNode(m_state.run.place, threads, taken.threads);
    std::vector<std::pair<int, Undefined>> undefinedTests;
    if (m_state.hasShuffles)
        for (const int thread : threads)
            if (const Undefined undefined = m_evaluator.undefinedIn(0)[thread])
                undefinedTests.emplace_back(thread, undefined);
    if (!undefinedTests.empty())
        spreadUndefined(branch, undefinedTests);

    // Threads that return on one side must be gone before those on the other reach a barrier.
    bool isOtherwiseFirst = false;
    if (m_state.kernel && m_prepared[m_state.run.place.kernel]->hasExits &&
        !branch.otherwise.empty()) {
        const auto [order, isNew] = m_runsOtherwiseFirst.try_emplace(&branch);
        if (isNew)
            order->second = anyNode<Jump>(branch.otherwise, isExitJump) &&
                            anyNode<Barrier>(branch.then, [](const Barrier&) { return true; });
        isOtherwiseFirst = order->second;
    }
    if (isOtherwiseFirst)
        runNodes(branch.otherwise, others.threads);
    runNodes(branch.then, taken.threads);
    if (!isOtherwiseFirst)
        runNodes(branch.otherwise, others.threads);

    if (!undefinedTests.empty())
        spreadUndefined(branch, undefinedTests);
    if (taken.threads.size() + others.threads.size() < threads.size())
        std::erase_if(threads, [this](int thread) { return m_leaving[thread] != kRunning; });
}

bool ThreadRunner::variesByThread(const Index& index) const
{
    return std::ranges::any_of(index.terms(), [this](const Index::Term& term) {
        if (term.kind == Index::Term::Kind::Variable)
            return m_state.variesByThread[term.loop] != 0;
        return std::ranges::any_of(term.operands,
                                   [this](const Index& part) { return variesByThread(part); });
    });
}

void ThreadRunner::runIteration(const Loop& loop, std::int64_t trip, ThreadList& inside)
{
    m_state.run.place.trips[loop.id] = trip;
    std::int64_t& most = m_state.run.mostTrips[loop.id];
    most = std::max(most, trip + 1);
    runNodes(loop.body, inside);
    spend(0, false);
}

void ThreadRunner::runWatchedIteration(const Loop& loop, std::int64_t trip, ThreadList& inside)
{
    const auto ownValues = [&] {
        std::vector<std::int64_t> bits(inside.begin(), inside.end());
        for (const auto& [array, own] : m_prepared[m_state.run.place.kernel]->arrays)
            std::ranges::transform(own.values, std::back_inserter(bits), &Value::integer);
        return bits;
    };
    const std::vector<std::int64_t> before = ownValues();
    m_isWatching = true;
    m_state.isGlobalUnchanged = true;
    runIteration(loop, trip, inside);
    m_isWatching = false;
    if (std::exchange(m_state.isGlobalUnchanged, false) && ownValues() == before)
        m_state.fail(badInput(
            loop.span,
            msg("This loop does not end here: its iterations no longer change anything."),
            msg("If it waits for another thread, as a lock does, it cannot be emulated: blocks run "
                "one after another, and threads that have left a loop wait for the others.")));
}

void ThreadRunner::repeatUniformly(const Loop& loop, ThreadList& inside)
{
    const std::int64_t trips = loop.tripCount(m_state.variables);
    const std::int64_t first = loop.step > 0 ? loop.lower.evaluate(m_state.variables)
                                             : loop.upper.evaluate(m_state.variables) - 1;
    const bool isOpen = loop.form == Loop::Form::Open;
    const bool launches = isOpen && !m_state.kernel && hasLaunch(loop.body);
    const std::int64_t start = m_state.run.steps;
    m_state.variesByThread[loop.id] = 0;
    for (std::int64_t trip = 0; trip < trips && !inside.empty(); ++trip) {
        if (isOpen && trip == kTripsBeforeDoubt && ignoresItsProgress(loop))
            m_state.fail(Failure(endlessLoop(loop)));
        if (launches ? trip == kMostOpenLaunchingTrips
                     : isOpen && m_state.run.steps - start > kMostOpenLoopSteps)
            m_state.fail(badInput(
                loop.span,
                msg("This loop has not ended after %1 iterations, so it is taken to be endless.",
                    withCommas(trip)),
                msg("Check that its condition becomes false for every thread, or use smaller "
                    "sizes.")));
        m_state.variables[loop.id] = first + trip * loop.step;
        if (isOpen && trip >= kTripsBeforeDoubt &&
            std::has_single_bit(static_cast<std::uint64_t>(trip)) && m_state.kernel &&
            !m_isWatching)
            runWatchedIteration(loop, trip, inside);
        else
            runIteration(loop, trip, inside);
    }
}

void ThreadRunner::repeatByThread(const Loop& loop, ThreadList& inside)
{
    const bool ascends = loop.step > 0;
    std::int64_t* values = ownValuesOf(loop, m_state);
    const Value* firsts = m_evaluator.evaluate(ascends ? loop.lower : loop.upper, inside, 0);
    for (const int thread : inside)
        values[thread] = firsts[thread].integer - (ascends ? 0 : 1);
    for (std::int64_t trip = 0;; ++trip) {
        const Value* limits = m_evaluator.evaluate(ascends ? loop.upper : loop.lower, inside, 0);
        std::erase_if(inside, [&](int thread) {
            return (values[thread] < limits[thread].integer) != ascends;
        });
        if (inside.empty())
            return;
        runIteration(loop, trip, inside);
        for (const int thread : inside)
            values[thread] += loop.step;
    }
}

void ThreadRunner::runBoundLoop(const Loop& loop, const LoopPlacement& placement,
                                ThreadList& inside)
{
    const Kernel& kernel = *m_state.kernel;
    const std::int64_t ofBlock =
        placement.iterationAt(coordinatesOf(m_state.run.place.block, kernel.grid), {});
    if (placement.isBlock && !variesByThread(loop.lower) && !variesByThread(loop.upper)) {
        m_state.variesByThread[loop.id] = 0;
        m_state.variables[loop.id] = loop.first().evaluate(m_state.variables) + ofBlock * loop.step;
        if (ofBlock < loop.tripCount(m_state.variables))
            runNodes(loop.body, inside);
        return;
    }
    const std::vector<std::int64_t>& ofThread =
        m_prepared[m_state.run.place.kernel]->iterations.at(loop.id);
    std::int64_t* values = ownValuesOf(loop, m_state);
    const Value* lowers = m_evaluator.evaluate(loop.lower, inside, 0);
    const Value* uppers = m_evaluator.evaluate(loop.upper, inside, 1);
    for (const int thread : inside)
        values[thread] = (loop.step > 0 ? lowers[thread].integer : uppers[thread].integer - 1) +
                         (placement.isBlock ? ofBlock : ofThread[thread]) * loop.step;
    std::erase_if(inside, [&](int thread) {
        return values[thread] < lowers[thread].integer || values[thread] >= uppers[thread].integer;
    });
    runNodes(loop.body, inside);
}

void ThreadRunner::runLoop(const Loop& loop, ThreadList& threads)
{
    const Scratch inside(*this);
    inside.threads = threads;
    m_loops.push_back(&loop);
    if (m_state.kernel && isBoundToGpu(loop))
        runBoundLoop(loop, m_state.kernel->placements.at(loop.id), inside.threads);
    else if (variesByThread(loop.lower) || variesByThread(loop.upper))
        repeatByThread(loop, inside.threads);
    else
        repeatUniformly(loop, inside.threads);
    m_loops.pop_back();
    if (inside.threads.size() == threads.size())
        return;
    for (const int thread : threads)
        if (m_leaving[thread] == loop.id)
            m_leaving[thread] = kRunning;
    std::erase_if(threads, [this](int thread) { return m_leaving[thread] != kRunning; });
}

void ThreadRunner::runJump(const Jump& jump, ThreadList& threads)
{
    if (jump.kind == Jump::Kind::Abort)
        m_state.fail(Failure(abortedAt(jump)));
    for (const int thread : threads)
        m_leaving[thread] = isExitJump(jump) ? kExited : jump.loop;
    threads.clear();
}

void ThreadRunner::runBarrier(const Barrier& barrier, const ThreadList& threads)
{
    if (m_state.observer)
        m_state.observer->onNode(m_state.run.place, threads, {});
    if (!m_state.findsAllFaults())
        return;
    if (barrier.isForWarp) {
        m_state.checker->syncWarps(threads);
        return;
    }
    m_state.checker->passBarrier();
    if (std::ssize(threads) == m_state.threadCount)
        return;
    using enum KernelFault::Action;
    auto arrived = threads.begin();
    for (int thread = 0; thread < m_state.threadCount; ++thread) {
        if (arrived != threads.end() && *arrived == thread)
            ++arrived;
        else if (m_leaving[thread] != kExited)
            m_state.stopAt({.kind = KernelFault::Kind::Barrier,
                            .parties = {m_state.party(thread, IsAbsent, barrier.span),
                                        m_state.party(threads.front(), Waits, barrier.span)}});
    }
    if (m_notedLines.insert(barrier.span.line).second) {
        const auto returned = std::ranges::find(m_leaving, kExited) - m_leaving.begin();
        m_state.run.notes.push_back(
            returnedThreadNote(m_state.party(static_cast<int>(returned), IsAbsent, {}),
                               barrier.span, *m_state.kernel));
    }
}

void ThreadRunner::declare(ArrayId array, const ThreadList& threads)
{
    BlockArray* own = m_state.blockArrays[array];
    if (own == nullptr) {
        m_state.run.values.reset(array);
    } else if (!own->isPrivate) {
        std::ranges::fill(own->values, Value{});
        std::ranges::fill(own->undefined, 0);
    } else {
        for (std::int64_t at = 0; at < std::ssize(own->values); at += m_state.threadCount) {
            for (const int thread : threads)
                own->values[at + thread] = {};
            if (m_state.hasShuffles)
                for (const int thread : threads)
                    own->undefined[at + thread] = 0;
        }
        m_state.run.steps += own->elements / kWarpSize * std::ssize(threads);
    }
}

} // namespace tilescope::inline ir::inline simt
