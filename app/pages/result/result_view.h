#pragma once

#include "app/pages/result/wrong_elements.h"
#include "app/widgets/canvas.h"
#include "core/experiment/study.h"

namespace tilescope::inline pages::inline result {

/// A run, or a notice in its place.
struct ResultSnapshot {
    Message heading;
    Message remark;
    bool isRefusal = false;
    std::vector<Finding> findings;
    std::vector<CheckedArray> arrays;
    std::optional<Trial> trial;
};

/// The heading, a card for each figure, the other findings, and below them the arrays.
class ResultView : public Canvas {
    Q_OBJECT
public:
    static constexpr int kMargin = 30;

    using Canvas::Canvas;

    void setSnapshot(ResultSnapshot snapshot);
    [[nodiscard]] const ResultSnapshot& snapshot() const { return m_snapshot; }

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;

private:
    /// Draws the text, and returns the area left for arrays. Without a painter it only measures.
    QRectF drawWords(QPainter* painter, const QRectF& area, const Theme& theme) const;

    ResultSnapshot m_snapshot;
    Hues m_hues;
};

} // namespace tilescope::inline pages::inline result
