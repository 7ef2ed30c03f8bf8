#pragma once

#include "app/widgets/hues.h"
#include "core/model/element_history.h"

#include <QListWidget>

namespace tilescope::inline pages::inline movement {

/// The events of an element's history, one under the other.
class HistoryList : public QListWidget {
    Q_OBJECT
public:
    explicit HistoryList(QWidget* parent = nullptr);

    void setEvents(std::vector<ElementEvent> events, const Hues& hues, ArrayId array);
    /// Marks the events at this position of the playback, and scrolls to the last one up to it.
    void setPosition(std::int64_t position);

    [[nodiscard]] const std::vector<ElementEvent>& events() const { return m_events; }

signals:
    void positionPicked(std::int64_t position);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Delegate;

    std::vector<ElementEvent> m_events;
    Hues m_hues;
    int m_hue = Hues::kNone;
    std::int64_t m_position = -1;
};

} // namespace tilescope::inline pages::inline movement
