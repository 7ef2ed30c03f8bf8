#include "core/model/accelerator/playback/clock.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {

AcceleratorClock::AcceleratorClock(const AcceleratorRun& run)
    : m_tiling(run.tiling),
      m_folding(run.array().isSystolic ? foldingOf(run.tiling, run.arrayLevel())
                                       : Folding{.loops = run.tiling.temporal()})
{
}

std::int64_t AcceleratorClock::length() const
{
    return saturatedSum(m_tiling.count(m_tiling.temporal()),
                        saturatedProduct(m_tiling.count(m_folding.loops),
                                         m_folding.preloadCycles + m_folding.skewCycles));
}

std::int64_t AcceleratorClock::positionOf(const LoopValues& step) const
{
    const bool startsFold = step == restricted(step, m_folding.loops);
    return m_tiling.rankOf(step, m_tiling.temporal()) + (startsFold ? 0 : m_folding.preloadCycles) +
           m_tiling.rankOf(step, m_folding.loops) *
               (m_folding.preloadCycles + m_folding.skewCycles);
}

AcceleratorClock::Fold AcceleratorClock::foldAt(std::int64_t position) const
{
    if (m_folding.preloadCycles + m_folding.skewCycles == 0)
        return {position, 1, 0};
    Range folds{0, m_tiling.count(m_folding.loops) - 1};
    while (folds.size() > 1) {
        const std::int64_t middle = (folds.low + folds.high + 1) / 2;
        if (positionOf(m_tiling.pointAt(middle, m_folding.loops)) <= position)
            folds.low = middle;
        else
            folds.high = middle - 1;
    }
    const LoopValues first = m_tiling.pointAt(folds.low, m_folding.loops);
    LoopValues last = first;
    m_tiling.toLast(last, m_tiling.temporal() & ~m_folding.loops);
    const std::int64_t firstStep = m_tiling.rankOf(first, m_tiling.temporal());
    const std::int64_t steps = m_tiling.rankOf(last, m_tiling.temporal()) - firstStep + 1;
    const std::int64_t cycle = position - positionOf(first) - m_folding.preloadCycles;
    return {firstStep, steps, cycle, cycle == steps - 1 + m_folding.skewCycles};
}

std::int64_t AcceleratorClock::stepAt(std::int64_t position) const
{
    const Fold fold = foldAt(position);
    return fold.firstStep + std::clamp<std::int64_t>(fold.cycle, 0, fold.steps - 1);
}

} // namespace tilescope::inline model::inline accelerator
