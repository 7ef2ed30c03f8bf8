#pragma once

#include "app/widgets/grid_painter.h"
#include "app/widgets/hues.h"
#include "app/widgets/theme.h"
#include "core/experiment/outcome/checked_arrays.h"
#include "core/experiment/outcome/report.h"
#include "core/experiment/study.h"

namespace tilescope::inline pages::inline result {

/// A run's results side by side, with their wrong elements marked. Where single elements are too
/// small to see, a close-up shows those around the first wrong one.
class WrongElements {
public:
    /// The trial and the arrays must outlive it.
    WrongElements(const Trial& trial, const std::vector<CheckedArray>& arrays, const QRectF& room);

    void draw(QPainter& painter, const Theme& theme, const Hues& hues) const;
    /// The element at this point, and whether it is wrong.
    [[nodiscard]] Message describe(const QPointF& point) const;

private:
    struct Panel {
        const CheckedArray* array = nullptr;
        GridPlace place;
        QRectF caption;
        bool isCloseUp = false;
    };

    void layOut(const std::vector<CheckedArray>& arrays, bool hasCloseUp);
    void drawLegend(QPainter& painter, const Theme& theme, const Hues& hues) const;
    void drawPanel(QPainter& painter, const Panel& panel, const Theme& theme, int hue) const;
    [[nodiscard]] Message captionOf(const Panel& panel) const;
    [[nodiscard]] QColor groundOf(const Theme& theme, int hue) const;

    const Nest& m_nest;
    const Measurement& m_measurement;
    QRectF m_room;
    std::vector<Panel> m_panels;
};

} // namespace tilescope::inline pages::inline result
