#pragma once

#include "app/document/document.h"
#include "app/widgets/canvas.h"
#include "core/model/cpu/playback/tile_fit.h"

namespace tilescope::inline editor {

/// Whether one tile's lines stay in a CPU's caches, as a bar for each. It hides if there are no
/// tiles.
class FitPanel : public Canvas {
    Q_OBJECT
public:
    explicit FitPanel(Document& document, QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void drawBar(QPainter& painter, const QRectF& bar, const LevelFit& fit,
                 const Theme& theme) const;
    void drawLegend(QPainter& painter, QRectF legend, const Theme& theme) const;

    Document& m_document;
    Worker* m_worker;
    std::shared_ptr<const Study> m_study;
    TileFit m_fit;
};

} // namespace tilescope::inline editor
