#pragma once

#include "app/document/c_import.h"

#include <QDialog>

class QLineEdit;

namespace tilescope::inline window {

/// Asks for a C file, and for what a compiler's command line would say of it.
class ImportDialog : public QDialog {
    Q_OBJECT
public:
    explicit ImportDialog(QWidget* parent);

    [[nodiscard]] QString path() const;
    [[nodiscard]] ImportOptions options() const;

private:
    QLineEdit* m_path;
    QLineEdit* m_macros;
    QLineEdit* m_folders;
    QLineEdit* m_function;
    QLineEdit* m_launch;
};

} // namespace tilescope::inline window
