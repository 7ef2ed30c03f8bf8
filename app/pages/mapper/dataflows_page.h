#pragma once

#include "app/pages/mapper/search_page.h"
#include "app/widgets/charts/chart.h"
#include "core/search/plans/plans.h"

namespace tilescope::inline pages::inline mapper {

class DataflowCard;

/// The best schedule for each dataflow, side by side with their energy and their traffic.
class DataflowsPage : public SearchPage {
    Q_OBJECT
public:
    explicit DataflowsPage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

protected:
    void search() override;
    void present() override;

private:
    std::vector<DataflowCard*> m_cards; ///< In `kStationaryDataflows` order.
    Chart* m_energy;
    Chart* m_traffic;
    std::vector<DataflowPlan> m_plans;                   ///< Empty until the search ends.
    std::vector<std::shared_ptr<const Study>> m_studies; ///< Null where there is no plan.
};

} // namespace tilescope::inline pages::inline mapper
