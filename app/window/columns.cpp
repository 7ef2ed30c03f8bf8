#include "app/window/columns.h"

#include "app/widgets/painting.h"

#include <QKeyEvent>
#include <QPainter>

namespace tilescope::inline window {
namespace {

/// The edge of a pane, with a grip half-way down.
class ColumnHandle : public QSplitterHandle {
public:
    explicit ColumnHandle(Columns& columns)
        : QSplitterHandle(Qt::Horizontal, &columns), m_columns(columns)
    {
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setAccessibleName(Columns::tr("Drag to change the columns' widths"));
        setToolTip(accessibleName());
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        constexpr qreal kGripHeight = 56;
        const Theme& theme = currentTheme();
        const bool isFirst = m_columns.indexOf(this) == 1;
        QPainter painter(this);
        painter.fillRect(rect(), theme.pane);
        painter.fillRect(isFirst ? width() - 1 : 0, 0, 1, height(), theme.rule);
        painter.setRenderHint(QPainter::Antialiasing);
        fillRounded(painter, QRectF(isFirst ? 1 : 2, (height() - kGripHeight) / 2, 4, kGripHeight),
                    2, underMouse() || hasFocus() ? theme.ink : theme.neutral);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        constexpr int kStepPx = 40;
        if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
            moveSplitter(x() + (event->key() == Qt::Key_Left ? -kStepPx : kStepPx));
        else
            QSplitterHandle::keyPressEvent(event);
    }

    void mouseDoubleClickEvent(QMouseEvent*) override
    {
        emit m_columns.doubleClicked(m_columns.indexOf(this));
    }

private:
    Columns& m_columns;
};

} // namespace

Columns::Columns(QWidget* parent) : QSplitter(parent)
{
    setHandleWidth(kHandlePx);
    setChildrenCollapsible(false);
}

void Columns::setOuterWidths(int first, int last)
{
    QList<int> widths(count(), last);
    widths[0] = first;
    widths[1] = width();
    for (int column = 0; column < count(); ++column)
        if (column != 1 && !widget(column)->isHidden())
            widths[1] -= widths[column] + kHandlePx;
    setStretchFactor(1, 1);
    setSizes(widths);
}

void Columns::resizeEvent(QResizeEvent* event)
{
    QSplitter::resizeEvent(event);
    emit resized();
}

QSplitterHandle* Columns::createHandle()
{
    return new ColumnHandle(*this);
}

} // namespace tilescope::inline window
