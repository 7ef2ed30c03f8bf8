#pragma once

#include "app/document/document.h"
#include "app/widgets/canvas.h"
#include "core/model/cpu/playback/tile_fit.h"

namespace tilescope::inline editor {

/// Whether one tile's lines fit in a CPU's first cache, as a bar. It hides if there are no tiles.
class FitPanel : public Canvas {
    Q_OBJECT
public:
    explicit FitPanel(Document& document, QWidget* parent = nullptr);

    /// "Yes: 12 of 16 lines".
    [[nodiscard]] QString answer() const;
    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void drawShare(QPainter& painter, const QRectF& bar, std::int64_t first, std::int64_t count,
                   const QColor& colour) const;

    Document& m_document;
    Worker* m_worker;
    std::shared_ptr<const Study> m_study;
    TileFit m_fit;
};

} // namespace tilescope::inline editor
