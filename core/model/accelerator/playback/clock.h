#pragma once

#include "core/model/accelerator/playback/run.h"

namespace tilescope::inline model::inline accelerator {

/// Places cycles, steps and folds on one clock. Only a systolic PE array makes them differ; stalls
/// are counted but not played.
class AcceleratorClock {
public:
    explicit AcceleratorClock(const AcceleratorRun& run);

    /// The steps of the fold that a position lies in.
    struct Fold {
        std::int64_t firstStep = 0;
        std::int64_t steps = 1;
        /// The position, counted from the first PE's first step: negative while it preloads.
        std::int64_t cycle = 0;
        bool isEnding = true; ///< This is its last cycle.
    };

    [[nodiscard]] std::int64_t length() const;
    [[nodiscard]] Fold foldAt(std::int64_t position) const;
    /// The step that the first PE works on, or is nearest to.
    [[nodiscard]] std::int64_t stepAt(std::int64_t position) const;
    /// When a step begins: for the first of a fold, when the fold does.
    [[nodiscard]] std::int64_t positionOf(const LoopValues& step) const;

private:
    const Tiling& m_tiling;
    Folding m_folding;
};

} // namespace tilescope::inline model::inline accelerator
