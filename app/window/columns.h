#pragma once

#include <QSplitter>

namespace tilescope::inline window {

/// Columns side by side. The second takes the room that the others leave. The handles between them
/// can be seen and dragged, or reached with Tab and moved with the arrow keys.
class Columns : public QSplitter {
    Q_OBJECT
public:
    static constexpr int kHandlePx = 7;

    explicit Columns(QWidget* parent = nullptr);

    /// Gives the first column its width, and the one that is shown after the second.
    void setOuterWidths(int first, int last);

signals:
    void resized();
    /// The handle that stands before this column was double-clicked.
    void doubleClicked(int column);

protected:
    QSplitterHandle* createHandle() override;
    void resizeEvent(QResizeEvent* event) override;
};

} // namespace tilescope::inline window
