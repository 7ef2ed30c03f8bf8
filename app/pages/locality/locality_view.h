#pragma once

#include "app/widgets/canvas.h"
#include "app/widgets/hues.h"
#include "core/figures/locality_table.h"

namespace tilescope::inline pages::inline locality {

/// A locality table: for each row its name, a small picture and its figure. A click or the arrow
/// keys choose one reference.
class LocalityView : public Canvas {
    Q_OBJECT
public:
    explicit LocalityView(QWidget* parent = nullptr);

    void setTable(LocalityTable table, const Hues& hues);
    [[nodiscard]] const LocalityTable& table() const { return m_table; }
    void setChosen(ChosenReference reference);
    /// Where a row is drawn in the widget.
    [[nodiscard]] QRectF rowBox(std::size_t row) const { return rowBox(rect(), row); }

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

signals:
    /// Empty for all references.
    void referenceChosen(tilescope::ChosenReference reference);
    void arrayHovered(const std::string& array);

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF rowBox(const QRectF& area, std::size_t row) const;
    [[nodiscard]] const LocalityRow* rowAt(const QPointF& point) const;
    [[nodiscard]] qreal labelWidth(const QRectF& area) const;

    LocalityTable m_table;
    Hues m_hues;
    ChosenReference m_chosen;
};

} // namespace tilescope::inline pages::inline locality
