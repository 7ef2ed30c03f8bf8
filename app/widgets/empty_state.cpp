#include "app/widgets/empty_state.h"

#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"

namespace tilescope::inline widgets {

EmptyState::EmptyState(const Message& title, const Message& detail)
    : m_title(new MessageLabel({kHeadlinePx, QFont::Medium, &Theme::ink, Qt::AlignHCenter})),
      m_detail(new MessageLabel({.colour = &Theme::muted, .alignment = Qt::AlignHCenter})),
      m_column(stackIn(this, 10, {nullptr, m_title, m_detail}))
{
    m_column->addSpacing(8);
    m_column->addStretch(1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setWords(title, detail);
}

void EmptyState::setWords(const Message& title, const Message& detail)
{
    m_title->setMessage(title);
    m_detail->setMessage(detail);
}

void EmptyState::addControls(QWidget* controls)
{
    m_column->insertWidget(m_column->count() - 1, controls, 0, Qt::AlignHCenter);
}

void EmptyState::resizeEvent(QResizeEvent*)
{
    constexpr int kLongestLine = 560;
    const int side = std::max(20, (width() - kLongestLine) / 2);
    m_column->setContentsMargins(side, 0, side, height() / 8);
}

} // namespace tilescope::inline widgets
