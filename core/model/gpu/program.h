#pragma once

#include "core/ir/addresses.h"
#include "core/ir/launch.h"
#include "core/machine/machine.h"
#include "core/model/gpu/condition.h"

namespace tilescope::inline model::inline gpu {

/// A warp program has its own variables, which all count from 0: these, and then one for each loop
/// that is not bound. All except the lane are uniform across a warp.
constexpr LoopId kLaneVariable = 0;
constexpr LoopId kWarpVariable = 1;
constexpr LoopId kBlockVariable = 2; ///< And the next two, for y and z.

/// A value for each variable.
using Point = std::vector<std::int64_t>;

/// The positions from `begin` up to but not including `end`.
struct Interval {
    std::int64_t begin = 0;
    std::int64_t end = 0;

    bool operator==(const Interval&) const = default;
};

/// One of the loops that repeat an instruction.
struct Counter {
    LoopId variable = 0;
    std::int64_t trips = 1;     ///< The largest trip count; guards mask shorter runs.
    std::int64_t stride = 1;    ///< The positions that one iteration takes.
    std::int64_t first = 0;     ///< The position where it starts for the first time.
    const Loop* loop = nullptr; ///< Null if it counts warps or blocks.
};

/// One thing that a warp does, at each point of a box of counters.
struct Instruction {
    enum class Kind { Load, Store, Arithmetic, Branch, Barrier };

    Kind kind = Kind::Load;
    int kernel = 0;
    int phase = 0;
    std::int64_t first = 0;        ///< Its position when all counters are 0.
    std::vector<Counter> counters; ///< Outermost first.
    Condition guard;               ///< Which lanes are active.

    const Statement* statement = nullptr; ///< It belongs to this statement, branch or barrier.
    const If* branch = nullptr;
    const Barrier* barrier = nullptr;
    std::vector<const Loop*> loops; ///< The nest's loops around it, outermost first.
    std::vector<Index> origin;      ///< The statement's origin, in the warp program's variables.
    /// Its active lanes, its addresses or its test depend on data, so only a run can find them.
    bool dependsOnData = false;

    const Expr* reference = nullptr; ///< These are for loads and stores.
    bool isShared = false;
    int bytesPerLane = 0;
    Index address;
    std::vector<Index> subscripts;

    Condition test; ///< Which lanes take a branch.

    [[nodiscard]] bool isRequest() const { return reference != nullptr; }
    /// The reference, or else the statement, the test or the barrier.
    [[nodiscard]] Span span() const;
    [[nodiscard]] const Counter* counterOf(LoopId variable) const;
    [[nodiscard]] std::int64_t positionAt(const Point& point) const;
};

/// What a request counts as. As in Nsight Compute, the last two are neither loads nor stores.
enum class RequestKind { Load, Store, Atomic, Constant };

/// Nothing unless the instruction is a request. An atomic is shown as a load and a store, but it is
/// one request, which is counted at the store.
[[nodiscard]] std::optional<RequestKind> requestKindOf(const Instruction& instruction,
                                                       const Nest& nest);

/// A section of a kernel that the warps of a block run one after the other.
struct Phase {
    enum class Kind { SetRegisters, LoadRegisters, LoadTile, Barrier, Compute, Store };

    Kind kind = Kind::Compute;
    int kernel = 0;
    std::int64_t first = 0; ///< The position where it starts for the first time.
    std::int64_t length = 0;
    std::size_t depth = 0; ///< How many of its instructions' counters lie outside it.
};

/// A nest as its warps run it: launch by launch, block by block, phase by phase, warp by warp.
/// Every loop gets its largest trip count, so positions and counters convert by plain arithmetic,
/// but at some positions no lane is active. The program points into the nest.
struct WarpProgram {
    const Nest* nest = nullptr;
    Gpu gpu;
    AddressMap addresses;
    std::vector<Kernel> kernels;
    std::vector<Phase> phases;
    std::vector<Instruction> instructions; ///< In the order of the text.
    int variableCount = 0;
    std::int64_t length = 0;
    /// By ArrayId, the rows' length if a written kernel uses a vector as a matrix, and otherwise 0.
    std::vector<std::int64_t> rowLengths;

    [[nodiscard]] ArrayGrid gridOf(ArrayId array) const;
    [[nodiscard]] std::int64_t warpsPerBlock(int kernel) const;
    /// All the points of an instruction, with all lanes.
    [[nodiscard]] Box boxOf(const Instruction& instruction) const;
};

/// Whether only a run can tell how often the loop repeats.
[[nodiscard]] bool hasUnknownTrips(const Loop& loop);

/// Fails if the nest cannot be launched, or is too long to count. A loop that `hasUnknownTrips`
/// gets those of `measuredTrips`, by LoopId, or else a guess.
[[nodiscard]] Result<WarpProgram> lowerToWarps(const Nest& nest, const Gpu& gpu,
                                               std::span<const std::int64_t> measuredTrips = {});

/// "16 × 8", leaving out the last axes where they are 1.
[[nodiscard]] std::string sizeText(const Dim3& size);

/// One execution of an instruction by one warp.
struct Slot {
    const Instruction* instruction = nullptr;
    Point point;

    [[nodiscard]] std::int64_t position() const { return instruction->positionAt(point); }
};

/// Needs 0 <= position < length.
[[nodiscard]] Slot slotAt(const WarpProgram& program, std::int64_t position);

/// The points of an instruction whose positions lie in the interval, as boxes in order.
[[nodiscard]] std::vector<Box> boxesIn(const WarpProgram& program, const Instruction& instruction,
                                       Interval interval);

/// The number of points in a box, not counting its lanes.
[[nodiscard]] std::int64_t warpPointsIn(const Box& box);

/// The first point of a box, or the last.
[[nodiscard]] Point cornerOf(const Box& box, bool isFirst);

/// The outermost counter, or else the lane, that varies in the box and that one of the indices
/// uses.
[[nodiscard]] std::optional<LoopId> slowestVariableOf(const Instruction& instruction,
                                                      std::span<const Index* const> indices,
                                                      const Box& box);

/// Cuts a box in two along one variable.
[[nodiscard]] std::pair<Box, Box> halvesOf(const Box& box, LoopId variable);

/// The positions of the iteration of `counter`, the block, or the phase that contains a slot.
[[nodiscard]] Interval iterationAround(const Slot& slot, const Counter& counter);
[[nodiscard]] Interval blockAround(const Slot& slot);
[[nodiscard]] Interval phaseAround(const WarpProgram& program, const Slot& slot);

} // namespace tilescope::inline model::inline gpu
