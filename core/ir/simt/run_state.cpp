#include "core/ir/simt/run_state.h"

#include "core/base/text.h"

#include <algorithm>

namespace tilescope::inline ir::inline simt {
namespace {

constexpr Undefined kThreadsPerShuffle = 1024;

} // namespace

RunState::RunState(const Nest& program, const EmulatorOptions& wanted, RunObserver* listener)
    : nest(program),
      options(wanted),
      observer(listener),
      run{.values = ArrayValues(program, wanted.inputs),
          .place = {.trips = std::vector<std::int64_t>(program.loopCount)},
          .mostTrips = std::vector<std::int64_t>(program.loopCount)},
      variables(program.loopCount),
      threadVariables(program.loopCount),
      variesByThread(program.loopCount),
      blockArrays(program.arrays.size())
{
    if (options.checks == EmulatorOptions::Checks::All)
        checker.emplace(nest);
}

KernelFault::Party RunState::party(int thread, KernelFault::Action action, Span span) const
{
    return {coordinatesOf(run.place.block, kernel->grid), coordinatesOf(thread, kernel->block),
            action, span};
}

std::string RunState::iterationText(int thread) const
{
    std::vector<std::int64_t> own = variables;
    for (std::size_t loop = 0; loop < own.size(); ++loop)
        if (variesByThread[loop] != 0 && thread < std::ssize(threadVariables[loop]))
            own[loop] = threadVariables[loop][thread];
    std::vector<std::string> parts;
    const Statement* statement = run.place.node->as<Statement>();
    for (std::size_t at = 0; statement && at < statement->origin.size(); ++at)
        parts.push_back(statement->originNames[at] + " = " +
                        std::to_string(statement->origin[at].evaluate(own)));
    if (parts.empty() && kernel)
        parts = {"block = " + std::to_string(run.place.block),
                 "thread = " + std::to_string(thread)};
    return "(" + joined(parts, ", ") + ")";
}

Undefined RunState::undefinedFrom(const Expr& shuffle, int sourceThread)
{
    auto known = std::ranges::find(m_shuffles, &shuffle);
    if (known == m_shuffles.end())
        known = m_shuffles.insert(known, &shuffle);
    return static_cast<Undefined>(known - m_shuffles.begin() + 1) * kThreadsPerShuffle +
           sourceThread;
}

void RunState::useUndefined(Undefined undefined, int thread, Span span)
{
    if (undefined == 0 || !findsAllFaults())
        return;
    KernelFault::Party source = party(0, KernelFault::Action::IsAbsent,
                                      m_shuffles[undefined / kThreadsPerShuffle - 1]->span);
    // A block's last warp may have lanes that are no threads, which go on along the slowest axis.
    Dim3 size = kernel->block;
    size[size[2] > 1 ? 2 : size[1] > 1 ? 1 : 0] += kWarpSize;
    source.thread = coordinatesOf(undefined % kThreadsPerShuffle, size);
    stopAt({.kind = KernelFault::Kind::Shuffle,
            .parties = {source, party(thread, KernelFault::Action::Uses, span)}});
}

void RunState::stop(EmulatedRun::End end)
{
    run.end = end;
    throw RunStopped();
}

void RunState::stopAt(KernelFault fault, const Expr* reference)
{
    const KernelFault::Party& last = fault.parties.back();
    run.place.reference = reference;
    run.place.isWrite = last.action != KernelFault::Action::Reads;
    run.place.thread = static_cast<int>(numberOf(last.thread, kernel->block));
    fault.kernel = run.place.kernel;
    run.fault = described(std::move(fault), nest, *kernel);
    stop(EmulatedRun::End::Fault);
}

void RunState::fail(Failure failure)
{
    // What follows an access out of bounds rests on made-up values, so it is not to be blamed.
    if ((hasLeftBounds || (options.endsAtFailure && isInWrittenKernel())) &&
        failure.value().kind != Diagnostic::Kind::Cancelled)
        stop(EmulatedRun::End::Fault);
    RunStopped stopped;
    stopped.failure = std::move(failure.value());
    throw std::move(stopped);
}

} // namespace tilescope::inline ir::inline simt
