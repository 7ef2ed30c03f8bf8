#pragma once

#include "core/ir/simt/emulator.h"
#include "core/model/gpu/program.h"
#include "core/model/gpu/tally.h"

namespace tilescope::inline model::inline gpu {

/// What one lane did at one position.
struct LaneRecord {
    std::int64_t position = 0;
    /// The element of a request, row-major, which may lie outside its array. For a branch, 1 if the
    /// lane took it.
    std::int64_t value : 56 = 0;
    std::int64_t lane : 8 = 0;
};

/// What is kept of the instructions that depend on data.
enum class RecordingDetail {
    Totals, ///< Only their counts, in memory that does not grow with the run.
    Lanes,  ///< What each lane did, for the start of the run.
};

/// What the instructions that depend on data did when the emulator ran the nest.
struct WarpRecording {
    /// By instruction, and then sorted by position.
    std::vector<std::vector<LaneRecord>> records;
    std::vector<WarpTally> totals; ///< By instruction, over all that ran.
    /// The recording ends at this position, since a long run is cut short.
    std::int64_t horizon = 0;
    /// If the run was cut inside a phase, the first warp's positions in it. The other warps have
    /// come just as far, and are in `totals`.
    Interval unfinished;
    std::vector<std::optional<std::int64_t>> firstBlockBarriers; ///< By kernel, if it ran.
    /// Instances of the user's statements, if the nest was run to its end.
    std::optional<std::int64_t> statements;
};

/// Emulates about `mostSteps` steps, if anything depends on data, and fails as `runEmulator` does.
/// Where only the run can tell how often a loop repeats, it lowers the program again with that
/// number.
[[nodiscard]] Result<WarpRecording> recordWarps(WarpProgram& program, const Inputs& inputs,
                                                std::int64_t mostSteps, RecordingDetail detail,
                                                const Progress& progress);

/// The slot in which the warp of `place.thread` does what the emulator was doing there. Nothing if
/// no instruction stands for that.
[[nodiscard]] std::optional<Slot> slotOf(const WarpProgram& program, const RunPlace& place);

} // namespace tilescope::inline model::inline gpu
