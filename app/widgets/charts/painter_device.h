#pragma once

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

namespace tilescope::inline widgets::inline charts {

/// A paint device that passes all that is drawn on it to another painter, within that painter's
/// transform and clip. A QPicture would lay text out again, which moves Korean off its baseline.
class PainterDevice : public QPaintDevice, private QPaintEngine {
public:
    explicit PainterDevice(QPainter& target) : QPaintEngine(AllFeatures), m_target(target) {}
    [[nodiscard]] QPaintEngine* paintEngine() const override { return m_engine; }

private:
    static constexpr double kOverhangPx = 2;

    /// The target does all the scaling, and fonts have their sizes in pixels.
    [[nodiscard]] int metric(PaintDeviceMetric which) const override
    {
        return which < PdmDevicePixelRatio    ? 96
               : which == PdmDevicePixelRatio ? 1
                                              : QPaintDevice::metric(which);
    }
    [[nodiscard]] Type type() const override { return User; }
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/,
                    const QRectF& /*from*/) override
    {
    } // charts have none
    void drawPath(const QPainterPath& path) override
    {
        if (needsCutting(path.boundingRect()))
            drawCut(path, true);
        else
            pass([&] { m_target.drawPath(path); });
    }
    void drawTextItem(const QPointF& start, const QTextItem& text) override
    {
        if (!needsCutting({start, QSizeF(1, -1)}))
            pass([&] { m_target.drawTextItem(start, text); });
    }
    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        if (const QPolygonF polygon(QList(points, points + count));
            needsCutting(polygon.boundingRect())) {
            QPainterPath path;
            path.addPolygon(polygon);
            if (mode != PolylineMode)
                path.closeSubpath();
            drawCut(path, mode != PolylineMode);
            return;
        }
        pass([&] {
            mode == PolylineMode ? m_target.drawPolyline(points, count)
                                 : m_target.drawPolygon(points, count);
        });
    }

    /// Qt 6.4 writes no clip into an SVG, so what leaves the axes of a zoomed chart is cut here.
    [[nodiscard]] bool needsCutting(const QRectF& bounds) const
    {
        if (m_target.paintEngine()->type() != SVG || !painter()->hasClipping())
            return false;
        const QRectF room = painter()->clipBoundingRect() + (QMarginsF() + kOverhangPx);
        return !room.contains(bounds.topLeft()) || !room.contains(bounds.bottomRight());
    }

    void drawCut(const QPainterPath& path, bool isFilled)
    {
        QPainterPath clip;
        clip.addRect(painter()->clipBoundingRect());
        const QPen pen = painter()->pen();
        pass([&] {
            if (isFilled && painter()->brush().style() != Qt::NoBrush)
                m_target.fillPath(path.intersected(clip), painter()->brush());
            if (pen.style() != Qt::NoPen)
                m_target.fillPath(QPainterPathStroker(pen).createStroke(path).intersected(clip),
                                  pen.brush());
        });
    }

    void pass(const auto& draw)
    {
        m_target.save();
        m_target.setTransform(painter()->transform(), true);
        if (painter()->hasClipping())
            m_target.setClipRegion(painter()->clipRegion(), Qt::IntersectClip);
        m_target.setPen(painter()->pen());
        m_target.setBrush(painter()->brush());
        m_target.setRenderHint(QPainter::Antialiasing,
                               painter()->renderHints() & QPainter::Antialiasing);
        draw();
        m_target.restore();
    }

    QPainter& m_target;
    QPaintEngine* m_engine = this;
};

} // namespace tilescope::inline widgets::inline charts
