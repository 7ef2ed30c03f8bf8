#include "app/pages/movement/pictures.h"

#include "app/pages/accelerator/accelerator_picture.h"
#include "app/pages/cpu/cpu_picture.h"
#include "app/pages/gpu/gpu_picture.h"

namespace tilescope::inline pages::inline movement {
namespace {

struct PictureFactory {
    Picture* operator()(const Cpu&) const { return new CpuPicture(parent); }
    Picture* operator()(const Gpu&) const { return new GpuPicture(parent); }
    Picture* operator()(const Accelerator&) const { return new AcceleratorPicture(parent); }

    QWidget* parent;
};

} // namespace

Picture* makePicture(const Machine& machine, QWidget* parent)
{
    return std::visit(PictureFactory{parent}, machine.hardware);
}

} // namespace tilescope::inline pages::inline movement
