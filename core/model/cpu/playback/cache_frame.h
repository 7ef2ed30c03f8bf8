#pragma once

#include "core/model/array_grid.h"
#include "core/model/playback.h"

namespace tilescope::inline model::inline cpu {

/// One access on a CPU, and the state of memory just after it.
struct CacheFrame : Frame {
    static constexpr ArrayId kNoArray = -1;

    /// Elements that share a line which the run has used.
    struct Patch {
        Cells cells;
        int level = 0;      ///< The first that holds the line; the number of levels if none does.
        double recency = 0; ///< In the first level: 1 for the newest line of its set, down to 0.
        std::int64_t lastPosition = 0;
    };

    struct ArrayState {
        ArrayId array = 0;
        ArrayGrid grid;
        std::int64_t lineColumns =
            0;                      ///< Cells to a line, if lines cut every row at the same places.
        std::vector<Patch> patches; ///< Oldest first.
        std::vector<Cells> tile;    ///< What the current tile, or run of the inner loop, touches.
    };

    /// One way of a cache.
    struct Slot {
        ArrayId array = kNoArray;
        std::string name; ///< Of its line's first element.
        int elements = 0;
        double recency = 0;
        bool isDirty = false;
        Cells cell; ///< Of that element.
    };

    struct Level {
        enum class Outcome { NotAsked, Hit, Miss };

        Outcome outcome = Outcome::NotAsked;
        std::int64_t tag = 0; ///< The three parts of the address.
        std::int64_t set = 0;
        std::int64_t offset = 0;
        /// All of a small cache, set by set. Of a larger one, ways of the address's set.
        std::vector<Slot> ways;
        bool showsAllSlots = false;
        int slot = -1; ///< The one that has the line; -1 if none has.
        Slot evicted;
        /// A larger cache from afar, row by row: sets run across and ways down.
        std::vector<ArrayId> overview;
        int overviewColumns = 0;
        int overviewColumn = 0; ///< Of the address's set.
    };

    /// A reference in the running statement, as the arithmetic unit sees it.
    struct Operand {
        enum class State { Waiting, Moving, Held };

        std::string before; ///< The operators and literals between it and the last one.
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
