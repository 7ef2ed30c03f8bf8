#pragma once

#include "app/widgets/canvas.h"
#include "core/figures/versions.h"

namespace tilescope::inline pages::inline versions {

/// A row for each version: its counts beside their sizes and machine, and its times beside their
/// sizes and computer. One row is selected.
class VersionTable : public Canvas {
    Q_OBJECT
public:
    /// It needs this width, and is drawn smaller in an export that has less.
    static constexpr int kLeastWidth = 760;

    explicit VersionTable(QWidget* parent = nullptr);

    /// The selection stays on its version, or else at its place. `score` always has a column, and
    /// the other scores have one as far as there is room.
    void setRows(VersionRows rows, const std::string& score);
    [[nodiscard]] const VersionRows& rows() const { return m_rows; }
    /// Null if there are no rows.
    [[nodiscard]] const VersionRow* selected() const;
    void select(std::size_t row);

    [[nodiscard]] QRect rectOf(std::size_t row) const;
    /// Where the selected version's name is written.
    [[nodiscard]] QRect nameRect() const;
    [[nodiscard]] int naturalHeight() const;

    /// Without the selection.
    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

signals:
    void selectionChanged(const QRect& row);
    /// These are about the selected row.
    void openWanted();
    void renameWanted();
    void deleteWanted();
    void menuWanted(const QPoint& screenPoint);

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] std::optional<std::size_t> rowAt(const QPointF& point) const;

    VersionRows m_rows;
    std::string m_score;
    std::size_t m_selected = 0;
};

} // namespace tilescope::inline pages::inline versions
