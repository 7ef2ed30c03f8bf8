#pragma once

#include "core/model/cpu/line_search.h"

namespace tilescope::inline model::inline cpu {

/// The memory accessed between two access instances, as boxes of evenly spaced byte ranges. The box
/// around a triangle, a guarded loop or a subscript with a division is an over-approximation, so
/// each of its lines counts only once a LineSearch has found an access to it.
///
/// It stays apart from core/analysis/footprint.h because it never lists a footprint. It solves for
/// the lines of one cache set and stops at the set's ways, since an estimate asks it about every
/// sampled reuse, and one reuse may span whole arrays.
class TouchedBoxes {
public:
    /// The plan and the addresses must outlive this object.
    TouchedBoxes(const Plan& plan, const std::vector<AddressTerms>& addresses,
                 std::int64_t lineBytes);

    /// Builds the boxes of the accesses between `from` and `to`, both excluded.
    void spanBetween(const AccessInstance& from, const AccessInstance& to);
    /// Counts the other lines in the boxes that map to the same set as `line`. It stops at
    /// `enough`, and may count too many if there are fewer than `few`.
    [[nodiscard]] int countConflicting(std::int64_t line, std::int64_t sets, int enough,
                                       int few = 0);
    /// Whether the last count was cut short, since it took too long.
    [[nodiscard]] bool gaveUp() const { return m_gaveUp; }

    /// The lines that the last call of `countConflicting` found.
    [[nodiscard]] const std::vector<std::int64_t>& conflicting() const { return m_conflicting; }

    /// Steps done so far, each about a nanosecond.
    [[nodiscard]] std::int64_t work() const { return m_work + m_search.work(); }

private:
    struct Axis {
        std::int64_t strideBytes = 1;
        std::int64_t count = 1;
        /// How much smaller `count` is at the end of the next axis, due to a partial last tile.
        std::int64_t shortfall = 0;
    };
    struct Box {
        std::int64_t firstByte = 0;
        std::int64_t widthBytes = 1; ///< The length of each contiguous range.
        std::size_t firstAxis = 0;
        std::size_t endAxis = 0;
        Range arrayBytes;
        ArrayId array = 0;
        bool isOverapproximate = false;
    };
    struct ConflictQuery {
        std::int64_t line = 0;
        std::int64_t sets = 1;
        std::size_t enough = 1;
        std::int64_t mostWork = 0;
        bool verifiesLines = false;
    };

    /// A null `from` means the start of the node, and a null `to` its end.
    void addNode(const PlanNode& node, const AccessInstance* from, const AccessInstance* to);
    void addBody(const PlanNode& node, Range iterations, const AccessInstance* from,
                 const AccessInstance* to);
    [[nodiscard]] bool isNonRectangular(const PlanNode& node) const;
    void addBox(int site);
    void countAll(const ConflictQuery& query);
    [[nodiscard]] bool isTouched(const Box& box, std::int64_t line);
    void addAxis(Box& box, Axis axis, Axis& stretch);
    void countBox(const Box& box, std::size_t endAxis, std::int64_t firstByte,
                  const ConflictQuery& query);
    void countStretch(const Box& box, std::int64_t firstByte, const ConflictQuery& query);

    const Plan& m_plan;
    const std::vector<AddressTerms>& m_addresses;
    std::int64_t m_lineBytes;
    std::vector<Range> m_ranges;
    std::vector<std::int64_t> m_shortfalls; ///< By variable.
    std::vector<Box> m_boxes;
    std::vector<Axis> m_axes;
    std::vector<std::int64_t> m_conflicting;
    std::vector<std::int64_t> m_untouched; ///< Lines in a box that proved not to be accessed.
    LineSearch m_search;
    AccessInstance m_from;
    AccessInstance m_to;
    bool m_isOverapproximate = false; ///< Applies to the boxes that are added now.
    bool m_gaveUp = false;
    std::int64_t m_work = 0;
};

} // namespace tilescope::inline model::inline cpu
