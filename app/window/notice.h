#pragma once

#include "app/widgets/message_label.h"
#include "core/base/diagnostic.h"

#include <QFrame>

namespace tilescope::inline window {

/// A strip that tells of a failure without stopping the user, as a dialog would.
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
