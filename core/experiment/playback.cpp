#include "core/model/gpu/playback/playback.h"
#include "core/experiment/study.h"
#include "core/model/accelerator/playback/frame.h"
#include "core/model/cpu/playback/cache_playback.h"

namespace tilescope::inline experiment {

Result<std::unique_ptr<Playback>> makePlayback(const Study& study, const Progress& progress)
{
    if (const auto* accelerator = study.machine.as<Accelerator>())
        return makeAcceleratorPlayback(study.scheduled.nest, *accelerator, study.experiment.inputs);
    if (const Gpu* gpu = study.machine.as<Gpu>())
        return makeWarpPlayback(study.scheduled.nest, *gpu, study.experiment.inputs, progress);
    return makeCachePlayback(study.scheduled.nest, *study.machine.as<Cpu>(),
                             study.experiment.inputs, progress);
}

} // namespace tilescope::inline experiment
