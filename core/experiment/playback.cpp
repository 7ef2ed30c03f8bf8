#include "core/experiment/study.h"
#include "core/model/replay/cache_playback.h"
#include "core/model/warp/watch/playback.h"

namespace tilescope {

Result<std::unique_ptr<Playback>> makePlayback(const Study& study, const Progress& progress)
{
    if (const auto* cpu = study.machine.as<Cpu>())
        return makeCachePlayback(study.scheduled.nest, *cpu, study.experiment.inputs, progress);
    if (const Gpu* gpu = study.machine.as<Gpu>())
        return makeWarpPlayback(study.scheduled.nest, *gpu, study.experiment.inputs, progress);
    return badInput({}, msg("There is no animation for the machine %1.", code(study.machine.name)));
}

} // namespace tilescope
