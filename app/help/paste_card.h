#pragma once

#include "app/document/worker.h"
#include "app/widgets/message_label.h"
#include "core/experiment/experiment.h"

#include <QFrame>

class QPushButton;
class QTextEdit;

namespace tilescope::inline help {

/// A field for the user's own code. It makes an experiment of the text, with sizes that are small
/// enough to watch, or says what is wrong with the text.
class PasteCard : public QFrame {
    Q_OBJECT
public:
    PasteCard();

    [[nodiscard]] QTextEdit& field() const { return *m_field; }

signals:
    void experimentMade(const Experiment& experiment);
    void fileWanted();

protected:
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void read();
    void showProblem(const std::optional<Diagnostic>& problem);

    QTextEdit* m_field;
    MessageLabel* m_problem;
    QPushButton* m_watch;
    Worker* m_worker;
};

} // namespace tilescope::inline help
