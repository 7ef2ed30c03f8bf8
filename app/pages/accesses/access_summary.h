#pragma once

#include "app/widgets/canvas.h"
#include "core/figures/accesses.h"

namespace tilescope::inline pages::inline accesses {

/// What stands above the table: a level's totals, and one address cut into tag, set and offset.
class AccessSummary : public Canvas {
    Q_OBJECT
public:
    explicit AccessSummary(QWidget* parent = nullptr);

    void setTotals(const AccessTotals& totals);
    /// The row may be null.
    void setAddress(const CacheLevel& level, const AccessRow* row, bool isDecimal);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    [[nodiscard]] int heightForWidth(int width) const override;

private:
    /// Returns their height. Without a painter it only measures.
    qreal drawTotals(QPainter* painter, const QRectF& box, const Theme& theme) const;
    void drawAddress(QPainter& painter, const QRectF& box, const Theme& theme) const;

    AccessTotals m_totals;
    std::optional<CacheLevel> m_level;
    std::optional<AccessRow> m_row;
    bool m_isDecimal = false;
};

} // namespace tilescope::inline pages::inline accesses
