#include "app/widgets/canvas.h"

#include "app/widgets/rich_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace tilescope::inline widgets {

Canvas::Canvas(QWidget* parent) : QWidget(parent)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
}

QString Canvas::describe(const QPointF&) const
{
    return toolTip();
}

void Canvas::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().stage);
    painter.setRenderHint(QPainter::Antialiasing);
    draw(painter, rect(), currentTheme());
}

bool Canvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), asLiteralHtml(describe(help->pos())), this);
    return true;
}

} // namespace tilescope::inline widgets
