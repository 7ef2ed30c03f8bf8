#pragma once

#include "app/widgets/rich_text.h"

#include <QWidget>

namespace tilescope::inline widgets {

/// A label for a message from core. It wraps, and takes no room while it is empty.
class MessageLabel : public QWidget {
    Q_OBJECT
public:
    explicit MessageLabel(const TextStyle& style = {}, QWidget* parent = nullptr);

    void setMessage(const Message& message, const Hues& hues = {});
    void setTextStyle(const TextStyle& style);
    [[nodiscard]] QString text() const { return translated(m_message); }

    [[nodiscard]] int heightForWidth(int width) const override;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    TextStyle m_style;
    Message m_message;
    Hues m_hues;
};

/// A new label for a message that never changes.
[[nodiscard]] MessageLabel* newLabel(const Message& message, const TextStyle& style = {});

} // namespace tilescope::inline widgets
