#pragma once

#include "core/machine/machine.h"
#include "core/model/accelerator/mapping.h"
#include "core/model/array_grid.h"

#include <array>
#include <bit>

namespace tilescope::inline model::inline accelerator {

/// A value for each loop of a mapping, counted from 0.
using LoopValues = std::array<std::int64_t, kMostMappedLoops>;

/// The outermost and the innermost loop of a set, which must not be empty.
[[nodiscard]] constexpr int outermostOf(LoopSet loops)
{
    return std::countr_zero(loops);
}

[[nodiscard]] constexpr int innermostOf(LoopSet loops)
{
    return static_cast<int>(std::bit_width(loops)) - 1;
}

/// The geometry of a mapping: which iterations exist, in what order, and what they access. Partial
/// tiles only remove points at the upper end, so lowering a loop's value never gives a missing
/// point. Loop sets omit loops that run once. The mapping and the machine must outlive it.
///
/// It computes its own footprints, and not with core/analysis/footprint.h, because the mapper
/// scores mappings that are only lists of loops: no nest exists until one has been chosen.
class Tiling {
public:
    /// A loop, seen as one digit of its dimension's value.
    struct Digit {
        int loop = 0;
        std::int64_t stride = 1;
        std::int64_t span = 1; ///< The length that it and the lower digits cover in a full tile.
    };

    Tiling() = default;
    Tiling(const Mapping& mapping, const Accelerator& machine) { reset(mapping, machine); }
    /// Switches to another mapping without allocating, which the mapper needs for speed.
    void reset(const Mapping& mapping, const Accelerator& machine);

    [[nodiscard]] const Mapping& mapping() const { return *m_mapping; }
    [[nodiscard]] const Accelerator& machine() const { return *m_machine; }
    [[nodiscard]] const Workload& workload() const { return *m_mapping->workload; }
    [[nodiscard]] const Operand& operand(int index) const { return workload().operands[index]; }
    [[nodiscard]] int operandCount() const { return static_cast<int>(workload().operands.size()); }
    [[nodiscard]] int dimensionCount() const { return static_cast<int>(m_dimensions.size()); }

    /// The loops of a dimension, largest stride first.
    [[nodiscard]] const std::vector<Digit>& digits(int dimension) const
    {
        return m_dimensions[dimension].digits;
    }
    /// Whether the dimension has no partial tile.
    [[nodiscard]] bool isEven(int dimension) const { return m_dimensions[dimension].isEven; }
    [[nodiscard]] std::int64_t extent(int loop) const { return m_extents[loop]; }

    [[nodiscard]] LoopSet all() const { return m_all; }
    [[nodiscard]] LoopSet temporal() const { return m_temporal; }
    [[nodiscard]] LoopSet loopsOf(int dimension) const { return m_dimensions[dimension].loops; }
    /// The loops that an operand's subscripts depend on.
    [[nodiscard]] LoopSet loopsMoving(int operand) const { return m_moving[operand]; }
    [[nodiscard]] LoopSet loopsOn(int level, int axis) const { return m_axes[level][axis]; }
    /// The spatial loops whose values select one copy of a level, or one multiplier.
    [[nodiscard]] LoopSet copyLoops(int level) const;
    /// The temporal loops that select which tile of an operand a level or a multiplier holds.
    [[nodiscard]] LoopSet timeLoops(int level, int operand) const;
    /// The temporal loops down to the innermost one that changes the level's tile. The tile stays
    /// resident for one iteration of these.
    [[nodiscard]] LoopSet residencyLoops(int level, int operand) const;
    /// The loops that run within one tile.
    [[nodiscard]] LoopSet tileLoops(int level, int operand) const;
    /// The spatial loops of a link across which the network shares a read or an update.
    [[nodiscard]] LoopSet sharingLoops(const LevelLink& link) const;

    /// The greatest value that `loop` can take, given the values of the other loops.
    [[nodiscard]] std::int64_t most(int loop, const LoopValues& values) const;
    /// Whether the point exists.
    [[nodiscard]] bool contains(const LoopValues& values) const;
    /// Moves `loops` on to the next point, in the nest's order. At the end, they return to 0.
    bool advance(LoopValues& values, LoopSet loops) const;
    /// Moves `loops` back to the previous point. At the first point it returns false instead.
    bool retreat(LoopValues& values, LoopSet loops) const;
    /// Moves `loops`, which are 0, to their last point.
    void toLast(LoopValues& values, LoopSet loops) const;

    /// How many points `loops` run through, while the others are 0.
    [[nodiscard]] std::int64_t count(LoopSet loops) const;
    [[nodiscard]] std::int64_t count(int dimension, LoopSet loops) const;
    /// How many steps the operand's first tile stays in a level.
    [[nodiscard]] std::int64_t residentSteps(int level, int operand) const
    {
        return count(m_temporal & ~residencyLoops(level, operand));
    }
    /// How many points of `loops` come before `values`. `pointAt` is the inverse.
    [[nodiscard]] std::int64_t rankOf(const LoopValues& values, LoopSet loops) const;
    [[nodiscard]] LoopValues pointAt(std::int64_t rank, LoopSet loops) const;

    /// The values that a subscript takes, apart from its offset, as the `inner` loops run from 0.
    /// `values` is scratch, and is left as it was.
    [[nodiscard]] Range reach(const Subscript& subscript, LoopValues& values, LoopSet inner) const;
    /// The bounding box of what the `inner` loops touch at a point.
    [[nodiscard]] Box boxAt(int operand, const LoopValues& values, LoopSet inner) const;
    /// The tile that a copy of a level holds at a point, or the element that a multiplier uses.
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
    /// Counts the points of `loops` that equal `values` in the loops outside `loop`, and have a
    /// lower value of `loop`.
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
