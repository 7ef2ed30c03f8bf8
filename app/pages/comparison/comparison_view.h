#pragma once

#include "app/pages/comparison/comparison_clock.h"
#include "app/pages/picture.h"

namespace tilescope::inline pages::inline comparison {

/// A comparison at one moment: the verdict, both pictures, a track to drag along, and the totals.
class ComparisonView : public Canvas {
    Q_OBJECT
public:
    explicit ComparisonView(ComparisonClock& clock, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    void setHighlight(const std::string& array);
    /// Where the clock runs, from 0 at the left to 1 at the right.
    [[nodiscard]] QRectF track() const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Lane {
        /// Never shown as a widget: half the page is too narrow for it, so it is drawn scaled down.
        Picture* picture = nullptr;
        std::shared_ptr<const Study> study;
        Hues hues;
    };

    void followClock();
    void drawVariant(QPainter& painter, const QRectF& box, int lane, const Theme& theme) const;
    void drawLane(QPainter& painter, const QRectF& box, int lane, const Theme& theme) const;
    void drawTrack(QPainter& painter, const QRectF& box, const Theme& theme) const;

    ComparisonClock& m_clock;
    std::array<Lane, 2> m_lanes;
    bool m_isDragging = false;
};

} // namespace tilescope::inline pages::inline comparison
