#pragma once

#include "app/pages/space/space_scene.h"
#include "app/widgets/canvas.h"

#include <QVariantAnimation>

namespace tilescope::inline pages::inline space {

/// Draws an iteration space with its legend and its sentence. A click or a key picks a point.
class SpaceCanvas : public Canvas {
    Q_OBJECT
public:
    using Snapshot = std::shared_ptr<const IterationSpace>;

    explicit SpaceCanvas(QWidget* parent = nullptr);

    /// The points glide there from their places in `before`, if that is given.
    void setSpace(Snapshot space, Snapshot before, const Hues& hues);
    /// Shows this in place of a picture.
    void setProblem(const Diagnostic& problem);
    void setTopic(SpaceTopic topic);
    void setHighlight(const std::string& array);
    /// Dims the picture, which is of an earlier version of the text.
    void setStale(bool isStale);
    /// Moves the focus by so many points, or by wavefronts if they are the topic. It wraps around.
    void advance(int steps);
    /// The number of positions that the focus can take, and its current position, or -1.
    [[nodiscard]] int focusCount() const;
    [[nodiscard]] int focusPlace() const;
    void setFocusPlace(int place);

    [[nodiscard]] const Snapshot& space() const { return m_space; }
    [[nodiscard]] SpaceCaption caption() const;
    [[nodiscard]] bool isMorphing() const { return m_before != nullptr; }
    /// Where a point is drawn now.
    [[nodiscard]] QPointF placeOf(int point) const;

    /// Draws the space as it looks when any movement has ended.
    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF plotArea(const IterationSpace& space, const QRectF& area) const;
    [[nodiscard]] SpaceLayout layoutAt(double phase, const QRectF& area) const;
    [[nodiscard]] double phase() const;
    [[nodiscard]] std::optional<int> pointAt(const QPointF& place) const;
    void setFocusPoint(std::optional<int> point);
    void drawAt(double phase, QPainter& painter, const QRectF& area, const Theme& theme) const;
    void drawCaption(QPainter& painter, const QRectF& area, const Theme& theme) const;

    Snapshot m_space;
    Snapshot m_before;
    std::vector<int> m_formerPoints; ///< For each point, its position in `m_before`, or -1.
    QVariantAnimation m_morph;
    Hues m_hues;
    Diagnostic m_problem;
    SpaceTopic m_topic = SpaceTopic::Dependences;
    std::optional<int> m_focus;
    std::string m_highlight;
    bool m_isStale = false;
};

} // namespace tilescope::inline pages::inline space
