#include "app/stage/pictures.h"

#include "app/views/cpu/cpu_picture.h"

namespace tilescope {

Picture* makePicture([[maybe_unused]] const Machine& machine, QWidget* parent)
{
    return new CpuPicture(parent);
}

} // namespace tilescope
