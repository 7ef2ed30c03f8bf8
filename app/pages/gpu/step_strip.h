#pragma once

#include "app/widgets/theme.h"
#include "core/base/message.h"

#include <QPainter>
#include <optional>

namespace tilescope::inline pages::inline gpu {

/// A row of numbered arrows, of which one is current. A long list is shown a page at a time.
class StepStrip {
public:
    StepStrip() = default;
    StepStrip(const std::vector<Message>& labels, int current, const QRectF& box);

    void draw(QPainter& painter, const Theme& theme) const;
    [[nodiscard]] std::optional<int> stepAt(const QPointF& point) const;

private:
    struct Arrow {
        int step = 0;
        QString text;
        QRectF box;
    };

    std::vector<Arrow> m_arrows;
    int m_current = 0;
    int m_pixels = kBodyPx;
};

} // namespace tilescope::inline pages::inline gpu
