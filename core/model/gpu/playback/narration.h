#pragma once

#include "core/model/gpu/model.h"
#include "core/model/gpu/playback/frame.h"

namespace tilescope::inline model::inline gpu {

/// Adds the sentences that say what happens in a frame and why, its place in the run, and its
/// weight.
void narrate(const WarpModel& model, const Slot& slot, WarpFrame& frame);

/// Makes the frame tell of a fault instead.
void narrateFault(const KernelFault& fault, WarpFrame& frame);

/// Two sentences about a request: what it costs, and why.
struct Explanation {
    Message headline;
    Message reason;
    bool isWasteful = false;
};

[[nodiscard]] Explanation explainSectors(const ShownRequest& request, const Nest& nest,
                                         const Gpu& gpu);
[[nodiscard]] Explanation explainBanks(const ShownRequest& request, const Nest& nest,
                                       const Gpu& gpu);

} // namespace tilescope::inline model::inline gpu
