#include "core/experiment/study.h"

namespace tilescope {

Result<std::unique_ptr<Playback>> makePlayback(const Study& study, const Progress& /*progress*/)
{
    return badInput({}, msg("There is no animation for the machine %1.", code(study.machine.name)));
}

} // namespace tilescope
