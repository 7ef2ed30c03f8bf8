#pragma once

#include "app/document/runs.h"

#include <QPushButton>

namespace tilescope::inline window {

/// The verdict and the speed of the current experiment's real run, on a button that is meant to
/// lead to its details. It is hidden while there is no such run.
class RunResult : public QPushButton {
    Q_OBJECT
public:
    RunResult(Runs& runs, QWidget& parent);

private:
    void refresh();

    Runs& m_runs;
};

} // namespace tilescope::inline window
