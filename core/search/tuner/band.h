#pragma once

#include "core/ir/walk.h"

#include <map>

namespace tilescope::inline search::inline tuner {

/// One of the loops around a statement.
struct BandLoop {
    LoopId id = 0;
    std::string name;
    std::int64_t trips = 1;
    bool isKept = false; ///< It picks the element that the statement writes.
};

/// One array reference of a statement.
struct BandOperand {
    std::string array;
    int elementBytes = 4;
    bool isFlat = false; ///< It has one dimension.
    /// By loop: the elements that one iteration moves on. 0 if the reference ignores the loop.
    std::map<LoopId, std::int64_t> strides;

    [[nodiscard]] bool follows(const BandLoop& loop) const { return strides.at(loop.id) != 0; }
    [[nodiscard]] bool runsAlong(const BandLoop& loop) const { return strides.at(loop.id) == 1; }
};

/// What the tuner knows of a statement: no more than its loops, and how they move its references.
struct Band {
    std::vector<BandLoop> loops; ///< Outermost first.
    BandOperand target;
    std::vector<BandOperand> inputs; ///< One for each other array that it reads.
    bool accumulates = false;

    [[nodiscard]] std::vector<BandLoop> kept() const;
    /// The others, if the statement accumulates.
    [[nodiscard]] std::vector<BandLoop> summed() const;
    /// The loops that stay outermost, since each iteration overwrites the one before: time steps.
    [[nodiscard]] std::vector<BandLoop> fixed() const;
    /// The kept loops, with those first along which most references are contiguous.
    [[nodiscard]] std::vector<BandLoop> laneLoops() const;
    /// The kept loop across which most of what the lanes load is used again, if there is any other.
    [[nodiscard]] std::optional<BandLoop> rowLoopFor(const BandLoop& lanes) const;
};

/// Both are of the statement with this name, which the nest has.
[[nodiscard]] PlacedStatement placeOfStatement(const Nest& nest, const std::string& name);
[[nodiscard]] Band bandOf(const Nest& nest, const std::string& statement);

/// The statements that lie in loops, from the one that runs most often. Those that run less often
/// than this share of that one are left out.
[[nodiscard]] std::vector<std::string> busyStatements(const Nest& nest, double leastShare);

} // namespace tilescope::inline search::inline tuner
