#pragma once

#include "app/pages/page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/message_label.h"
#include "core/experiment/outcome/roofline.h"

#include <QTimer>

class QCheckBox;
class QComboBox;

namespace tilescope::inline pages::inline roofline {

/// The hardware's measured ceilings with a point for each run, and its latency curve.
class RooflinePage : public Page {
    Q_OBJECT
public:
    explicit RooflinePage(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] bool isMeasured() const override { return true; }

protected:
    void refresh() override;

private:
    [[nodiscard]] QLayout* makeControls();
    /// The ceilings that suit the experiment: its kind of processor, and its threads.
    [[nodiscard]] Probe wantedProbe() const;
    void startProbe(bool isFresh);
    void runIfNew();
    void predictTrials();
    void showFigures();

    Chart* m_roofline;
    Chart* m_latency;
    MessageLabel* m_status;
    QComboBox* m_level;
    QCheckBox* m_runsEachEdit;
    Worker* m_predictor;
    QTimer m_pause;
    bool m_wasJustOpened = false;

    std::optional<Probe> m_probe; ///< The probe that `m_ceilings` is, or will be, for.
    std::optional<Ceilings> m_ceilings;
    std::vector<RooflineRun> m_runs;
    std::optional<Experiment> m_lastStarted; ///< So that a cancelled run stays cancelled.
};

} // namespace tilescope::inline pages::inline roofline
