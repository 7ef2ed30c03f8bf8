#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule {

/// The machine's GPU, or else the default one: loops may be bound to blocks on any computer.
[[nodiscard]] Gpu gpuOf(const Machine& machine);

/// Fails, quoting the numbers, if the bound loops need more threads, blocks, shared memory or
/// processing elements than the machine has.
[[nodiscard]] Result<void> checkMachineLimits(const Nest& nest, const Machine& machine);

/// Reports a violation unless every shared array belongs to exactly one block of a kernel.
[[nodiscard]] std::optional<LegalityViolation> checkSharedArrays(const Nest& nest);

/// The binding as a schedule writes it: "thread.x".
[[nodiscard]] std::string nameOf(const Binding& binding);

} // namespace tilescope::inline schedule
