#include "core/machine/keys.h"

namespace tilescope::inline machine {

Keys keysOf(Gpu& gpu)
{
    return {
        integerKey("warp_lanes", gpu.warpLanes, 1, 64),
        bytesKey("sector", gpu.sectorBytes, 1, 1024),
        integerKey("banks", gpu.banks, 1, 64),
        bytesKey("bank_width", gpu.bankBytes, 1, 64),
        integerKey("sms", gpu.multiprocessors, 1, 4096),
        integerKey("threads_per_block", gpu.threadsPerBlock, 1, 4096),
        integerKey("warps_per_sm", gpu.warpsPerSm, 1, 1024),
        integerKey("blocks_per_sm", gpu.blocksPerSm, 1, 1024),
        integerKey("registers_per_sm", gpu.registersPerSm),
        bytesKey("shared_per_sm", gpu.sharedBytesPerSm),
        bytesKey("shared_per_block", gpu.sharedBytesPerBlock),
        integerKey("schedulers_per_sm", gpu.schedulersPerSm, 1, 64),
        integerKey("registers_per_thread", gpu.registersPerThread, 1, 65536),
        integerKey("register_granule", gpu.registerGranule, 1, 65536),
        bytesKey("shared_granule", gpu.sharedGranuleBytes),
        bytesKey("shared_reserved", gpu.reservedSharedBytes, 0),
        bytesKey("l2", gpu.l2Bytes),
    };
}

} // namespace tilescope::inline machine
