#pragma once

#include "core/analysis/launch.h"
#include "core/schedule/dependence/uses.h"
#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline steps {

struct NamedArray {
    ArrayId id = 0;
    Span span; ///< Of its word.
};

/// Different arrays, up to the keyword or the end; at least one.
[[nodiscard]] Result<std::vector<NamedArray>> readArrays(StepWords& words,
                                                         std::string_view until = {});

/// A loop, or none for `root`.
[[nodiscard]] Result<std::optional<LoopId>> readScope(StepWords& words);

/// The array that stands for the named one in the region: itself, or a buffer that an earlier step
/// put in its place. Fails unless the region uses one that is declared outside it.
[[nodiscard]] Result<ArrayId> arrayIn(const Nest& nest, const Region& region,
                                      const NamedArray& named);

/// The named buffer, or the one that the array was last staged in. Registers come second.
[[nodiscard]] std::optional<ArrayId> bufferOf(const Nest& nest, ArrayId named);

/// The threads of a block of the kernel that these loops lead into. One of them is bound.
[[nodiscard]] Dim3 teamAround(const Nest& nest, std::span<const Loop* const> loops, const Gpu& gpu);

/// Fails on an accelerator, whose hardware moves the tiles.
[[nodiscard]] Result<void> needsProcessor(const StepContext& context);

/// Whether some of the loops is bound to the GPU's level: "block", "warp" or "thread".
[[nodiscard]] bool hasBinding(std::span<const Loop* const> loops, std::string_view level);
/// Whether some is bound to warps or threads.
[[nodiscard]] bool hasThreads(std::span<const Loop* const> loops);

/// Where a buffer that all of the region uses goes: in shared memory if a block's threads run the
/// region together, in registers if one thread does, and else in memory.
[[nodiscard]] Space naturalSpaceOf(const Region& region);

} // namespace tilescope::inline schedule::inline steps
