#pragma once

#include "core/ir/launch.h"

namespace tilescope::inline ir::inline simt {

/// The lanes of a warp, as CUDA's `warpSize` has them. Shuffles, votes and `__syncwarp` go by this,
/// whatever machine the requests are counted for.
constexpr int kWarpSize = 32;

/// A mistake in a kernel that the user wrote, at the first moment when it shows.
struct KernelFault {
    enum class Kind {
        Race,          ///< Two threads touch one element, one writes, and nothing orders them.
        OutOfBounds,   ///< In global, shared or local memory.
        Barrier,       ///< A `__syncthreads` that a thread passes by without having returned.
        Uninitialized, ///< A read of shared memory that no thread of the block has written.
        Misaligned,    ///< A wide access at an address that is no multiple of its size.
        Shuffle,       ///< A value is used that a shuffle took from a lane which took no part.
    };

    enum class Action { Reads, Writes, UpdatesAtomically, Waits, IsAbsent, Uses };

    /// A thread that is involved, what it does, and where in the text.
    struct Party {
        Dim3 block{};
        Dim3 thread{};
        Action action = Action::Reads;
        Span span;
    };

    Kind kind = Kind::Race;
    int kernel = 0;             ///< Its number in `planKernels`.
    std::vector<Party> parties; ///< One or two; the fault shows at what the last one does.
    std::optional<ArrayId> array;
    std::vector<std::int64_t> subscripts;
    std::string element; ///< "tile[3][4]", or empty if no element is involved.
    Diagnostic problem;  ///< All this in sentences, as a refusal.
};

/// As JSON spells them: "out_of_bounds", "write".
[[nodiscard]] std::string_view keyOf(KernelFault::Kind kind);
[[nodiscard]] std::string_view keyOf(KernelFault::Action action);

/// "Race", "Out of bounds".
[[nodiscard]] Message titleOf(KernelFault::Kind kind);

/// Fills in `element` and `problem` from the other members.
[[nodiscard]] KernelFault described(KernelFault fault, const Nest& nest, const Kernel& kernel);

/// The note for a barrier that a thread does not reach, because it has returned.
[[nodiscard]] Diagnostic returnedThreadNote(const KernelFault::Party& returned, Span barrier,
                                            const Kernel& kernel);

} // namespace tilescope::inline ir::inline simt
