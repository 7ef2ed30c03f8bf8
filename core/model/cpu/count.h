#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// No longer run is simulated access by access.
constexpr std::int64_t kMostSimulatedAccesses = 1'000'000'000'000;

/// The CPU with one core, unless the plan uses more.
[[nodiscard]] Cpu cpuUsedBy(const Plan& plan, Cpu cpu);

/// Simulates every access of the plan, whether or not it is exact, and finds no causes. `accesses`
/// is about how many there are. Nothing if it was stopped.
[[nodiscard]] std::optional<CacheCounts> countPlan(const Nest& nest, const Plan& plan,
                                                   const Cpu& cpu, std::int64_t accesses,
                                                   int buckets, const Progress& progress);

} // namespace tilescope::inline model::inline cpu
