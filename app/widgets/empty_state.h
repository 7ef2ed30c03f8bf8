#pragma once

#include "core/base/message.h"

#include <QWidget>

class QVBoxLayout;

namespace tilescope::inline widgets {

class MessageLabel;

/// Stands in the middle of a page that has nothing to show yet, and says what would fill it.
class EmptyState : public QWidget {
    Q_OBJECT
public:
    explicit EmptyState(const Message& title = {}, const Message& detail = {});

    void setWords(const Message& title, const Message& detail);
    /// Puts a button, or a row of them, under the words.
    void addControls(QWidget* controls);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    MessageLabel* m_title;
    MessageLabel* m_detail;
    QVBoxLayout* m_column;
};

} // namespace tilescope::inline widgets
