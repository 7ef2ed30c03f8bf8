#include "app/window/notice.h"

#include "app/widgets/style_sheet.h"

#include <QGridLayout>
#include <QPushButton>

namespace tilescope::inline window {

Notice::Notice(QWidget* parent)
    : QFrame(parent), m_message(new MessageLabel), m_hint(new MessageLabel({.pixels = 14}))
{
    styled("notice", this);
    auto* close = styled("small", new QPushButton(tr("Close")));
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    for (MessageLabel* label : {m_message, m_hint})
        label->setMaximumHeight(120); // a compiler may have much to say
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(24, 9, 24, 9);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_message, 0, 0);
    grid->addWidget(m_hint, 1, 0);
    grid->addWidget(close, 0, 1, 2, 1);
    hide();
}

void Notice::tell(const Diagnostic& problem)
{
    const bool isNote = problem.kind == Diagnostic::Kind::Note;
    m_message->setTextStyle(
        {.weight = QFont::Medium, .colour = isNote ? &Theme::ink : &Theme::refusal});
    m_message->setMessage(problem.message);
    m_hint->setMessage(problem.hint);
    m_hint->setVisible(!problem.hint.empty());
    show();
}

QString Notice::text() const
{
    return isHidden() ? QString() : m_message->text() + ' ' + m_hint->text();
}

} // namespace tilescope::inline window
