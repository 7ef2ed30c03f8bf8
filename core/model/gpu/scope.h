#pragma once

#include "core/analysis/sites.h"
#include "core/analysis/tensor.h"
#include "core/model/gpu/program.h"

namespace tilescope::inline model::inline gpu {

/// What lowering knows at one place in the nest.
struct WarpScope {
    const Kernel* kernel = nullptr; ///< Null on the host.
    bool isInPhase = false;
    std::vector<Index> values; ///< The nest's variables, in terms of the warp program's.
    Box box;
    Instruction model; ///< What all instructions here have in common.

    /// Rewrites an index from the nest's variables to the warp program's.
    [[nodiscard]] Index lowered(const Index& index) const;
    /// The number of the thread in its block.
    [[nodiscard]] Index thread() const;
    /// The iteration of a bound loop that the thread runs.
    [[nodiscard]] Index iterationOf(const LoopPlacement& placement) const;

    /// The scope inside a loop, in its iteration number `iteration`.
    [[nodiscard]] WarpScope inside(const Loop& loop, const Index& iteration) const;
    /// The scope in which a condition of the nest is true, or false.
    [[nodiscard]] WarpScope where(const Expr& condition, bool isTrue) const;
    [[nodiscard]] WarpScope where(const Condition& condition) const;
};

/// The instructions of one statement, or of one test, in order and with no positions yet.
[[nodiscard]] std::vector<Instruction> instructionsOf(const Site& site, const WarpScope& scope,
                                                      const WarpProgram& program);

/// The loads of one factor's two fragments at the scope's depth, for a tensor core.
[[nodiscard]] std::vector<Instruction> fragmentLoadsOf(const WarpProduct& warp, int factor,
                                                       const WarpScope& scope,
                                                       const WarpProgram& program);
/// One tensor-core instruction, with the loads and stores of each lane's four accumulators.
[[nodiscard]] std::vector<Instruction>
tensorInstructionsOf(const WarpProduct& warp, const WarpScope& scope, const WarpProgram& program);

} // namespace tilescope::inline model::inline gpu
