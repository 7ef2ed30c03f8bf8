#pragma once

#include "core/base/chart_title.h"

#include <QObject>

class QWidget;

namespace tilescope::inline widgets::inline charts {

/// What the charts inside a widget know of the experiment that they show: the user's titles, and
/// the machine that their exports name. Make it a child of that widget.
class ChartOwner : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    /// That of the widget, or else of the nearest one around it; or null.
    [[nodiscard]] static ChartOwner* of(const QWidget& widget);

    [[nodiscard]] virtual const ChartTitles& titles() const = 0;
    virtual void setTitles(ChartTitles titles) = 0;
    /// The figure with a `machine` or a `device`, if it has neither and one is known.
    [[nodiscard]] virtual Figure withMachine(Figure figure) const = 0;

signals:
    void titlesChanged();
};

} // namespace tilescope::inline widgets::inline charts
