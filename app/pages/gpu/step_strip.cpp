#include "app/pages/gpu/step_strip.h"

#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"

namespace tilescope::inline pages::inline gpu {

StepStrip::StepStrip(const std::vector<Message>& labels, int current, const QRectF& box)
    : m_current(current), m_pixels(box.height() > 30 ? kBodyPx : kSmallPx)
{
    constexpr qreal kPadding = 30;
    const QFont font = uiFont(m_pixels, QFont::DemiBold);
    const auto textOf = [&](int step) {
        return QString::number(step + 1) + "  " + translated(labels[step]);
    };
    const auto widthOf = [&](int step) { return textWidth(textOf(step), font) + kPadding; };

    int first = 0;
    int end = 0;
    qreal taken = 0;
    for (; end < std::ssize(labels); taken += widthOf(end++)) {
        if (end == first || taken + widthOf(end) <= box.width())
            continue;
        if (end > current)
            break;
        first = end;
        taken = 0;
    }
    for (; first > 0 && taken + widthOf(first - 1) <= box.width(); --first)
        taken += widthOf(first - 1);
    qreal left = box.left();
    for (int step = first; step < end; ++step) {
        const qreal width = widthOf(step) + (box.width() - taken) / (end - first);
        m_arrows.push_back({step, textOf(step), {left, box.top(), width, box.height()}});
        left += width;
    }
}

void StepStrip::draw(QPainter& painter, const Theme& theme) const
{
    for (const auto& [step, text, box] : m_arrows) {
        const bool isCurrent = step == m_current;
        const qreal tip = box.height() * 0.3;
        const qreal right = box.right() - (step == m_arrows.back().step ? tip : 3);
        painter.setPen(Qt::NoPen);
        painter.setBrush(isCurrent ? theme.ink : theme.card);
        painter.drawPolygon(QPolygonF{box.topLeft(),
                                      {right, box.top()},
                                      {right + tip, box.center().y()},
                                      {right, box.bottom()},
                                      box.bottomLeft(),
                                      {box.left() + (step == 0 ? 0 : tip), box.center().y()}});
        drawLabel(painter, box.adjusted(tip, 0, -2, 0), text,
                  uiFont(m_pixels, isCurrent ? QFont::DemiBold : QFont::Medium),
                  isCurrent ? theme.stage : theme.muted, Qt::AlignHCenter);
    }
}

std::optional<int> StepStrip::stepAt(const QPointF& point) const
{
    for (const Arrow& arrow : m_arrows)
        if (arrow.box.contains(point))
            return arrow.step;
    return std::nullopt;
}

} // namespace tilescope::inline pages::inline gpu
