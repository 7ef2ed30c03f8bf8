#pragma once

#include "core/model/array_grid.h"
#include "core/model/playback.h"

namespace tilescope::inline model::inline cpu {

struct CoresFrame;

/// One access on a CPU, and the state of memory just after it. With several cores, the levels, the
/// tile and the operands are those of the core that makes the access.
struct CacheFrame : Frame {
    static constexpr ArrayId kNoArray = -1;

    /// The elements of one cache line that the run has used.
    struct Patch {
        Cells cells;
        int level = 0;      ///< The first level that holds the line; the number of levels if none.
        double recency = 0; ///< In the first level: 1 for the newest line of its set, down to 0.
        std::int64_t lastPosition = 0;
    };

    struct ArrayState {
        ArrayId array = 0;
        ArrayGrid grid;
        std::int64_t lineColumns =
            0;                      ///< Cells per line, if lines cut every row at the same places.
        std::vector<Patch> patches; ///< Oldest first.
        std::vector<Cells> tile;    ///< What the current tile, or run of the inner loop, touches.
    };

    /// One way of a cache.
    struct Slot {
        ArrayId array = kNoArray;
        std::string name; ///< The name of the line's first element.
        int elements = 0;
        double recency = 0;
        bool isDirty = false;
        Cells cell; ///< The cell of that element.
    };

    struct Level {
        enum class Outcome { NotAsked, Hit, Miss };

        Outcome outcome = Outcome::NotAsked;
        std::int64_t tag = 0; ///< The three parts of the address.
        std::int64_t set = 0;
        std::int64_t offset = 0;
        /// All ways of a small cache, set by set. For a larger cache, ways of the address's set.
        std::vector<Slot> ways;
        bool showsAllSlots = false;
        int slot = -1; ///< The entry of `ways` that holds the line, or -1.
        Slot evicted;
        /// An overview of a larger cache, row by row: sets run across and ways down.
        std::vector<ArrayId> overview;
        int overviewColumns = 0;
        int overviewColumn = 0; ///< The column of the address's set.
    };

    /// A reference in the running statement, as the arithmetic unit sees it.
    struct Operand {
        enum class State { Waiting, Moving, Held };

        std::string before; ///< The operators and literals since the previous operand.
        std::string name;
        ArrayId array = 0;
        State state = State::Waiting;
        std::optional<double> value;
        int slot = -1; ///< Where it came from in the first level, if that slot is shown.
        int cell = 0;  ///< Its place in that line.
    };

    std::vector<ArrayState> arrays;
    Message tileName;
    std::vector<Level> levels;
    std::shared_ptr<const CoresFrame> cores; ///< Null unless the run uses several cores.

    ArrayId array = 0;
    Cells cell;
    bool isWrite = false;
    bool isPrefetch = false; ///< The line is fetched, but no element goes to the arithmetic.
    int servedBy = 0;        ///< The level that had the line; the number of levels for DRAM.
    std::string lineName;
    int lineElements = 0;
    int placeInLine = 0;
    std::vector<double> lineValues; ///< Empty unless values are computed.

    Message operation;     ///< "Multiply-add"
    std::string iteration; ///< "i = 4, j = 12, k = 11"
    std::vector<Operand> operands;
    std::string afterOperands;
};

} // namespace tilescope::inline model::inline cpu
