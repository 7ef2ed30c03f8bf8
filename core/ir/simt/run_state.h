#pragma once

#include "core/ir/simt/memory_checker.h"

namespace tilescope::inline ir::inline simt {

/// Thrown to leave a run early. Without a failure, `EmulatedRun::end` says why.
struct RunStopped : std::exception {
    std::optional<Diagnostic> failure;
};

/// Says that a value stems from a shuffle that read a lane which took no part. It counts the
/// shuffle and that lane's thread; 0 means that the value is defined.
using Undefined = std::uint32_t;

/// An array that each block or each thread has its own copy of.
struct BlockArray {
    bool isPrivate = false;
    std::int64_t elements = 0; ///< Of one copy.
    std::vector<Value> values; ///< If private, by element and then by thread.
    std::vector<Undefined> undefined;
};

/// What the parts of the emulator share.
struct RunState {
    RunState(const Nest& program, const EmulatorOptions& wanted, RunObserver* listener);

    const Nest& nest;
    const EmulatorOptions& options;
    RunObserver* observer;
    EmulatedRun run;
    std::optional<MemoryChecker> checker;

    const Kernel* kernel = nullptr; ///< Null on the host.
    int threadCount = 1;
    bool hasShuffles = false; ///< Whether this kernel's values can be `Undefined`.
    bool hasLeftBounds = false;
    /// Once set, it stays so until a write changes a value in global memory.
    bool isGlobalUnchanged = false;
    /// By LoopId: the value that all threads have or, if `variesByThread`, each thread's own.
    std::vector<std::int64_t> variables;
    std::vector<std::vector<std::int64_t>> threadVariables;
    std::vector<char> variesByThread;
    /// By ArrayId: this kernel's own arrays. All others are in `run.values`.
    std::vector<BlockArray*> blockArrays;

    [[nodiscard]] bool isInWrittenKernel() const { return kernel && kernel->launch; }
    [[nodiscard]] bool findsAllFaults() const { return checker && isInWrittenKernel(); }
    [[nodiscard]] KernelFault::Party party(int thread, KernelFault::Action action, Span span) const;
    /// "(i = 3, j = 4)" for the statement that the thread runs or, failing that, the thread.
    [[nodiscard]] std::string iterationText(int thread) const;

    [[nodiscard]] Undefined undefinedFrom(const Expr& shuffle, int sourceThread);
    /// Ends the run if it looks for all faults.
    void useUndefined(Undefined undefined, int thread, Span span);

    [[noreturn]] void stop(EmulatedRun::End end);
    [[noreturn]] void stopAt(KernelFault fault, const Expr* reference = nullptr);
    [[noreturn]] void fail(Failure failure);

private:
    std::vector<const Expr*> m_shuffles;
};

} // namespace tilescope::inline ir::inline simt
