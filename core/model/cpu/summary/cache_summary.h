#pragma once

#include "core/model/array_grid.h"
#include "core/model/playback.h"

namespace tilescope::inline model::inline cpu {

/// Many accesses on a CPU at once: what they use, what the caches hold after them, and how much
/// moves between the levels meanwhile. Its `source` is that of the caches' contents.
struct CacheSummary : Frame {
    struct ArrayState {
        ArrayId array = 0;
        ArrayGrid grid;
        std::vector<std::vector<Cells>> held; ///< By level. An element may be in several levels.
        std::vector<Cells> used;              ///< The bounding box of each core's accesses.
        std::vector<Cells> tile;              ///< Each core's last tile, if the loops are tiled.
    };

    struct Level {
        int copies = 1;                      ///< How many caches of this level the cores use.
        std::vector<std::int64_t> heldBytes; ///< In all copies, in the order of `arrays`.
        bool isRestFree = true; ///< If not, the rest may hold lines that were used long ago.
    };

    /// The lines of one array that a level fetches.
    struct Stream {
        /// Its bytes for each access in this part of the run. The run's widest stream has 1.
        double width = 0;
        std::int64_t missesSoFar = 0;
    };

    /// What moves into a level from the next one outwards. The totals are of the whole run.
    struct Link {
        std::vector<Stream> streams; ///< In the order of `arrays`.
        std::int64_t misses = 0;
        std::int64_t prefetches = 0;
        double prefetchWidth = 0; ///< As in `Stream`, but the mean over the run.
        std::int64_t fetchedBytes = 0;
        std::int64_t writtenBackBytes = 0;
    };

    struct Traffic {
        Source source = Source::Estimated;
        std::vector<Link> links;          ///< By level.
        std::vector<double> accessWidths; ///< Of the loads and stores, in the order of `arrays`.
        std::int64_t accesses = 0;        ///< In the whole run.
    };

    std::vector<ArrayState> arrays;
    std::vector<Level> levels;
    int coresRunning = 1;
    std::optional<Traffic> traffic; ///< Missing until the run has been counted.
};

} // namespace tilescope::inline model::inline cpu
