#pragma once

#include "app/widgets/parts.h"
#include "app/window/opened_file.h"

#include <QFrame>

class QLabel;

namespace tilescope::inline window {

/// The bottom of the window: what is proved, what the real run found, and where the file is.
class StatusLine : public QFrame {
    Q_OBJECT
public:
    /// `file` is null for a lesson.
    StatusLine(Document& document, OpenedFile* file, QWidget* parent = nullptr);

    [[nodiscard]] QString text() const;
    /// Puts a widget at the right-hand end.
    void addWidget(QWidget* widget);

signals:
    /// The user clicked the real run's result.
    void resultWanted();

private:
    void refresh();
    [[nodiscard]] QString proofText() const;
    [[nodiscard]] QString runText() const;

    Document& m_document;
    OpenedFile* m_file;
    QLabel* m_state;
    ProgressBar* m_bar;
    QLabel* m_place;
};

} // namespace tilescope::inline window
