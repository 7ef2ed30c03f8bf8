#pragma once

#include "app/pages/picture.h"

namespace tilescope::inline pages::inline movement {

/// The picture for this kind of machine.
[[nodiscard]] Picture* makePicture(const Machine& machine, QWidget* parent);

} // namespace tilescope::inline pages::inline movement
