#pragma once

#include "core/base/progress.h"
#include "core/ir/array_values.h"
#include "core/ir/simt/fault.h"

// The emulator runs a nest as a GPU does: the host's code on one thread, and each kernel block by
// block. The threads of a block go through the text together, one expression at a time. A condition
// masks some of them off, and they meet again after each `if` and each loop. So each warp does
// exactly what it would do in lockstep by itself, and a barrier only has to see who is there.

namespace tilescope::inline ir::inline simt {

/// The numbers of some threads of a block, ascending.
using ThreadList = std::vector<int>;

/// Where a run is.
struct RunPlace {
    int kernel = -1;        ///< Its number in `planKernels`, or -1 on the host.
    std::int64_t block = 0; ///< With x fastest.
    /// By LoopId, how many iterations each loop around has finished. Not of bound loops.
    std::vector<std::int64_t> trips;
    const Node* node = nullptr; ///< The statement, `if` or barrier.
    /// These three are set at a fault.
    const Expr* reference = nullptr;
    bool isWrite = false;
    int thread = 0;
};

/// One reference to global or shared memory, made by some threads of a block at once.
struct LaneAccess {
    const Expr& reference;
    bool isWrite;
    bool isAtomic;
    const ThreadList& threads;
    /// By thread, row-major. In a written kernel they may lie outside the array.
    const Value* elements;
};

/// Is told what the threads of kernels do. The host's code is not reported.
class RunObserver {
public:
    virtual ~RunObserver() = default;

    virtual void onAccess(const RunPlace& place, const LaneAccess& access) = 0;
    /// The threads have run a statement, reached a barrier, or tested an `if`, which `taken` take.
    virtual void onNode(const RunPlace& place, const ThreadList& threads,
                        const ThreadList& taken) = 0;
    virtual void onBlockEnd(const RunPlace& place) = 0;
};

struct EmulatorOptions {
    /// Which faults of written kernels end the run. If none does, a read outside an array gives 0
    /// and a write there is dropped.
    enum class Checks { None, Bounds, All };

    Inputs inputs;
    Checks checks = Checks::Bounds;
    /// A step is one statement or test of one thread. After this many the run ends with the current
    /// block, or inside it if that block alone has taken as many.
    std::int64_t mostSteps = kIndexLimit;
    /// Ends the run as soon as a launch's first blocks show that it will pass `mostSteps`.
    bool looksAhead = false;
    /// If set, only these blocks of these kernels run, in each of their launches.
    std::optional<std::map<int, std::vector<std::int64_t>>> onlyBlocks;
    /// A failure in a written kernel then only ends the run, so that all before it can be shown.
    bool endsAtFailure = false;
    int warpLanes = kWarpSize; ///< For `planKernels`.
};

struct EmulatedRun {
    enum class End { Finished, Fault, OutOfSteps, OutOfMemory };

    ArrayValues values;
    End end = End::Finished;
    RunPlace place; ///< Where it ended.
    std::optional<KernelFault> fault;
    std::vector<Diagnostic> notes;
    std::int64_t steps = 0;
    std::int64_t blocks = 0;             ///< Those that ran to their end, in all launches.
    std::vector<std::int64_t> mostTrips; ///< By LoopId, the most iterations that it began.
};

/// A loop without a count that takes this many steps is taken to be endless.
constexpr std::int64_t kMostOpenLoopSteps = std::int64_t{1} << 29;

/// Refuses a nest with a recursive call, which the emulator cannot run.
[[nodiscard]] Result<void> checkNoRecursion(const Nest& nest);

/// Fails on an endless loop, a recursive call, an abort, a division of an integer by zero, or a
/// subscript that is out of bounds outside written kernels. The nest must outlive the result.
[[nodiscard]] Result<EmulatedRun> runEmulator(const Nest& nest, const EmulatorOptions& options,
                                              RunObserver* observer = nullptr,
                                              const Progress& progress = {});

} // namespace tilescope::inline ir::inline simt
