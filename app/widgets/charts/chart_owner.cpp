#include "app/widgets/charts/chart_owner.h"

#include <QWidget>

namespace tilescope::inline widgets::inline charts {

ChartOwner* ChartOwner::of(const QWidget& widget)
{
    auto* own = widget.findChild<ChartOwner*>(QString(), Qt::FindDirectChildrenOnly);
    return own != nullptr || widget.parentWidget() == nullptr ? own : of(*widget.parentWidget());
}

} // namespace tilescope::inline widgets::inline charts
