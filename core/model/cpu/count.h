#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

class DataRun;

/// A run with more accesses than this is not simulated exactly.
constexpr std::int64_t kMostSimulatedAccesses = 1'000'000'000'000;

/// The CPU, reduced to one core unless the plan has a parallel loop.
[[nodiscard]] Cpu cpuUsedBy(const Plan& plan, Cpu cpu);

/// Whether the run has at most `kMostAccessesWithCauses` accesses. A nest with jumps is run that
/// far.
[[nodiscard]] Result<bool> isShortEnoughForCauses(const Nest& nest, const Inputs& inputs,
                                                  const Progress& progress);

/// Simulates every access of `run` if there is one, and otherwise of the plan, even an inexact
/// plan. `accesses` is the approximate number of accesses, or 0 if it is unknown. Returns nothing
/// if cancelled.
[[nodiscard]] std::optional<CacheCounts>
countPlan(const Plan& plan, const Cpu& cpu, std::int64_t accesses, int buckets,
          const Progress& progress, bool findsCauses = false, DataRun* run = nullptr);

} // namespace tilescope::inline model::inline cpu
