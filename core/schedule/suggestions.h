#pragma once

#include "core/schedule/step.h"

namespace tilescope::inline schedule {

// What might be legal in place of a refused step. Each is a `StepKind::suggest`.

/// Skews, or a fission, before a `reorder` or a `tile`.
[[nodiscard]] std::vector<Candidates> suggestForOrder(const StepContext& context,
                                                      const Objection& objection);
/// A skew of the loops inside.
[[nodiscard]] std::vector<Candidates> suggestForJam(const StepContext& context,
                                                    const Objection& objection);
/// A shift of the later loop.
[[nodiscard]] std::vector<Candidates> suggestForFuse(const StepContext& context,
                                                     const Objection& objection);
/// Private copies of the temporaries of the loop that the step names first.
[[nodiscard]] std::vector<Candidates> suggestPrivateScalar(const StepContext& context,
                                                           const Objection& objection);
/// Private scalars, another loop, a fission, and a wavefront or safe sums, for `parallel`,
/// `vectorize` and `bind`.
[[nodiscard]] std::vector<Candidates> suggestForRace(const StepContext& context,
                                                     const Objection& objection);

// In storage_suggestions.cpp.

/// The ways out of a race, or a split that makes the loop fit the machine.
[[nodiscard]] std::vector<Candidates> suggestForBind(const StepContext& context,
                                                     const Objection& objection);
/// The fewest rows that will do.
[[nodiscard]] std::vector<Candidates> suggestForFold(const StepContext& context,
                                                     const Objection& objection);

} // namespace tilescope::inline schedule
