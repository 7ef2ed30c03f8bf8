#include "app/window/columns.h"

#include "app/widgets/painting.h"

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
                    2, underMouse() ? theme.ink : theme.neutral);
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
    const auto taken = [this](int column, int pixels) {
        return widget(column)->isHidden() ? 0 : pixels + kHandlePx;
    };
    setSizes({first, width() - taken(0, first) - taken(2, last), last});
}

QSplitterHandle* Columns::createHandle()
{
    return new ColumnHandle(*this);
}

} // namespace tilescope::inline window
