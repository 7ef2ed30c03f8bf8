#pragma once

#include "app/pages/mapper/search_page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/file_reader.h"
#include "core/search/plans/plans.h"

class QPushButton;

namespace tilescope::inline pages::inline mapper {

/// Maps each layer of a network with each dataflow, on the experiment's accelerator.
class NetworksPage : public SearchPage, public FileReader {
    Q_OBJECT
public:
    explicit NetworksPage(Document& document, QWidget* parent = nullptr);

    /// Adds a SCALE-Sim layer table to the list, and maps it.
    void importNetwork(const QString& path);
    [[nodiscard]] InputFiles inputFiles() const override;

protected:
    void search() override;
    void present() override;
    [[nodiscard]] std::string subject() const override { return {}; }

private:
    void openPicked();

    QComboBox* m_choice;
    Chart* m_layers;
    Chart* m_prices;
    MessageLabel* m_summary;
    QPushButton* m_open;
    Network m_network;
    NetworkPlans m_plans;
    std::size_t m_layer = 0;
    std::optional<std::size_t> m_dataflow; ///< The layer's winner until the user clicks on a cell.
};

} // namespace tilescope::inline pages::inline mapper
