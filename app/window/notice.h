#pragma once

#include "app/widgets/message_label.h"
#include "core/base/diagnostic.h"

#include <QFrame>

namespace tilescope::inline window {

/// A strip that reports a failure. Unlike a dialog, it does not interrupt the user.
class Notice : public QFrame {
    Q_OBJECT
public:
    explicit Notice(QWidget* parent = nullptr);

    void tell(const Diagnostic& problem);
    /// Empty while it is hidden.
    [[nodiscard]] QString text() const;

private:
    MessageLabel* m_message;
    MessageLabel* m_hint;
};

} // namespace tilescope::inline window
