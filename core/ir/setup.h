#pragma once

#include "core/base/progress.h"
#include "core/ir/nest.h"

namespace tilescope::inline ir {

class ArrayValues;

/// Set-up code that runs more statements and tests than this is refused.
constexpr std::int64_t kMostSetupSteps = 500'000'000;

/// The values that the set-up code leaves in its arrays. There must be such code. It runs only once
/// for all copies of the `Setup`, and any thread may ask. The `Setup` must outlive the values.
[[nodiscard]] Result<std::shared_ptr<const ArrayValues>>
valuesAfter(const Setup& setup, const Inputs& inputs, const Progress& progress = {});

/// Runs the nest's set-up code now, if some array starts with its values, so that whatever needs
/// them later does not have to wait.
[[nodiscard]] Result<void> runSetup(const Nest& nest, const Inputs& inputs,
                                    const Progress& progress = {});

} // namespace tilescope::inline ir
