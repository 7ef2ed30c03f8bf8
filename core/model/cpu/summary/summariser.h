#pragma once

#include "core/model/cpu/playback/element_locator.h"
#include "core/model/cpu/summary/cache_summary.h"
#include "core/model/cpu/summary/run_steps.h"
#include "core/model/model_input.h"

namespace tilescope::inline model::inline cpu {

/// Makes the `CacheSummary` frames of a CPU's playback. What it is given must outlive it.
class Summariser {
public:
    Summariser(const ModelInput& input, const SiteTable& sites, const ElementLocator& locator,
               std::int64_t length)
        : m_input(input), m_sites(sites), m_locator(locator), m_length(length)
    {
    }

    /// The first position of each step.
    [[nodiscard]] std::vector<std::int64_t> starts();
    /// Where the loops do not tell what a run accesses, the caches' contents come from the
    /// playback's frame of the step's last access. It never waits for the run to be counted.
    [[nodiscard]] Result<std::shared_ptr<const Frame>>
    summaryOf(std::int64_t begin, std::int64_t end, Playback& playback, const Progress& progress);

private:
    [[nodiscard]] const Cpu& cpu() const { return *m_input.machine.as<Cpu>(); }
    /// Empty if the loops do not tell what the run accesses.
    [[nodiscard]] const std::vector<RunStep>& steps();
    void describeStep(const RunStep& step, CacheSummary& summary) const;
    void describeContents(const RunStep& step, CacheSummary& summary) const;

    const ModelInput& m_input;
    const SiteTable& m_sites;
    const ElementLocator& m_locator;
    std::int64_t m_length;
    std::optional<std::vector<RunStep>> m_steps;
};

} // namespace tilescope::inline model::inline cpu
