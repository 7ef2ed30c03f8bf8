#pragma once

#include "app/pages/page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/message_label.h"
#include "core/figures/locality_table.h"

class QLabel;

namespace tilescope::inline pages::inline locality {

class LocalityView;

/// The four localities and the working sets, one at a time: a picture for each reference, and two
/// charts that follow the chosen one.
class LocalityPage : public Page {
    Q_OBJECT
public:
    explicit LocalityPage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

    [[nodiscard]] static std::vector<std::string> topics();
    void showTopic(const QString& name) override;

protected:
    void refresh() override;

private:
    [[nodiscard]] QLayout* makeTabs();
    [[nodiscard]] QWidget* makeCharts();
    void choose(ChosenReference reference);
    void showCharts(const std::vector<Figure>& figures, const Hues& hues);

    LocalityTopic m_topic = LocalityTopic::Temporal;
    ChosenReference m_chosen;
    LocalityView* m_view;
    MessageLabel* m_explanation;
    QLabel* m_status = nullptr;
    std::array<Chart*, 2> m_charts{};
};

} // namespace tilescope::inline pages::inline locality
