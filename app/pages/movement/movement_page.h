#pragma once

#include "app/pages/page.h"

namespace tilescope::inline pages::inline movement {

class HistoryPanel;
class StageView;

/// The first page: the animation of the nest's data movement, the playback controls, and
/// the history of an element.
class MovementPage : public Page {
    Q_OBJECT
public:
    explicit MovementPage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    /// The timeline.
    [[nodiscard]] std::vector<Figure> figures() const override;
    [[nodiscard]] bool hasSidePanel() const override { return m_hasHistory; }
    [[nodiscard]] Moments moments() const override;
    void showMoment(std::int64_t moment, double phase) override;

protected:
    void refresh() override {} // the player follows the study by itself
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showChosenElement();

    StageView* m_stage;
    HistoryPanel* m_history;
    bool m_hasHistory = false;
};

} // namespace tilescope::inline pages::inline movement
