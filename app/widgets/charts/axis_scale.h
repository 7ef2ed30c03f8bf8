#pragma once

#include "app/widgets/charts/scene.h"

#include <qcustomplot.h>

namespace tilescope::inline widgets::inline charts {

/// What a chart adds to a QCustomPlot axis: the whole range of a figure, limits for the zoom, and
/// tick labels that are short and do not overlap. One of QCustomPlot's tickers chooses the ticks.
class AxisScale : public QCPAxisTicker {
public:
    explicit AxisScale(QCPAxis& axis) : m_axis(axis) {}

    /// Makes it the scene's x or y. If it means what it did before, `applyZoom` restores its zoom.
    void attach(const Scene& scene, bool isX);
    void setWhole(const QCPRange& whole);
    /// Widens a linear axis to the ticks beyond its ends.
    void endOnTicks();
    [[nodiscard]] QCPRange whole() const { return m_whole; }

    /// Follows a zoom or a pan, as far as the whole range and `maxZoom` allow.
    void zoom(const QCPRange& wanted, const QCPRange& before);
    void applyZoom();
    [[nodiscard]] bool isZoomed() const { return m_axis.range() != m_whole; }

    double maxZoom = 1; ///< The most that the axis can be magnified.

private:
    void generate(const QCPRange& range, const QLocale& locale, QChar format, int digits,
                  QVector<double>& ticks, QVector<double>* subTicks,
                  QVector<QString>* labels) override;
    [[nodiscard]] QString labelOf(double tick) const;
    /// In units that are evenly spaced along the axis.
    [[nodiscard]] QCPRange even(const QCPRange& range) const;

    QCPAxis& m_axis;
    Axis m_figure;
    std::string m_meaning;
    bool m_isWhole = false;          ///< No value has a fraction, so no tick has one.
    std::optional<double> m_size;    ///< The least, if the values are sizes: 1, 4096, 64Ki.
    std::optional<double> m_current; ///< `drawLabels` writes its label, in bold.
    double m_step = 0; ///< Between the ticks of the whole range, unless it is free to change.
    QCPRange m_whole;
    std::optional<QCPRange> m_zoom; ///< As the user left it, even while a figure is too small.
};

} // namespace tilescope::inline widgets::inline charts
