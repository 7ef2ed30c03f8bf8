#pragma once

#include "core/model/accelerator/playback/run.h"

namespace tilescope::inline model::inline accelerator {

/// Converts between cycles, steps and folds. They differ only for a systolic PE array. Stall cycles
/// are counted by the model, but not shown in the playback.
class AcceleratorClock {
public:
    explicit AcceleratorClock(const AcceleratorRun& run);

    /// The steps of the fold that a position lies in.
    struct Fold {
        std::int64_t firstStep = 0;
        std::int64_t steps = 1;
        /// The position, counted from the first PE's first step: negative while it preloads.
        std::int64_t cycle = 0;
        bool isEnding = true; ///< The position is the fold's last cycle.
    };

    [[nodiscard]] std::int64_t length() const;
    [[nodiscard]] Fold foldAt(std::int64_t position) const;
    /// The step that the first PE works on or, while it preloads or drains, the nearest step.
    [[nodiscard]] std::int64_t stepAt(std::int64_t position) const;
    /// The position at which a step begins. The first step of a fold begins with the fold.
    [[nodiscard]] std::int64_t positionOf(const LoopValues& step) const;

private:
    const Tiling& m_tiling;
    Folding m_folding;
};

} // namespace tilescope::inline model::inline accelerator
