#pragma once

#include "core/model/cache/terms.h"

namespace tilescope {

/// What is touched between two instants, as boxes of evenly spaced stretches of memory.
/// Loops whose bounds depend on each other are taken as a staircase of boxes around them.
class TouchedBoxes {
public:
    /// Both must outlive it.
    TouchedBoxes(const Plan& plan, const std::vector<AddressTerms>& addresses,
                 std::int64_t lineBytes);

    /// Leaves out both instants' own accesses.
    void spanBetween(const Instant& from, const Instant& to);
    /// How many other lines fall in the same set as this one. Stops counting at `enough`.
    [[nodiscard]] int rivalsOf(std::int64_t line, std::int64_t sets, int enough);

    /// The lines that it counted.
    [[nodiscard]] const std::vector<std::int64_t>& rivals() const { return m_rivals; }

    /// Steps done so far, each about a nanosecond.
    [[nodiscard]] std::int64_t work() const { return m_work; }

private:
    struct Axis {
        std::int64_t strideBytes = 1;
        std::int64_t count = 1;
        /// How many fewer there are at the far end of the next axis: a short last tile.
        std::int64_t shortfall = 0;
    };
    struct Box {
        std::int64_t firstByte = 0;
        std::int64_t widthBytes = 1; ///< Of each stretch.
        std::size_t firstAxis = 0;
        std::size_t endAxis = 0;
        Range arrayBytes;
    };
    struct Question {
        std::int64_t line = 0;
        std::int64_t sets = 1;
        std::size_t enough = 1;
        std::int64_t mostWork = 0;
    };

    /// A null instant means that the whole of that side of the node counts.
    void addNode(const PlanNode& node, const Instant* from, const Instant* to);
    void addBody(const PlanNode& node, Range iterations, const Instant* from, const Instant* to);
    void addWholeIterations(const PlanNode& node, Range iterations);
    void addBox(const AddressTerms& address);
    void addAxis(Box& box, Axis axis, Axis& stretch);
    void countBox(const Box& box, std::size_t endAxis, std::int64_t firstByte,
                  const Question& asked);
    void countStretch(const Box& box, std::int64_t firstByte, const Question& asked);

    const Plan& m_plan;
    const std::vector<AddressTerms>& m_addresses;
    std::int64_t m_lineBytes;
    std::vector<Range> m_ranges;
    std::vector<std::int64_t> m_shortfalls; ///< By variable.
    std::vector<Box> m_boxes;
    std::vector<Axis> m_axes;
    std::vector<std::int64_t> m_rivals;
    bool m_isOnStairs = false;
    std::int64_t m_work = 0;
};

} // namespace tilescope
