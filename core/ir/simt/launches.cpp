// The part of ThreadRunner that starts kernels and their blocks, and keeps a run within its limits.

#include "core/ir/rewriting.h"
#include "core/ir/simt/thread_runner.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline ir::inline simt {
namespace {

/// Turning to a node takes about as long as running it for this many threads.
constexpr std::int64_t kStepsPerNode = 8;
constexpr std::int64_t kStepsPerCheck = std::int64_t{1} << 18;
/// How many steps of a launch show how long its blocks take.
constexpr std::int64_t kStepsToLookAhead = std::int64_t{1} << 25;
constexpr std::int64_t kMostOwnValues = std::int64_t{1} << 26;
constexpr std::int64_t kMostEmulatedThreads = 1024;

int mostThreadsOf(const std::vector<Kernel>& kernels)
{
    std::int64_t most = 1;
    for (const Kernel& kernel : kernels)
        most = std::max(most, kernel.threadCount());
    return static_cast<int>(most);
}

Result<void> checkEmulable(const Nest& nest, const std::vector<Kernel>& kernels)
{
    for (const Kernel& kernel : kernels)
        if (kernel.launch && kernel.threadCount() > kMostEmulatedThreads)
            return refusal(kernel.root->as<Loop>()->span,
                           msg("A block of %1 threads cannot start: this GPU allows %2.",
                               kernel.threadCount(), kMostEmulatedThreads),
                           msg("Use smaller blocks."));
    return checkNoRecursion(nest);
}

} // namespace

ThreadRunner::ThreadRunner(RunState& state, const std::vector<Kernel>& kernels,
                           const Progress& progress)
    : m_state(state),
      m_kernels(kernels),
      m_progress(progress),
      m_evaluator(state, mostThreadsOf(kernels)),
      m_prepared(kernels.size()),
      m_leaving(mostThreadsOf(kernels), kRunning)
{
    for (const Kernel& kernel : kernels)
        m_kernelAt.emplace(kernel.root, m_kernelAt.size());
}

void ThreadRunner::runHost()
{
    ThreadList host{0};
    runNodes(m_state.nest.body, host);
}

ThreadRunner::Prepared ThreadRunner::prepare(const Kernel& kernel)
{
    const std::span nodes(kernel.root, 1);
    Prepared prepared{.hasExits = anyNode<Jump>(
                          nodes, [](const Jump& jump) { return jump.kind == Jump::Kind::Exit; })};
    forEachExpr(nodes, [&](const Expr& expr) {
        const auto function = warpFunctionNamed(expr.function);
        prepared.hasShuffles |= function && *function <= WarpFunction::ShuffleXor;
    });
    forEach<Declare>(nodes, [&](const Declare& local) {
        const Array& array = m_state.nest.arrays[local.array];
        BlockArray own{.isPrivate = kernel.owns(local.array), .elements = 1};
        for (const std::int64_t extent : std::span(array.extents).subspan(array.threadDimensions))
            own.elements = saturatedProduct(own.elements, extent);
        const std::int64_t count =
            saturatedProduct(own.elements, own.isPrivate ? kernel.threadCount() : 1);
        m_ownValues = saturatedSum(m_ownValues, count);
        if (m_ownValues > kMostOwnValues)
            m_state.stop(EmulatedRun::End::OutOfMemory);
        own.values.resize(count);
        own.undefined.resize(prepared.hasShuffles ? count : 0);
        prepared.arrays[local.array] = std::move(own);
    });
    for (const auto& [loop, placement] : kernel.placements)
        for (std::int64_t thread = 0; thread < kernel.threadCount(); ++thread)
            prepared.iterations[loop].push_back(
                placement.iterationAt({}, coordinatesOf(thread, kernel.block)));
    return prepared;
}

void ThreadRunner::launch(int number)
{
    const Kernel& kernel = m_kernels[number];
    if (!m_prepared[number])
        m_prepared[number] = prepare(kernel);
    m_state.kernel = &kernel;
    m_state.run.place.kernel = number;
    m_state.threadCount = static_cast<int>(kernel.threadCount());
    m_state.hasShuffles = m_prepared[number]->hasShuffles;
    for (auto& [array, own] : m_prepared[number]->arrays)
        m_state.blockArrays[array] = &own;
    if (m_state.findsAllFaults())
        m_state.checker->startLaunch(kernel);
    m_launchStart = m_state.run.steps;

    if (const auto& only = m_state.options.onlyBlocks; !only)
        runGrid();
    else if (only->contains(number))
        for (const std::int64_t block : only->at(number))
            runGridBlock(block);

    for (const auto& [array, own] : m_prepared[number]->arrays)
        m_state.blockArrays[array] = nullptr;
    m_state.kernel = nullptr;
    m_state.run.place.kernel = -1;
    m_state.threadCount = 1;
    m_state.hasShuffles = false;
    m_leaving.front() = kRunning;
}

