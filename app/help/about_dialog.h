#pragma once

#include <QDialog>

namespace tilescope::inline help {

/// The program's version and licence. It deletes itself when it is closed.
class AboutDialog : public QDialog {
    Q_OBJECT
public:
    explicit AboutDialog(QWidget* parent);
};

} // namespace tilescope::inline help
