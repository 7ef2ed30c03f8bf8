#pragma once

#include "app/pages/page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/empty_state.h"
#include "app/widgets/message_label.h"
#include "kernels/probes/catalogue.h"

#include <array>

class QComboBox;
class QPushButton;
class QSpinBox;
class QStackedWidget;
class QTextEdit;

namespace tilescope::inline pages::inline probes {

/// The probes: pick one, read its source, run it, and see its charts. Until a GPU's probe has run
/// here, it shows its recording.
class ProbesPage : public Page {
    Q_OBJECT
public:
    explicit ProbesPage(Document& document, QWidget* parent = nullptr);

    /// The probes' names.
    [[nodiscard]] static std::vector<std::string> topics();
    /// Turns to the probe of this name, or with a figure of this name, if there is one.
    void showTopic(const QString& name) override;
    /// Runs the probe on view.
    void start();

    [[nodiscard]] bool isMeasured() const override { return true; }

protected:
    void refresh() override;

private:
    [[nodiscard]] QLayout* makeControls();
    [[nodiscard]] QWidget* makeCharts();
    [[nodiscard]] const ProbeKind& probe() const;
    void showChosen();
    void showResult();

    QComboBox* m_choice;
    QSpinBox* m_threads;
    QPushButton* m_run;
    MessageLabel* m_summary;
    MessageLabel* m_status;
    QStackedWidget* m_stack;
    QTextEdit* m_source;
    EmptyState* m_emptyState;
    std::array<Chart*, 2> m_charts{};

    std::map<std::string, Result<ProbeReport>> m_results; ///< Each probe's last run.
    std::string m_via;                                    ///< The computer on which those ran.
    bool m_isRunning = false;
};

} // namespace tilescope::inline pages::inline probes
