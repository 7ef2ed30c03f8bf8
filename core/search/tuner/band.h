#pragma once

#include "core/ir/walk.h"

#include <map>

namespace tilescope::inline search::inline tuner {

/// One of the loops around a statement.
struct BandLoop {
    LoopId id = 0;
    std::string name;
    std::int64_t trips = 1;
    bool isKept = false; ///< The subscripts of the statement's target depend on it.
};

/// One array reference of a statement.
struct BandOperand {
    std::string array;
    int elementBytes = 4;
    bool isFlat = false; ///< It has one dimension.
    /// By loop: the reference's stride in elements. 0 if its subscripts do not use the loop.
    std::map<LoopId, std::int64_t> strides;

    [[nodiscard]] bool follows(const BandLoop& loop) const { return strides.at(loop.id) != 0; }
    [[nodiscard]] bool isContiguousAlong(const BandLoop& loop) const
    {
        return strides.at(loop.id) == 1;
    }
};

/// All that the tuner knows of a statement: its loops, and the strides of its references.
struct Band {
    std::vector<BandLoop> loops; ///< Outermost first.
    BandOperand target;
    std::vector<BandOperand> inputs; ///< One for each other array that it reads.
    bool accumulates = false;

    [[nodiscard]] std::vector<BandLoop> kept() const;
    /// The reduction loops: those that are not kept, if the statement accumulates.
    [[nodiscard]] std::vector<BandLoop> summed() const;
    /// The loops that stay outermost, since each iteration overwrites the one before: time steps.
    [[nodiscard]] std::vector<BandLoop> fixed() const;
    /// The candidates for vectorising: the kept loops, starting with the one along which the most
    /// references are contiguous.
    [[nodiscard]] std::vector<BandLoop> laneLoops() const;
    /// The kept loop, other than `lanes`, that reuses the most inputs loaded by the lanes. Empty if
    /// there is no other kept loop.
    [[nodiscard]] std::optional<BandLoop> rowLoopFor(const BandLoop& lanes) const;
};

/// For both functions, the nest must have a statement with this name.
[[nodiscard]] PlacedStatement placeOfStatement(const Nest& nest, const std::string& name);
[[nodiscard]] Band bandOf(const Nest& nest, const std::string& statement);

/// The names of the statements inside loops, the most often executed first. Those that run less
/// than `leastShare` times as often as the first are left out.
[[nodiscard]] std::vector<std::string> hotStatements(const Nest& nest, double leastShare);

} // namespace tilescope::inline search::inline tuner
