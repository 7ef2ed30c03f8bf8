#pragma once

#include "app/widgets/canvas.h"

namespace tilescope::inline editor {

/// One line of text under the code of a card.
class CardFooter : public Canvas {
public:
    explicit CardFooter(QWidget* card);

protected:
    /// Draws the line that parts it from the code, and returns the room for its text.
    static QRectF drawRule(QPainter& painter, const QRectF& area, const Theme& theme);
    /// Draws "i = 1, j = 2". If it must, it drops the spaces and then the outer loops.
    static void drawValueList(QPainter& painter, const QRectF& room, QString text, int pixels,
                              const Theme& theme);

    void paintEvent(QPaintEvent* event) override;
};

} // namespace tilescope::inline editor
