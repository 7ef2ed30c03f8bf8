#pragma once

#include "app/widgets/hues.h"
#include "app/widgets/theme.h"
#include "core/base/figure.h"

#include <QWidget>
#include <memory>

namespace tilescope::inline widgets::inline charts {

class Plot;
struct Scene;

/// Draws any figure with its heading, as `Chart` does on screen. It leaves the background as it is.
void drawFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Hues& hues,
                const Theme& theme);

/// The height that a figure needs at this width, or 0 if it can use any.
[[nodiscard]] int naturalHeightOf(const Figure& figure, const Hues& hues, int width);

/// Shows any figure, with its heading, in the current theme.
class Chart : public QWidget {
    Q_OBJECT
public:
    explicit Chart(QWidget* parent = nullptr);
    ~Chart() override;

    void setFigure(Figure figure, const Hues& hues = {});
    [[nodiscard]] const Figure& figure() const { return m_figure; }
    [[nodiscard]] const Hues& hues() const { return m_hues; }

    /// The colour behind it; the stage's unless set.
    void setBackground(QColor Theme::* colour);
    /// Keeps the title clear of a button at the top right.
    void setTitleInset(int pixels);
    /// Shown only on a figure that `followsPlayback`.
    void setTimeCursor(std::optional<double> position);

    /// Where a point of the figure is drawn.
    [[nodiscard]] QPointF pointAt(double x, double y) const;

    /// Below this height it is hard to read, at its present width.
    [[nodiscard]] int legibleHeight() const;
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

signals:
    /// The user clicked on this point of a series, or pressed Enter on it.
    void pointPicked(double x, double y);
    /// The pointer is over this array's mark, or over none ("").
    void arrayHovered(const std::string& array);

protected:
    bool event(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void rebuild();
    /// Rings the point that the arrow keys are on, while the keys drive the chart.
    void showRing();

    Figure m_figure;
    Hues m_hues;
    QColor Theme::* m_background = &Theme::stage;
    int m_titleInset = 0;
    int m_naturalHeight = 0;
    std::shared_ptr<const Scene> m_scene;
    std::unique_ptr<Plot> m_plot;
    QWidget* m_ring;
    int m_ringSeries = 0;
    int m_ringPoint = 0;
};

/// Draws the charts that a page shows, placed as they lie there, and stretched to fill the area.
void drawChartsOf(const QWidget& page, QPainter& painter, const QRectF& area, const Theme& theme);

/// Gives the chart a context menu that exports it.
void offerExport(Chart* chart);

} // namespace tilescope::inline widgets::inline charts
