#pragma once

#include "app/window/source_file.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QPushButton;

namespace tilescope::inline window {

/// A strip that names the source file, lists its kernels, and offers to load a change that is
/// waiting. It is hidden while there is no such file.
class SourceBar : public QFrame {
    Q_OBJECT
public:
    explicit SourceBar(SourceFile& source, QWidget* parent = nullptr);

private:
    void refresh();

    SourceFile& m_source;
    QLabel* m_name;
    QComboBox* m_kernels;
    QLabel* m_state;
    QPushButton* m_reload;
};

} // namespace tilescope::inline window
