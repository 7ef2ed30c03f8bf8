#pragma once

#include "app/widgets/charts/scene.h"

#include <memory>

class QCustomPlot;
class QWidget;

namespace tilescope::inline widgets::inline charts {

/// A scene on a QCustomPlot. Its header is slow to compile, so only plot.cpp includes it.
class Plot {
public:
    /// The plot is a child of `parent`, and leaves the mouse to it.
    explicit Plot(QWidget* parent);
    ~Plot();

    /// Covers the scene's area and all above and left of it.
    void show(std::shared_ptr<const Scene> scene, const QColor& background);
    /// Moves the time cursor, and redraws only its layer.
    void setCursor(std::optional<double> x);

    /// Draws a scene as shapes and text, on any device.
    static void draw(QPainter& painter, const Scene& scene);

private:
    std::unique_ptr<QCustomPlot> m_plot;
    std::shared_ptr<const Scene> m_scene;
    std::optional<double> m_cursor;
};

} // namespace tilescope::inline widgets::inline charts
