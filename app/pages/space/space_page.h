#pragma once

#include "app/pages/page.h"
#include "core/schedule/space/space.h"

#include <QTimer>
#include <array>

class QComboBox;
class QGridLayout;
class QHBoxLayout;
class QPushButton;
class QSpinBox;

namespace tilescope::inline pages::inline space {

class SpaceCanvas;

/// The iteration space of the document's program, before and after each step of its schedule.
class SpacePage : public Page {
    Q_OBJECT
public:
    explicit SpacePage(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    /// Each point, with its position in the execution order.
    [[nodiscard]] std::vector<Figure> figures() const override;
    [[nodiscard]] Moments moments() const override;
    void showMoment(std::int64_t moment, double phase) override;

    [[nodiscard]] static std::vector<std::string> topics();
    void showTopic(const QString& name) override;

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] QHBoxLayout* makeLoopRow();
    [[nodiscard]] QHBoxLayout* makeStageRow();
    void addTopics(QHBoxLayout& row);
    void request();
    void pickLoop(int which);
    void pickStage(int stage);
    void showControls(const IterationSpace& space);
    void showHeldLoops(const IterationSpace& space);
    void showRepairs(const IterationSpace& space);

    SpaceChoice m_choice;
    std::string m_schedule; ///< The schedule that `m_choice.stage` refers to.
    bool m_isNewDocument = true;
    SpaceCanvas* m_canvas;
    std::array<QComboBox*, 2> m_loopBoxes{};
    QGridLayout* m_heldGrid;
    std::vector<QSpinBox*> m_heldBoxes;
    QHBoxLayout* m_repairRow;
    QComboBox* m_stageBox;
    QPushButton* m_earlier;
    QPushButton* m_later;
    QPushButton* m_play;
    QTimer m_clock;
};

} // namespace tilescope::inline pages::inline space
