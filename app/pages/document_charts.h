#pragma once

#include "app/document/document.h"
#include "app/widgets/charts/chart_owner.h"

namespace tilescope::inline pages {

/// Gives the charts in a page or a column the titles and the machine of a document.
class DocumentCharts : public ChartOwner {
    Q_OBJECT
public:
    DocumentCharts(Document& document, QWidget& parent);

    [[nodiscard]] const ChartTitles& titles() const override;
    void setTitles(ChartTitles titles) override;
    [[nodiscard]] Figure withMachine(Figure figure) const override;

private:
    Document& m_document;
    ChartTitles m_titles;
};

} // namespace tilescope::inline pages
