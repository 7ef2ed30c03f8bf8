#pragma once

#include "app/views/picture.h"

namespace tilescope {

/// The picture for this kind of machine.
[[nodiscard]] Picture* makePicture(const Machine& machine, QWidget* parent);

} // namespace tilescope
