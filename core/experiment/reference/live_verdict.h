#pragma once

#include "core/base/figure.h"
#include "core/experiment/outcome/checked_arrays.h"
#include "core/experiment/study.h"

namespace tilescope::inline experiment::inline reference {

/// What emulating tells of an edit before any real run, in words for the window.
struct LiveVerdict {
    enum class State {
        None, ///< There is no reference, and nothing is pinned.
        Agrees,
        Wrong,       ///< It computes other results than the reference, or has a fault.
        Undecided,   ///< The two were not compared, or the comparison proves nothing.
        BadReference ///< The experiment's `reference` has an error, at `span`.
    };

    State state = State::None;
    Message headline;
    Message detail;
    Message firstWrong; ///< "B[0][4] is 3, and should be 5."
    Span span;
    std::vector<CheckedArray> arrays; ///< Those with wrong elements.
    Experiment experiment;            ///< What it is about, at the watched scale.

    [[nodiscard]] bool isWrong() const { return state == State::Wrong; }
    /// The figure of a wrong program gets the plain `label` for its title, which praises nothing.
    [[nodiscard]] Figure applyTo(Figure figure, const Message& label) const;
    /// Whether `arrays` are those of this study.
    [[nodiscard]] bool describes(const Study& study) const
    {
        return study.scale == Scale::Watched && study.experiment == experiment;
    }
};

/// Compares the study, at its watched size, with its experiment's reference or else with `pinned`,
/// which may be null. It gives up on a program that would take more than a few seconds.
[[nodiscard]] LiveVerdict liveVerdictOf(const Study& study, const Study* pinned,
                                        const Progress& progress = {});

/// Fails if the study's own tile sizes make it compute other results than it does with those of
/// `base`, as a size that does not divide the arrays may. Both have the same program.
[[nodiscard]] Result<void> checkTileSizes(const Study& study, const Study& base,
                                          const Progress& progress);

} // namespace tilescope::inline experiment::inline reference
