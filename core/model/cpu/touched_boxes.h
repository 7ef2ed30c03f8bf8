#pragma once

#include "core/model/cpu/line_search.h"

namespace tilescope::inline model::inline cpu {

/// What is touched between two instants, as boxes of evenly spaced stretches of memory.
/// The box around a triangle, a guarded loop or a subscript that divides holds more than is
/// touched. It is *loose*, and each of its lines counts only once a LineSearch has found a touch of
/// it.
///
/// It stays apart from core/analysis/footprint.h because it never lists a footprint. It solves for
/// the lines of one cache set and stops at the set's ways, since an estimate asks it about every
/// sampled reuse, and one reuse may span whole arrays.
class TouchedBoxes {
public:
    /// Both must outlive it.
    TouchedBoxes(const Plan& plan, const std::vector<AddressTerms>& addresses,
                 std::int64_t lineBytes);

    /// Leaves out both instants' own accesses.
    void spanBetween(const Instant& from, const Instant& to);
    /// How many other lines fall in the same set as this one. Stops counting at `enough`, and may
    /// count too many if there are fewer than `few`.
    [[nodiscard]] int rivalsOf(std::int64_t line, std::int64_t sets, int enough, int few = 0);
    /// Whether the last count was cut short, since it took too long.
    [[nodiscard]] bool gaveUp() const { return m_gaveUp; }

    /// The lines that it counted.
    [[nodiscard]] const std::vector<std::int64_t>& rivals() const { return m_rivals; }

    /// Steps done so far, each about a nanosecond.
    [[nodiscard]] std::int64_t work() const { return m_work + m_search.work(); }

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
        ArrayId array = 0;
        bool isLoose = false;
    };
    struct Question {
        std::int64_t line = 0;
        std::int64_t sets = 1;
        std::size_t enough = 1;
        std::int64_t mostWork = 0;
        bool checksLoose = false;
    };

    /// A null instant means that the whole of that side of the node counts.
    void addNode(const PlanNode& node, const Instant* from, const Instant* to);
    void addBody(const PlanNode& node, Range iterations, const Instant* from, const Instant* to);
    [[nodiscard]] bool isRagged(const PlanNode& node) const;
    void addBox(int site);
    void countAll(const Question& asked);
    [[nodiscard]] bool isTouched(const Box& box, std::int64_t line);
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
    std::vector<std::int64_t> m_untouched; ///< Lines of loose boxes that were sought in vain.
    LineSearch m_search;
    Instant m_from;
    Instant m_to;
    bool m_isLoose = false; ///< Whether the boxes that are added now are.
    bool m_gaveUp = false;
    std::int64_t m_work = 0;
};

} // namespace tilescope::inline model::inline cpu
