#pragma once

#include "app/pages/page.h"
#include "core/figures/versions.h"

class QAction;
class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;
class QScrollArea;

namespace tilescope::inline widgets {
class MessageLabel;
class ProgressBar;
inline namespace charts {
class Chart;
} // namespace charts
} // namespace tilescope::inline widgets

namespace tilescope::inline pages::inline versions {

class VersionTable;

/// The kept versions, the latest runs of others, and what the editor holds: one table, a chart of
/// the model's counts and a chart of measured times.
class VersionsPage : public Page {
    Q_OBJECT
public:
    explicit VersionsPage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    [[nodiscard]] std::optional<Result<std::string>> tableCsv() const override;
    /// Each row names its own sizes and machine.
    [[nodiscard]] bool isMeasured() const override { return true; }
    /// The height at which `draw` has room for everything.
    [[nodiscard]] int heightToDraw(qreal width) const;

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QLayout* makeKeepRow();
    [[nodiscard]] QLayout* makeActionRow();
    [[nodiscard]] QLayout* makeCharts();
    QAction* addRowAction(const QString& text, const QString& tip, void (VersionsPage::*act)());

    void count(Effort effort);
    void present(VersionRows rows);
    void followSelection();
    void followRuns();
    void fitTable();
    void tell(const Result<void>& done, const Message& success = {});

    void keepCurrent();
    void runAll();
    void openSelected();
    void renameSelected();
    void pinSelected();
    void raiseSelected();
    void deleteSelected();

    VersionTable* m_table;
    QScrollArea* m_scroll;
    MessageLabel* m_notice;
    ProgressBar* m_bar;
    Chart* m_counts;
    Chart* m_times;
    QLineEdit* m_name = nullptr;
    QPushButton* m_keepButton = nullptr;
    QPushButton* m_runButton = nullptr;
    QPushButton* m_exactButton = nullptr;
    QCheckBox* m_isCommon = nullptr;
    QComboBox* m_score = nullptr;
    QAction* m_open = nullptr;
    QAction* m_rename = nullptr;
    QAction* m_pin = nullptr;
    QAction* m_raise = nullptr;
    QAction* m_delete = nullptr;
    std::string m_chosenScore; ///< Empty until the user picks one.
};

} // namespace tilescope::inline pages::inline versions
