#pragma once

#include "core/ir/launch.h"
#include "core/schedule/dependence/uses.h"
#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline steps {

// What the storage steps share. A mistake in a step's words is thrown as a `ParseError`.

struct NamedArray {
    ArrayId id = 0;
    Span span; ///< Where the step names it.
};

/// Reads one or more distinct array names, up to the keyword `until` or the end.
[[nodiscard]] std::vector<NamedArray> readArrays(StepReader& words, std::string_view until = {});

/// Reads a loop's name, or `root`, for which the result is empty.
[[nodiscard]] std::optional<LoopId> readScope(StepReader& words);

/// The array that stands for the named one in the region: itself, or a buffer that an earlier step
/// put in its place. Throws unless the region uses one that is declared outside it.
[[nodiscard]] ArrayId arrayIn(const Nest& nest, const Region& region, const NamedArray& named);

/// The named array if it is a buffer, or else the buffer that it was last staged in. Buffers
/// outside registers are preferred.
[[nodiscard]] std::optional<ArrayId> bufferOf(const Nest& nest, ArrayId named);

/// The block dimensions of the kernel that these loops lead into. One of the loops must be bound.
[[nodiscard]] Dim3 blockDimAround(const Nest& nest, std::span<const Loop* const> loops,
                                  const Gpu& gpu);

/// Throws on an accelerator, whose hardware moves the tiles.
void requireCpuOrGpu(const StepContext& context);

/// Whether any of the loops is bound to this GPU level: "block", "warp" or "thread".
[[nodiscard]] bool hasBinding(std::span<const Loop* const> loops, std::string_view level);
/// Whether any of the loops is bound to warps or threads.
[[nodiscard]] bool hasThreads(std::span<const Loop* const> loops);

/// The default memory space for a buffer of the region: shared memory if a block's threads run the
/// region together, registers if one thread does, and otherwise main memory.
[[nodiscard]] Space naturalSpaceOf(const Region& region);

} // namespace tilescope::inline schedule::inline steps
