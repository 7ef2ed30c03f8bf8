#include "app/pages/movement/pictures.h"

#include "app/pages/accelerator/accelerator_picture.h"
#include "app/pages/cpu/cpu_picture.h"
#include "app/pages/gpu/gpu_picture.h"

namespace tilescope::inline pages::inline movement {

Picture* makePicture(const Machine& machine, QWidget* parent)
{
    if (machine.as<Accelerator>() != nullptr)
        return new AcceleratorPicture(parent);
    if (machine.as<Gpu>() != nullptr)
        return new GpuPicture(parent);
    return new CpuPicture(parent);
}

} // namespace tilescope::inline pages::inline movement
