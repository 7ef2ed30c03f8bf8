#pragma once

#include "core/experiment/totals.h"

// A gesture, such as dragging a tile's corner, is only an edit of the schedule's text or of a
// parameter. The ordinary prover and models then judge the edited experiment.

namespace tilescope::inline experiment::inline gestures {

/// The ways to write one gesture, best first. A new step may have several possible places.
using Rewrites = std::vector<Experiment>;

/// One line of what an edit does.
struct TextChange {
    enum class Kind { Removed, Added, Parameter };

    Kind kind = Kind::Added;
    std::string text; ///< A step, or "T = 4 → 6".

    bool operator==(const TextChange&) const = default;
};

/// The steps that go, those that come, and the parameters that change at the study's scale.
[[nodiscard]] std::vector<TextChange> changesBetween(const Study& study, const Experiment& edited);

struct GestureVerdict {
    Experiment experiment;
    /// The first problem that the edit brings in, in its own step or in any other.
    std::optional<Diagnostic> refusal;
    std::shared_ptr<const Study> study; ///< Null if the edited experiment has none.
};

/// Picks the first rewrite that brings in no problem or, if all do, refuses the very first.
/// `rewrites` is not empty, and `assumedSize` is as in `StudyOptions`. It fails only if it is
/// cancelled.
[[nodiscard]] Result<GestureVerdict> judgeGesture(const Study& study, const Rewrites& rewrites,
                                                  std::optional<std::int64_t> assumedSize = {},
                                                  const Progress& progress = {});

/// The traffic and the time before and after an edit. They are quick at any size, so those of a
/// long run are estimates.
[[nodiscard]] Result<std::vector<Total>> previewTotals(const Study& before, const Study& after,
                                                       const Progress& progress = {});

} // namespace tilescope::inline experiment::inline gestures
