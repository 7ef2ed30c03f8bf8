#pragma once

#include "app/document/runs.h"
#include "app/widgets/message_label.h"
#include "kernels/runner/client/diagnostics.h"

#include <QDialog>

class QGridLayout;
class QLineEdit;

namespace tilescope::inline window {

/// Shows what the computer that runs kernels has and lacks, and lets the user choose another.
class ComputerDialog : public QDialog {
    Q_OBJECT
public:
    ComputerDialog(Runs& runs, QWidget* parent);

    /// Uses the command that was typed, now and at the next start.
    void accept() override;

private:
    [[nodiscard]] std::string via() const;
    void check();
    void showWords(const Message& headline, const Message& detail, bool isProblem = false);
    void showItems(const std::vector<Diagnostics::Item>& items);

    Runs& m_runs;
    Worker* m_worker;
    QLineEdit* m_via;
    MessageLabel* m_headline;
    MessageLabel* m_detail;
    QGridLayout* m_items;
};

/// Sends runs to the computer that the user last chose. It is a setting, so no file can change it.
void restoreComputer(Runs& runs);

} // namespace tilescope::inline window
