#pragma once

#include "app/document/document.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/parts.h"
#include "core/figures/catalogue.h"

#include <QFrame>

class QMenu;
class QPushButton;
class QVBoxLayout;

namespace tilescope::inline pages {

/// The window's right-hand pane: up to three charts that follow the document. Each shows an
/// estimate at once and then the exact count, and can be switched to any other figure.
class ChartColumn : public QFrame {
    Q_OBJECT
public:
    static constexpr std::size_t kChartCount = 3;

    explicit ChartColumn(Document& document, QWidget* parent = nullptr);

    /// The charts are numbered from the top.
    [[nodiscard]] Chart& chartAt(std::size_t place) const { return *m_slots[place].chart; }
    /// Shows the figure of this name there, for as long as it suits the experiment.
    void choose(std::size_t place, const std::string& name);
    /// Shows only these figures, and leaves the remaining places empty.
    void showOnly(const std::vector<std::string>& names);
    /// From the next edit on, the charts show only estimates, and skip the exact counts.
    void keepEstimates(bool keeps = true) { m_countsExactly = !keeps; }
    /// Adds a submenu for each chart that has something to export.
    void addExportMenus(QMenu& menu) const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Slot {
        QWidget* rule = nullptr;
        QWidget* box = nullptr;
        Chart* chart = nullptr;
        QPushButton* runButton = nullptr;
        std::string chosen;               ///< Empty until the user picks one.
        const FigureKind* kind = nullptr; ///< Null if there are too few figures.
    };

    void addSlot(std::size_t place);
    void addFooter();
    void fillMenu(QMenu& menu, std::size_t place);
    void assignKinds();
    void refresh();
    void showFigure(std::size_t place, Figure figure, const Hues& hues);
    void updateRunButtons();
    void follow(const Figure& figure, double x);

    Document& m_document;
    QVBoxLayout* m_layout;
    std::array<Slot, kChartCount> m_slots;
    QWidget* m_footer = nullptr;
    ProgressBar* m_bar = nullptr;
    std::size_t m_placesInUse = kChartCount;
    bool m_isWrong = false; ///< The program computes other results than its reference.
    bool m_hasFault = false;
    bool m_isStale = true;
    bool m_countsExactly = true;
    Worker* m_worker;
};

} // namespace tilescope::inline pages
