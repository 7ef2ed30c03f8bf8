#pragma once

#include "core/analysis/launch.h"
#include "core/schedule/footprint.h"
#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline steps {

struct BufferRequest {
    enum class Kind {
        Mirror,  ///< Takes in what is read, and writes back what was written.
        Partial, ///< Is combined with the array afterwards. All uses must be reductions of one
                 ///< kind.
        Scratch, ///< Takes in what is read, and writes nothing back.
    };

    Kind kind = Kind::Mirror;
    Space space = Space::Memory;
    std::string suffix; ///< A's buffer is A_suffix.
    /// Picks the loops inside the region whose iterations each get a part of the buffer. If there
    /// is one, it must pick loops alike around every use.
    std::function<bool(const Loop&)> isOwner;
    bool ownersAreThreads = false; ///< Then each thread really keeps only its own part.
    bool skipsGaps = true;
    Dim3 team{1, 1, 1};   ///< The threads that copy together.
    const StepLine* step; ///< What the new statements name as their maker.
};

struct StagedBuffer {
    ArrayId array = 0;
    TileBox box;
    bool takesIn = false; ///< Whether it is filled from the array.
    /// If one owner would miss what another writes.
    std::optional<Objection> objection;
};

/// Makes the region use a local buffer in place of an array that it uses and does not declare.
/// Only elements that the region may write go back, and none comes in if all are overwritten first.
///
///   for ii in 0..n                    float z_tile[8];
///     z[8*io + ii] *= 2        =>     for z0 in 0..n:  z_tile[z0] = z[8*io + z0]
///                                     for ii in 0..n:  z_tile[ii] *= 2
///                                     for z0 in 0..n:  z[8*io + z0] = z_tile[z0]
StagedBuffer makeBuffer(Nest& nest, Region& region, ArrayId array, const BufferRequest& request,
                        Prover* prover);

/// The loops around a use and inside the region that `isOwner` picks, outermost first.
[[nodiscard]] std::vector<const Loop*> ownersOf(const Use& use, const Region& region,
                                                const std::function<bool(const Loop&)>& isOwner);

} // namespace tilescope::inline schedule::inline steps
