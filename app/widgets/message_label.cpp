#include "app/widgets/message_label.h"

#include <QPainter>
#include <QtMath>

namespace tilescope::inline widgets {

MessageLabel::MessageLabel(const TextStyle& style, QWidget* parent)
    : QWidget(parent), m_style(style)
{
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void MessageLabel::setMessage(const Message& message, const Hues& hues)
{
    m_message = message;
    m_hues = hues;
    setAccessibleName(text());
    updateGeometry();
    update();
}

void MessageLabel::setTextStyle(const TextStyle& style)
{
    m_style = style;
    updateGeometry();
    update();
}

int MessageLabel::heightForWidth(int width) const
{
    return qCeil(RichText(m_message, m_style, currentTheme(), m_hues, width).size().height());
}

QSize MessageLabel::sizeHint() const
{
    constexpr int kComfortableWidth = 640;
    const QSizeF size =
        RichText(m_message, m_style, currentTheme(), m_hues, kComfortableWidth).size();
    return {qCeil(size.width()) + 1, qCeil(size.height())};
}

void MessageLabel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    drawMessage(painter, rect(), m_message, m_style, currentTheme(), m_hues);
}

MessageLabel* newLabel(const Message& message, const TextStyle& style)
{
    auto* label = new MessageLabel(style);
    label->setMessage(message);
    return label;
}

} // namespace tilescope::inline widgets
