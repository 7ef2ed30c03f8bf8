#include "app/widgets/steady_scroller.h"

#include "app/widgets/parts.h"

#include <QScrollArea>
#include <QScrollBar>

namespace tilescope::inline widgets {

QScrollArea* steadyScrollerOf(QWidget* content)
{
    QScrollArea* area = scrollerOf(content);
    area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    // The style sheet draws nothing for a bar that is disabled.
    QScrollBar* bar = area->verticalScrollBar();
    bar->setEnabled(bar->maximum() > 0);
    QObject::connect(bar, &QScrollBar::rangeChanged, bar,
                     [bar](int, int most) { bar->setEnabled(most > 0); });
    return area;
}

} // namespace tilescope::inline widgets
