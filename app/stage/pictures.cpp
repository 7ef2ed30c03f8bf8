#include "app/stage/pictures.h"

#include "app/views/accelerator/accelerator_picture.h"
#include "app/views/cpu/cpu_picture.h"
#include "app/views/gpu/gpu_picture.h"

namespace tilescope {

Picture* makePicture(const Machine& machine, QWidget* parent)
{
    if (machine.as<Accelerator>() != nullptr)
        return new AcceleratorPicture(parent);
    if (machine.as<Gpu>() != nullptr)
        return new GpuPicture(parent);
    return new CpuPicture(parent);
}

} // namespace tilescope
