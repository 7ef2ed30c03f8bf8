#pragma once

#include "app/widgets/hues.h"
#include "app/widgets/theme.h"
#include "core/figures/accesses.h"

#include <QAbstractScrollArea>

namespace tilescope::inline pages::inline accesses {

/// Shows one window of an `AccessTable`, and asks for another when the user scrolls.
class AccessList : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit AccessList(QWidget* parent = nullptr);

    /// Forgets the rows, and the widths that they gave the columns.
    void setTable(const AccessTable& table, const Hues& hues, bool isDecimal);
    /// `emptyText` stands in for the rows if there are none.
    void setRows(RowWindow window, const Message& emptyText);
    /// Marks the rows of this position of the playback.
    void setCurrent(std::int64_t position);

    [[nodiscard]] const RowWindow& shown() const { return m_window; }
    /// The first row of the current position or, if it has none, the last before it. May be null.
    [[nodiscard]] const AccessRow* currentRow() const;
    /// How many rows fit.
    [[nodiscard]] int capacity() const;
    /// In the viewport.
    [[nodiscard]] QRect rowBox(int row) const;
    /// "No.: 3, Kind: read, ...", for a screen reader.
    [[nodiscard]] QString rowText(int row) const;

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const;

signals:
    void scrolledBy(std::int64_t rows);
    void scrolledTo(std::int64_t position);
    void positionPicked(std::int64_t position);
    /// The user wants the next row, or the one before.
    void stepped(bool forwards);
    void capacityChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Column {
        AccessColumn kind = AccessColumn::Number;
        QString heading;
        qreal width = 0; ///< Of the widest text so far, so that scrolling keeps it steady.
        std::vector<QString> cells; ///< By row.
    };
    struct PlacedColumn {
        const Column* column = nullptr;
        qreal left = 0;
        qreal width = 0;
    };

    /// The columns that fit, and by how much their text must shrink.
    [[nodiscard]] std::pair<std::vector<PlacedColumn>, qreal>
    placeColumns(const QRectF& area) const;
    void drawCell(QPainter& painter, const QRectF& box, const Column& column, int row, qreal scale,
                  const Theme& theme) const;
    void followScrollBar(int action);
    void updateScrollBar();

    std::vector<Column> m_columns;
    RowWindow m_window;
    QString m_emptyText;
    Hues m_hues;
    std::int64_t m_length = 0;
    std::int64_t m_current = -1;
    int m_wheelAngle = 0;
    bool m_isDecimal = false;
};

} // namespace tilescope::inline pages::inline accesses
