#pragma once

#include <QSplitter>

namespace tilescope::inline window {

/// Columns side by side, with a handle between them that can be seen and grabbed. The first and the
/// last are panes, and the second takes the room that is left.
class Columns : public QSplitter {
    Q_OBJECT
public:
    static constexpr int kHandlePx = 7;

    explicit Columns(QWidget* parent = nullptr);

    /// Gives the outer columns these widths, where they are shown.
    void setOuterWidths(int first, int last);

signals:
    /// The handle that stands before this column was double-clicked.
    void doubleClicked(int column);

protected:
    QSplitterHandle* createHandle() override;
};

} // namespace tilescope::inline window
