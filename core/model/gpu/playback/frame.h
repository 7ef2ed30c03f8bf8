#pragma once

#include "core/ir/simt/fault.h"
#include "core/model/array_grid.h"
#include "core/model/gpu/program.h"
#include "core/model/gpu/tally.h"
#include "core/model/playback.h"

namespace tilescope::inline model::inline gpu {

/// One request of the warp, lane by lane.
struct ShownRequest {
    /// A request stays on show for as long as its statement runs.
    enum class When { Past, Now, Next };

    struct Lane {
        std::int64_t address = 0;
        Point element;     ///< Its subscripts; empty if data that is not known decides them.
        int source = 0;    ///< Its bank, or its sector's position in `sectors`.
        int wavefront = 0; ///< From 0.
    };

    struct Sector {
        std::int64_t address = 0;
        std::string label; ///< What the lanes want from it: "B[12][8..15]".
    };

    When when = When::Now;
    ArrayId array = 0;
    bool isStore = false;
    int bytesPerLane = 0;
    std::vector<std::optional<Lane>> lanes;
    std::vector<Sector> sectors;  ///< For a global request, in order of address.
    std::vector<int> wordsInBank; ///< For a shared-memory request.
    std::vector<Cells> cells;     ///< Of the array's grid.
    WarpTally tally;
};

/// An array in global or shared memory. Each list of cells lies within the one before.
struct ShownArray {
    ArrayId array = 0;
    ArrayGrid grid;
    std::vector<Cells> ofBlock; ///< All that this block touches.
    std::vector<Cells> tile;    ///< Accessed in the array's current, previous or next phase.
    std::vector<Cells> done;    ///< Touched so far; in shared memory, written so far.
    Cells focus;                ///< Where this warp works in it.
};

struct ShownRegisters {
    ArrayId array = 0;
    std::int64_t perThread = 1;
};

struct ShownLane {
    bool isActive = false;
    bool takesBranch = false;
    std::optional<Dim3> thread; ///< Nothing past the end of the block.
    std::string iteration;      ///< In the program's own loops: "i = 8, j = 3".
};

struct WarpFrame : Frame {
    Instruction::Kind kind = Instruction::Kind::Load;
    Gpu gpu;
    Dim3 grid{};
    Dim3 block{};
    Dim3 blockIndex{};
    std::int64_t sharedBytes = 0;
    std::int64_t warp = 0;
    std::int64_t warpCount = 1;
    std::vector<ShownLane> lanes;

    /// The kernel's phases or, if it has only one, its instructions.
    struct Step {
        Message label;
        std::int64_t position = 0; ///< Its execution that is nearest to this frame.
    };
    std::vector<Step> steps;
    int step = 0;

    std::vector<ShownArray> globals;
    std::vector<ShownArray> buffers;
    std::vector<ShownRegisters> registers;
    std::optional<ShownRequest> global;
    std::optional<ShownRequest> shared;
    /// The statement or the test that the arithmetic is for, and its operators: "× +".
    std::string formula;
    std::string operators;
    /// The arrays that the present statement computes from and into, if it computes.
    std::vector<ArrayId> operands;
    std::optional<ArrayId> result;
    /// Set in the one frame at which a written kernel's fault shows. The sentences then tell of it.
    std::optional<KernelFault> fault;
    /// The frame stands for many positions. In `globals`, `done` is then what they touch, and
    /// `ofBlock` what the run touched before them.
    bool isSummary = false;
};

} // namespace tilescope::inline model::inline gpu
