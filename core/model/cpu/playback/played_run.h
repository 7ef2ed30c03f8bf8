#pragma once

#include "core/model/cpu/playback/snapshot.h"
#include "core/model/model_input.h"

namespace tilescope::inline model::inline cpu {

/// The run that a CPU's playback shows, with checkpoints of its own, for reading it access by
/// access.
struct PlayedRun {
    PlayedRun(const ModelInput& input, std::int64_t accesses);
    [[nodiscard]] static Result<std::unique_ptr<PlayedRun>> of(const ModelInput& input,
                                                               const Progress& progress);

    /// Returns whether to go on.
    using Visit = std::function<bool(const CacheSnapshot&)>;
    /// Visits the snapshots that the playback has at these positions, which may be estimates.
    [[nodiscard]] Result<void> visitPlayed(Range positions, const Visit& visit,
                                           const Progress& progress);
    /// Likewise, but simulates from the start of the run, so that all of them are exact.
    [[nodiscard]] Result<void> visitExactly(Range positions, const Visit& visit,
                                            const Progress& progress);

    PlaybackContext context;
    std::int64_t length;
    std::optional<ParallelRun> parallel; ///< At its start, if the run uses several cores.
    CacheHistory history;
};

/// "compulsory miss", or just "miss".
[[nodiscard]] Message missName(std::optional<MissCause> cause);

} // namespace tilescope::inline model::inline cpu
