#pragma once

#include "app/document/player.h"
#include "app/theme/hues.h"
#include "app/views/canvas.h"

namespace tilescope {

/// The whole run from left to right, with a cursor to drag.
class TimelineStrip : public Canvas {
    Q_OBJECT
public:
    explicit TimelineStrip(Player& player, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void drawStretches(QPainter& painter, const QRectF& track, const Theme& theme) const;
    [[nodiscard]] qreal xOf(const QRectF& track, std::int64_t position) const;

    Player& m_player;
    Hues m_hues;
};

} // namespace tilescope
