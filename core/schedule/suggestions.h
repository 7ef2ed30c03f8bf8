#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule {

// What might be legal in place of a refused step. Each is a `StepKind::suggest`.

/// Suggests skews, or a fission, before a `reorder` or a `tile`.
[[nodiscard]] std::vector<Candidates> suggestForOrder(const StepContext& context,
                                                      const LegalityViolation& violation);
/// Suggests skewing the inner loops before an `unroll_and_jam`.
[[nodiscard]] std::vector<Candidates> suggestForJam(const StepContext& context,
                                                    const LegalityViolation& violation);
/// Suggests shifting the later loop before a `fuse`.
[[nodiscard]] std::vector<Candidates> suggestForFuse(const StepContext& context,
                                                     const LegalityViolation& violation);
/// Suggests privatizing the temporaries of the loop that the step names first.
[[nodiscard]] std::vector<Candidates> suggestPrivateScalar(const StepContext& context,
                                                           const LegalityViolation& violation);
/// For `parallel`, `vectorize` and `bind`: suggests private scalars, another loop, a fission, and
/// either a wavefront or, for a reduction, partial sums and atomics.
[[nodiscard]] std::vector<Candidates> suggestForRace(const StepContext& context,
                                                     const LegalityViolation& violation);

// In storage_suggestions.cpp.

/// Suggests the repairs for a race, or a split that makes the loop fit the machine.
[[nodiscard]] std::vector<Candidates> suggestForBind(const StepContext& context,
                                                     const LegalityViolation& violation);
/// Suggests the fewest rows for which the `fold` is legal.
[[nodiscard]] std::vector<Candidates> suggestForFold(const StepContext& context,
                                                     const LegalityViolation& violation);

} // namespace tilescope::inline schedule
