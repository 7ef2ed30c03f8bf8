#pragma once

#include "app/document/runs.h"

class QMenu;

namespace tilescope::inline window {

/// Starts and cancels real runs, and holds the choices for them.
void fillRunMenu(QMenu& menu, Runs& runs);

} // namespace tilescope::inline window
