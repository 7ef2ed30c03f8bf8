#pragma once

#include <QLineEdit>
#include <functional>

namespace tilescope::inline widgets {

/// A field that lies over a name or a title while the user changes it. Enter, or a click
/// elsewhere, accepts the text, and Esc drops it. Then the field deletes itself.
class NameField : public QLineEdit {
    Q_OBJECT
public:
    using Accept = std::function<void(const QString&)>;

    /// Shows itself at `box` of the parent, and takes the focus. `description` is for a screen
    /// reader. `accept` is called only if the text was changed.
    NameField(QWidget& parent, const QRect& box, const QString& text, const QString& description,
              Accept accept);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void finish(bool accepts);

    QString m_before;
    Accept m_accept; ///< Empty once it has finished.
};

} // namespace tilescope::inline widgets