void ThreadRunner::runGrid()
{
    const EmulatorOptions& options = m_state.options;
    const std::int64_t blocks = countOf(m_state.kernel->grid);
    for (std::int64_t block = 0; block < blocks; ++block) {
        const std::int64_t spent = m_state.run.steps - m_launchStart;
        const bool willBeTooLong = options.looksAhead && spent > kStepsToLookAhead &&
                                   saturatedProduct(spent / block, blocks) / 2 > options.mostSteps;
        if (m_state.run.steps > options.mostSteps || willBeTooLong) {
            // The last block is the one that most often overruns an array.
            if (m_state.findsAllFaults())
                runGridBlock(blocks - 1);
            if (m_state.findsAllFaults() && block == blocks - 1)
                return;
            m_state.run.place.node = nullptr;
            m_state.stop(EmulatedRun::End::OutOfSteps);
        }
        if (m_state.kernel->hostLoops.empty())
            m_shareDone = (m_state.run.place.kernel + static_cast<double>(block) / blocks) /
                          static_cast<double>(m_kernels.size());
        runGridBlock(block);
    }
}

void ThreadRunner::runGridBlock(std::int64_t block)
{
    m_state.run.place.block = block;
    m_state.run.place.node = nullptr;
    m_blockStart = m_state.run.steps;
    if (m_state.findsAllFaults())
        m_state.checker->startBlock(block);
    const Scratch all(*this);
    all.threads.resize(m_state.threadCount);
    std::iota(all.threads.begin(), all.threads.end(), 0);
    std::ranges::fill(m_leaving, kRunning);
    spend(all.threads.size(), false);
    runNode(*m_state.kernel->root, all.threads);
    ++m_state.run.blocks;
    if (m_state.observer)
        m_state.observer->onBlockEnd(m_state.run.place);
}

void ThreadRunner::spend(std::size_t threads, bool isStatement)
{
    m_state.run.steps += static_cast<std::int64_t>(threads) + kStepsPerNode;
    // A run is best cut before a statement, but some loops have none.
    if (m_state.run.steps >= m_nextCheck + (isStatement ? 0 : kStepsPerCheck))
        checkLimits();
}

void ThreadRunner::checkLimits()
{
    const std::int64_t steps = m_state.run.steps;
    const std::int64_t most = m_state.options.mostSteps;
    m_nextCheck = steps + std::min(kStepsPerCheck, most / 4);
    const double share = std::max(m_shareDone, static_cast<double>(steps) / most);
    if (!m_progress.proceed(std::min(share, 1.0)))
        m_state.fail(cancelled());
    if ((m_state.kernel ? steps - m_blockStart : steps / 2) > most)
        m_state.stop(EmulatedRun::End::OutOfSteps);
}

Result<void> checkNoRecursion(const Nest& nest)
{
    Result<void> checked;
    forEach<Jump>(nest.body, [&](const Jump& jump) {
        if (jump.kind == Jump::Kind::Recurse)
            checked = badInput(jump.span,
                               msg("This is a recursive call, which the GPU model cannot follow."),
                               msg("Write the recursion as a loop."));
    });
    return checked;
}

Result<EmulatedRun> runEmulator(const Nest& nest, const EmulatorOptions& options,
                                RunObserver* observer, const Progress& progress)
{
    const Result<std::vector<Kernel>> kernels = planKernels(nest, options.warpLanes);
    if (!kernels)
        return failureOf(kernels);
    if (const Result<void> emulable = checkEmulable(nest, *kernels); !emulable)
        return failureOf(emulable);
    RunState state(nest, options, observer);
    if (const Result<void> ready = state.run.values.setUp(progress); !ready)
        return failureOf(ready);
    try {
        ThreadRunner(state, *kernels, progress).runHost();
    } catch (const RunStopped& stopped) {
        if (stopped.failure)
            return Failure(*stopped.failure);
    }
    return std::move(state.run);
}

} // namespace tilescope::inline ir::inline simt
