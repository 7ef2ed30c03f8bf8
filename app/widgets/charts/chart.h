#pragma once

#include "app/widgets/hues.h"
#include "app/widgets/theme.h"
#include "core/base/figure.h"

#include <QWidget>

class QMenu;

namespace tilescope::inline widgets::inline charts {

class Plot;

/// Draws any figure with its heading, as `Chart` does on screen. It leaves the background as it is.
void drawFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Hues& hues,
                const Theme& theme);

/// The height that a figure needs at this width, or 0 if it can use any.
[[nodiscard]] int naturalHeightOf(const Figure& figure, const Hues& hues, int width);

/// Shows any figure, with its heading, in the current theme. The user can zoom and pan it, and
/// retitle it if it has a `ChartOwner`.
class Chart : public QWidget {
    Q_OBJECT
public:
    explicit Chart(QWidget* parent = nullptr);

    /// An axis keeps its zoom unless the new figure gives it another meaning.
    void setFigure(Figure figure, const Hues& hues = {});
    /// With the user's title, and the machine that its exports name.
    [[nodiscard]] const Figure& figure() const { return m_figure; }
    [[nodiscard]] const Hues& hues() const { return m_hues; }

    /// The colour behind it; the stage's unless set.
    void setBackground(QColor Theme::* colour);
    /// Keeps the title clear of a button at the top right.
    void setTitleInset(int pixels);
    /// Shown only on a figure that `followsPlayback`.
    void setTimeCursor(std::optional<double> position);

    /// Opens a field over the title.
    void editTitle();
    /// Adds the items that retitle and export it.
    void addActionsTo(QMenu& menu);

    /// Where a point of the figure is drawn. Under a zoom, that may be outside the chart.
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
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void rebuild();
    void followOwner();
    [[nodiscard]] bool canRetitle() const;
    void setOwnTitle(const std::string& text, bool holdsForAnyNumbers);
    /// Makes this part of the plot area fill it. A larger part zooms out, and a shifted one pans.
    void zoomTo(const QRectF& part);
    /// These return whether the key is theirs.
    bool zoomByKey(const QKeyEvent& event);
    bool moveRingByKey(int key);
    /// Places the button that resets a zoom, and the ring around the point that the keys are on.
    void placeControls();

    Figure m_given; ///< With its own title.
    Figure m_figure;
    bool m_hidesTitle = false; ///< The user's title was written for other numbers.
    Hues m_hues;
    QColor Theme::* m_background = &Theme::stage;

    int m_naturalHeight = 0;
    Plot* m_plot;
    QWidget* m_ring;

    QWidget* m_resetButton;
    int m_ringSeries = 0;
    int m_ringPoint = 0;
};

/// Draws the charts that a page shows, placed as they lie there, and stretched to fill the area.
void drawChartsOf(const QWidget& page, QPainter& painter, const QRectF& area, const Theme& theme);

} // namespace tilescope::inline widgets::inline charts
