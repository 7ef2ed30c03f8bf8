#pragma once

#include "app/document/document.h"
#include "app/editor/line_diff.h"
#include "app/widgets/canvas.h"
#include "core/model/gpu/line_figures.h"

namespace tilescope::inline editor {

/// Three columns at the right of a kernel's text: sectors per request, bank conflicts and active
/// lanes. The widget is their heading, and it draws the cells for the editor. Until an edit is
/// counted, the figures move with their lines, and the edited lines have none.
class KernelGutter : public Canvas {
    Q_OBJECT
public:
    KernelGutter(Document& document, QWidget* parent);

    /// Of the three columns together.
    [[nodiscard]] int columnsWidth() const;
    /// A line's figure as it is shown, or "". Columns count from 0.
    [[nodiscard]] QString textAt(int line, int column) const;
    /// Explains the figure of a line at this distance from the left.
    [[nodiscard]] QString explanationAt(int line, qreal x) const;

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    void drawCells(QPainter& painter, const QRectF& row, int line, const Theme& theme) const;

signals:
    void changed();

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Column {
        QString title; ///< In two lines.
        QString meaning;
        int width = 0;
    };

    void followText();
    [[nodiscard]] const LineFigure* figureAt(int line, int column) const;
    [[nodiscard]] QRectF cellIn(const QRectF& row, int column) const;
    [[nodiscard]] std::optional<int> columnAt(qreal x) const;
    /// Whether the figures are of an earlier version, and will not be replaced in a moment.
    [[nodiscard]] bool isOutdated() const;

    Document& m_document;
    std::array<Column, 3> m_columns;
    LineMap m_lines;
};

} // namespace tilescope::inline editor
