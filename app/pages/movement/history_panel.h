#pragma once

#include "app/document/player.h"
#include "core/model/element_history.h"

#include <QFrame>

class QLineEdit;

namespace tilescope::inline widgets {
class MessageLabel;
class ProgressBar;
} // namespace tilescope::inline widgets

namespace tilescope::inline pages::inline movement {

class HistoryList;

/// The history of one element of the player's run. It is hidden while no element is chosen.
class HistoryPanel : public QFrame {
    Q_OBJECT
public:
    HistoryPanel(Player& player, QWidget* parent);

    /// The element belongs to the player's study. Without one, the panel closes.
    void choose(const std::optional<ArrayElement>& element);
    [[nodiscard]] const std::optional<ArrayElement>& element() const { return m_element; }

signals:
    void elementChanged();
    /// It has closed while it had the keys.
    void gaveUpFocus();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void chooseTyped();
    /// Keeps the element of the same name, if the player's new study has one.
    void followStudy();
    void followCursor();
    void moveBy(int rows, int columns);
    void fetch();
    void showHistory(Result<ElementHistory> history);

    Player& m_player;
    std::shared_ptr<ElementHistories> m_histories; ///< Of the player's study, once they are made.
    std::optional<ArrayElement> m_element;
    std::string m_name;
    std::optional<Range> m_listed; ///< Missing while the history is being fetched.
    std::int64_t m_fetchedAround = 0;
    bool m_isStale = false; ///< The study changed while the page was hidden.

    QLineEdit* m_field;
    MessageLabel* m_problem;
    MessageLabel* m_summary;
    MessageLabel* m_note;
    ProgressBar* m_progress;
    HistoryList* m_list;
    Worker* m_worker;
};

} // namespace tilescope::inline pages::inline movement
