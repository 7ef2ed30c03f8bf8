#pragma once

#include "app/document/player.h"
#include "app/widgets/canvas.h"
#include "app/widgets/hues.h"

namespace tilescope::inline pages::inline movement {

/// Draws a player's timeline as stacked bars along a track, pale to the right of `cursor`.
/// `unitHeight` gives the height in pixels of an amount of 1 in an interval.
void drawStretches(QPainter& painter, const QRectF& track, const Player& player, qreal cursor,
                   const std::function<qreal(const Timeline::Stretch&)>& unitHeight,
                   const Theme& theme, const Hues& hues);
[[nodiscard]] double totalOf(const Timeline::Stretch& stretch);

/// The whole run from left to right, with a cursor to drag.
class TimelineStrip : public Canvas {
    Q_OBJECT
public:
    explicit TimelineStrip(Player& player, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

signals:
    /// The position in the run as text, if the strip has no space to show it. Otherwise empty.
    void placeCrowdedOut(const QString& place);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QString sourceText() const;
    void checkRoom();

    Player& m_player;
    Hues m_hues;
    bool m_isCrowded = false; ///< It stays set for the run, so that the text does not jump.
};

} // namespace tilescope::inline pages::inline movement
