#pragma once

#include "app/document/runs.h"

#include <QPushButton>

namespace tilescope::inline window {

/// The verdict and the speed of the current experiment's real run, on a button that is meant to
/// lead to its details. It is hidden while there is no such run.
class RunResult : public QPushButton {
    Q_OBJECT
public:
    explicit RunResult(QWidget* parent);

    /// With null, it shows nothing.
    void follow(const Runs* runs);

private:
    void refresh();

    const Runs* m_runs = nullptr;
};

} // namespace tilescope::inline window
