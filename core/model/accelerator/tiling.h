#pragma once

#include "core/machine/machine.h"
#include "core/model/accelerator/mapping.h"
#include "core/model/array_grid.h"

#include <array>
#include <bit>

namespace tilescope::inline model::inline accelerator {

/// A value for each loop of a mapping, counted from 0.
using LoopValues = std::array<std::int64_t, kMostMappedLoops>;

/// Of a set that is not empty.
[[nodiscard]] constexpr int outermostOf(LoopSet loops)
{
    return std::countr_zero(loops);
}

[[nodiscard]] constexpr int innermostOf(LoopSet loops)
{
    return static_cast<int>(std::bit_width(loops)) - 1;
}

/// The geometry of a mapping: which points exist, in what order, and what they touch. Short tiles
/// only cut points off the far end, so lowering a loop's value never leads to a missing point.
/// Its sets leave out loops that run once. The mapping and the machine must outlive it.
///
/// It computes its own footprints, and not with core/analysis/footprint.h, because the mapper
/// scores mappings that are only lists of loops: no nest exists until one has been chosen.
class Tiling {
public:
    /// A loop, seen from its dimension.
    struct Digit {
        int loop = 0;
        std::int64_t stride = 1;
        std::int64_t span = 1; ///< What it covers, with the digits below it, in a full tile.
    };

    Tiling() = default;
    Tiling(const Mapping& mapping, const Accelerator& machine) { reset(mapping, machine); }
    /// Starts over without allocating, for the mapper.
    void reset(const Mapping& mapping, const Accelerator& machine);

    [[nodiscard]] const Mapping& mapping() const { return *m_mapping; }
    [[nodiscard]] const Accelerator& machine() const { return *m_machine; }
    [[nodiscard]] const Workload& workload() const { return *m_mapping->workload; }
    [[nodiscard]] const Operand& operand(int index) const { return workload().operands[index]; }
    [[nodiscard]] int operandCount() const { return static_cast<int>(workload().operands.size()); }
    [[nodiscard]] int dimensionCount() const { return static_cast<int>(m_dimensions.size()); }

    /// By falling stride.
    [[nodiscard]] const std::vector<Digit>& digits(int dimension) const
    {
        return m_dimensions[dimension].digits;
    }
    /// Has no short tile.
    [[nodiscard]] bool isEven(int dimension) const { return m_dimensions[dimension].isEven; }
    [[nodiscard]] std::int64_t extent(int loop) const { return m_extents[loop]; }

    [[nodiscard]] LoopSet all() const { return m_all; }
    [[nodiscard]] LoopSet temporal() const { return m_temporal; }
    [[nodiscard]] LoopSet loopsOf(int dimension) const { return m_dimensions[dimension].loops; }
    /// The loops that move an operand's element.
    [[nodiscard]] LoopSet loopsMoving(int operand) const { return m_moving[operand]; }
    [[nodiscard]] LoopSet loopsOn(int level, int axis) const { return m_axes[level][axis]; }
    /// The spatial loops that tell the copies of a level, or the multipliers, apart.
    [[nodiscard]] LoopSet copyLoops(int level) const;
    /// The temporal loops that say which of an operand's tiles a level, or a multiplier, has.
    [[nodiscard]] LoopSet timeLoops(int level, int operand) const;
    /// Those up to the innermost that moves the tile: a point of these is one stay.
    [[nodiscard]] LoopSet stayLoops(int level, int operand) const;
    /// The loops that run within one tile.
    [[nodiscard]] LoopSet tileLoops(int level, int operand) const;
    /// The spatial loops of a link across which the network shares a read or an update.
    [[nodiscard]] LoopSet sharingLoops(const LevelLink& link) const;

    /// The greatest value that `loop` can take beside the others' values.
    [[nodiscard]] std::int64_t most(int loop, const LoopValues& values) const;
    /// Whether the point exists.
    [[nodiscard]] bool contains(const LoopValues& values) const;
    /// Moves `loops` on to the next point, in the nest's order. At the end, they return to 0.
    bool advance(LoopValues& values, LoopSet loops) const;
    /// Moves `loops` back to the point before. False, and no change, at the first.
    bool retreat(LoopValues& values, LoopSet loops) const;
    /// Moves `loops`, which are 0, to their last point.
    void toLast(LoopValues& values, LoopSet loops) const;

    /// How many points `loops` run through, while the others are 0.
    [[nodiscard]] std::int64_t count(LoopSet loops) const;
    [[nodiscard]] std::int64_t count(int dimension, LoopSet loops) const;
    /// How many steps the operand's first tile stays in a level.
    [[nodiscard]] std::int64_t stepsOfStay(int level, int operand) const
    {
        return count(m_temporal & ~stayLoops(level, operand));
    }
    /// How many points of `loops` come before `values`, and the reverse.
    [[nodiscard]] std::int64_t rankOf(const LoopValues& values, LoopSet loops) const;
    [[nodiscard]] LoopValues pointAt(std::int64_t rank, LoopSet loops) const;

    /// The values that a subscript takes, apart from its offset, as the `inner` loops run from 0.
    /// `values` is scratch, and is left as it was.
    [[nodiscard]] Range reach(const Subscript& subscript, LoopValues& values, LoopSet inner) const;
    /// The bounding box of what the `inner` loops touch at a point.
    [[nodiscard]] Box boxAt(int operand, const LoopValues& values, LoopSet inner) const;
    /// The tile of a level's copy, or what a multiplier uses, at a point.
    [[nodiscard]] Box tileAt(int level, int operand, const LoopValues& values) const;
    /// The words of the first tile, which is the largest.
    [[nodiscard]] std::int64_t tileWords(int level, int operand) const;

private:
    struct Dimension {
        std::vector<Digit> digits;
        LoopSet loops = 0;
        bool isEven = true;
    };
    using LoopRanges = std::array<Range, kMostMappedLoops>;

    [[nodiscard]] std::int64_t countWithin(std::span<const Digit> digits, std::int64_t length,
                                           const LoopRanges& ranges) const;
    /// The points of `loops` that agree with `values` outside `loop`, and are lower in it.
    [[nodiscard]] std::int64_t countBelow(const LoopValues& values, int loop, LoopSet loops) const;

    const Mapping* m_mapping = nullptr;
    const Accelerator* m_machine = nullptr;
    std::vector<Dimension> m_dimensions;
    LoopValues m_extents{};
    LoopSet m_all = 0;
    LoopSet m_temporal = 0;
    std::vector<LoopSet> m_moving;
    std::vector<std::array<LoopSet, 2>> m_axes;
};

/// The point with all loops but `loops` at 0.
[[nodiscard]] LoopValues restricted(const LoopValues& values, LoopSet loops);

} // namespace tilescope::inline model::inline accelerator
