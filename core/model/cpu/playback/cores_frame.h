#pragma once

#include "core/model/cpu/playback/cache_frame.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {

/// What a CacheFrame adds when the run uses several cores.
struct CoresFrame {
    struct Core {
        enum class State {
            Idle,     ///< It has no iteration of this loop, or the code is outside parallel loops.
            Starting, ///< It has not had its first turn yet.
            Running,
            Finished, ///< It has done its block, and waits for the others.
        };

        State state = State::Idle;
        std::vector<std::string> loopValues; ///< At its latest access: "i = 4".
        /// Its tile in each of the frame's arrays, in their order.
        std::vector<std::vector<Cells>> tiles;
        ArrayId array = CacheFrame::kNoArray; ///< Where its latest access went.
        Cells cell;
        /// In the first level, since the run began. They are known only in an exact frame.
        std::int64_t misses = 0;
        std::int64_t coherenceMisses = 0;
    };

    /// One cache of a level that has several.
    struct Copy {
        /// What it has of the line of the frame's access. `Invalid` means that it lost the line to
        /// another core's write.
        enum class Line { Absent, Invalid, Clean, Dirty };

        int firstCore = 0;
        int cores = 1;
        Line line = Line::Absent;
        int slot = -1; ///< The entry of `ways` that has or had that line, or -1.
        std::vector<CacheFrame::Slot> ways; ///< All of them if the cache is small, or else none.
        /// Beside `ways`: what an empty way held until another core wrote to that line.
        std::vector<CacheFrame::Slot> lostWays;
        std::vector<double> shares; ///< By ArrayId: how much of the cache each array fills.
    };

    /// The kind of a coherence miss in the first level.
    enum class Sharing { None, False, True };

    int active = 0;          ///< The core that makes the access.
    std::vector<Core> cores; ///< The machine's other cores never have work.
    /// The first levels, for as long as they have several copies. Only those of `cores` are listed.
    std::vector<std::vector<Copy>> levels;

    Sharing sharing = Sharing::None;
    int writer = -1; ///< Of a coherence miss: the core whose write caused it.
    /// The core that held the line dirty, and writes it back for this access; -1 if there is none.
    int supplier = -1;
    int meetingLevel = 0;         ///< The first level that the supplier and the active core share.
    std::vector<int> invalidated; ///< The cores that lose the line to this write.

    [[nodiscard]] const Copy& copyOf(int level, int core) const
    {
        return *std::ranges::find_if(
            levels[level], [&](const Copy& copy) { return core < copy.firstCore + copy.cores; });
    }
};

} // namespace tilescope::inline model::inline cpu
