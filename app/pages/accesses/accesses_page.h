#pragma once

#include "app/pages/page.h"
#include "core/figures/accesses.h"

class QCheckBox;
class QComboBox;

namespace tilescope::inline widgets {
class MessageLabel;
} // namespace tilescope::inline widgets

namespace tilescope::inline pages::inline accesses {

class AccessList;
class AccessSummary;

/// The textbook's table of the accesses to one cache level, with its totals. It shows the player's
/// run, and follows its cursor.
class AccessesPage : public Page {
    Q_OBJECT
public:
    /// The most accesses whose rows `tableCsv` writes.
    static constexpr std::int64_t kMostExported = 100'000;

    explicit AccessesPage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    /// All the rows or, of a long run, those from the first one on view.
    [[nodiscard]] std::optional<Result<std::string>> tableCsv() const override;
    /// The levels by number: "L1" is the first, whatever its name.
    [[nodiscard]] static std::vector<std::string> topics();
    void showTopic(const QString& name) override;
    [[nodiscard]] Moments moments() const override;
    void showMoment(std::int64_t moment, double phase) override;

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QLayout* makeChoices();
    [[nodiscard]] RowFilter filter() const;
    [[nodiscard]] bool isDecimal() const;
    [[nodiscard]] Message noteOnRows() const;

    void showProblem(const Diagnostic& problem);
    void countTotals();
    /// After a new table, or a new choice of what to show of it.
    void restart();
    void fetch(RowPlace anchor, std::int64_t shift);
    void showRows(RowWindow window);
    void scrollBy(std::int64_t rows);
    void follow();
    void markCurrent();
    void goTo(std::int64_t position);
    void stepByRow(bool forwards);

    std::shared_ptr<const Study> m_study;
    std::shared_ptr<AccessTable> m_table; ///< Of that study. Null while it is being made.
    RowPlace m_anchor;                    ///< These two are the last request for rows.
    std::int64_t m_shift = 0;
    int m_wantedLevel = 0; ///< It is kept while a machine has fewer levels.
    bool m_isFetching = false;
    bool m_isBehind = false;    ///< The cursor moved while rows were being fetched.
    bool m_isRestarted = false; ///< The list still has the rows of another table or choice.
    bool m_isPrepared = false;

    AccessSummary* m_summary;
    AccessList* m_list;
    MessageLabel* m_note;
    QComboBox* m_levels = nullptr;
    QComboBox* m_bases = nullptr;
    QCheckBox* m_onlyMisses = nullptr;
    Worker* m_rowWorker;
    Worker* m_stepWorker;
    Worker* m_checkpointWorker;
};

} // namespace tilescope::inline pages::inline accesses
