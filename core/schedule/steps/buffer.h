#pragma once

#include "core/ir/launch.h"
#include "core/schedule/footprint.h"
#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline steps {

struct BufferRequest {
    enum class Kind {
        Mirror,  ///< Copies in what is read, and copies out what was written.
        Partial, ///< Is combined with the array afterwards. All uses must be reductions of one
                 ///< kind.
        Scratch, ///< Copies in what is read, and copies nothing out.
    };

    Kind kind = Kind::Mirror;
    Space space = Space::Memory;
    std::string suffix; ///< A's buffer is A_suffix.
    /// Selects the loops inside the region whose iterations each get a part of the buffer. If set,
    /// it must select matching loops around every use.
    std::function<bool(const Loop&)> isOwner;
    bool ownersAreThreads = false; ///< Then each thread really keeps only its own part.
    bool skipsGaps = true;
    Dim3 copyThreads{1, 1, 1}; ///< The threads that copy together.
    const StepLine* step;      ///< The step that the new statements record in `madeBy`.
};

struct StagedBuffer {
    ArrayId array = 0;
    TileBox box;
    bool hasCopyIn = false; ///< Whether it is filled from the array.
    /// Set if one owner would not see a value that another writes.
    std::optional<LegalityViolation> violation;
};

/// Makes the region use a local buffer in place of an array that it uses and does not declare. Only
/// elements that the region may write are copied out, and nothing is copied in if all are
/// overwritten before they are read.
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
