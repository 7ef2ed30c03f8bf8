#pragma once

#include "app/widgets/theme.h"

#include <QWidget>

namespace tilescope::inline widgets {

/// A widget that draws itself with one function, on screen and in exported files alike.
class Canvas : public QWidget {
    Q_OBJECT
public:
    explicit Canvas(QWidget* parent = nullptr);

    /// The painter antialiases, and the area is already filled with the theme's stage colour.
    virtual void draw(QPainter& painter, const QRectF& area, const Theme& theme) const = 0;

protected:
    /// What a tool tip says of the thing at this point of the widget, as plain text.
    [[nodiscard]] virtual QString describe(const QPointF& point) const;

    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

} // namespace tilescope::inline widgets
