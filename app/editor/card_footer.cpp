#include "app/editor/card_footer.h"

#include "app/widgets/painting.h"

namespace tilescope::inline editor {

CardFooter::CardFooter(QWidget* card) : Canvas(card)
{
    setAttribute(Qt::WA_OpaquePaintEvent, false);
    hide();
}

QRectF CardFooter::drawRule(QPainter& painter, const QRectF& area, const Theme& theme)
{
    painter.fillRect(QRectF(area.topLeft(), QSizeF(area.width(), 1)), theme.rule);
    return area.adjusted(9, 1, -6, -1);
}

void CardFooter::drawValueList(QPainter& painter, const QRectF& room, QString text, int pixels,
                               const Theme& theme)
{
    const QFont font = codeFont(pixels, QFont::Medium);
    if (textWidth(text, font) > room.width())
        text.replace(" = ", "=").replace(", ", " ");
    const QFont fitted = fittedFont(font, text, room.width(), pixels - 2);
    drawLabel(painter, room, QFontMetricsF(fitted).elidedText(text, Qt::ElideLeft, room.width()),
              fitted, theme.ink);
}

void CardFooter::paintEvent(QPaintEvent*)
{
    // A canvas would fill its corners, over the card's round ones.
    QPainter painter(this);
    draw(painter, rect(), currentTheme());
}

} // namespace tilescope::inline editor
