#include "app/widgets/name_field.h"

#include <QKeyEvent>

namespace tilescope::inline widgets {

NameField::NameField(QWidget& parent, const QRect& box, const QString& text,
                     const QString& description, Accept accept)
    : QLineEdit(text, &parent), m_before(text), m_accept(std::move(accept))
{
    constexpr int kLongestName = 200;
    setMaxLength(std::max(kLongestName, static_cast<int>(text.size())));
    setAccessibleName(description);
    setStyleSheet("QLineEdit { padding: 0 4px; }");
    setGeometry(box);
    selectAll();
    show();
    setFocus();
}

bool NameField::event(QEvent* event)
{
    // Esc would otherwise also end a presentation.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return QLineEdit::event(event);
}

void NameField::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape)
        finish(key != Qt::Key_Escape);
    else
        QLineEdit::keyPressEvent(event);
    event->accept(); // the widget under it must not act on the key too
}

void NameField::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        finish(true);
}

void NameField::finish(bool accepts)
{
    const Accept accept = std::exchange(m_accept, {});
    if (!accept)
        return;
    if (hasFocus())
        parentWidget()->setFocus(Qt::OtherFocusReason);
    hide();
    deleteLater();
    if (accepts && text() != m_before)
        accept(text());
}

} // namespace tilescope::inline widgets
