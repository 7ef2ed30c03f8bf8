#pragma once

#include "app/pages/page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"
#include "core/search/machine_axes.h"

class QBoxLayout;
class QComboBox;
class QLineEdit;
class QPushButton;

namespace tilescope::inline pages::inline sweep {

class LiveSweep;

/// Two charts of one sweep, over one or two parameters or keys of the machine: the model's scores
/// at once, and measured ones on request. A click on a point loads it.
class SweepPage : public Page {
    Q_OBJECT
public:
    explicit SweepPage(Document& document, QWidget* parent = nullptr);

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;

private:
    struct AxisFields {
        QComboBox* parameter = nullptr;
        QLineEdit* values = nullptr;
    };
    struct Panel {
        QComboBox* score = nullptr;
        Chart* chart = nullptr;
        QString chosen; ///< Empty until the user picks a score.
    };

    struct Device;

    void addAxisFields(QBoxLayout& row, std::size_t place);
    void addButtons(QBoxLayout& row);
    void addPanel(std::size_t place);

    void offerParameters();
    [[nodiscard]] Result<std::vector<SweepAxis>> typedAxes() const;
    void followAxes();
    void predict(Effort effort);
    void measure();
    void load(const Figure& figure, double x, double y);

    /// Why the points cannot be run for real. Empty if they can.
    [[nodiscard]] QString whyUnmeasurable() const;
    [[nodiscard]] bool hasMeasurements() const;
    void showProgress();
    void showCharts();
    void showChart(Panel& panel, const Metrics& columns, const std::string& usual);

    std::array<AxisFields, 2> m_fields;
    std::array<Panel, 2> m_panels;
    QBoxLayout* m_charts;
    MessageLabel* m_problem;
    ProgressBar* m_bar;
    QPushButton* m_exactButton = nullptr;
    QPushButton* m_measureButton = nullptr;

    Experiment m_experiment;       ///< What is swept: the study as it is shown.
    std::vector<SweepAxis> m_axes; ///< Empty while the fields make no sense.
    std::vector<MachineAxis> m_machineAxes;
    std::shared_ptr<Device> m_device; ///< What the measured points ran on.
    std::optional<Diagnostic> m_axesProblem;
    bool m_measuresNext = false; ///< Measure once the study at the real scale has arrived.
    LiveSweep* m_predicted;
    LiveSweep* m_measured;
};

} // namespace tilescope::inline pages::inline sweep
