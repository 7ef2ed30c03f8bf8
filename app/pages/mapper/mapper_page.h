#pragma once

#include "app/pages/mapper/search_page.h"
#include "app/widgets/charts/chart.h"

class QPlainTextEdit;
class QPushButton;

namespace tilescope::inline pages::inline mapper {

/// The mapper's Pareto front, drawn as the search goes on. Any point of it can become the schedule.
class MapperPage : public SearchPage {
    Q_OBJECT
public:
    explicit MapperPage(Document& document, QWidget* parent = nullptr);

protected:
    void search() override;
    void present() override;

private:
    QComboBox* m_dataflow;
    QComboBox* m_budget;
    Chart* m_chart;
    MessageLabel* m_summary;
    QPlainTextEdit* m_schedule;
    QPushButton* m_use;
    std::optional<MapperResult> m_result;
    std::optional<CostedMapping> m_picked; ///< The best, unless the user has clicked on another.
};

} // namespace tilescope::inline pages::inline mapper
