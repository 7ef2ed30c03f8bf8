#include "app/window/presenter_controls.h"

#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"

#include <QMenu>
#include <QPushButton>
#include <QShortcut>

namespace tilescope::inline window {

PresenterControls::PresenterControls(QWidget& window)
    : m_back(new QPushButton("‹")), m_next(new QPushButton("›")), m_page(new QPushButton)
{
    m_back->setAccessibleName(tr("Previous step"));
    m_next->setAccessibleName(tr("Next step"));
    m_back->setToolTip("Page Up");
    m_next->setToolTip("Page Down");
    m_page->setAccessibleName(tr("Page"));
    m_page->setProperty("hasMenu", true);
    m_page->setMenu(new QMenu(m_page));
    connect(m_page->menu(), &QMenu::aboutToShow, this, [this] {
        m_page->menu()->clear();
        emit pagesWanted(m_page->menu());
    });
    connect(m_back, &QPushButton::clicked, this, [this] { emit turned(-1); });
    connect(m_next, &QPushButton::clicked, this, [this] { emit turned(1); });

    rowIn(this, 4, {},
          {m_back, m_next, m_page,
           newSwitch(&Beside::words, tr("Text"), tr("Shows the lesson's text"), Qt::Key_F7, window),
           newSwitch(&Beside::sizes, tr("Sizes"), tr("Shows the sliders"), Qt::Key_F8, window),
           newSwitch(&Beside::code, tr("Code"), tr("Shows the code beside the picture"), Qt::Key_F9,
                     window),
           newSwitch(&Beside::chart, tr("Chart"), tr("Shows a chart beside the picture"),
                     Qt::Key_F10, window)});
    // After a click, Space must still play and pause.
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setFocusPolicy(Qt::TabFocus);
    hide();
}

QPushButton* PresenterControls::newSwitch(Beside::Part part, const QString& label,
                                          const QString& purpose, Qt::Key key, QWidget& window)
{
    auto* button = styled("toggle", new QPushButton(label));
    button->setCheckable(true);
    button->setToolTip(QString("%1 (%2)").arg(purpose, QKeySequence(key).toString()));
    connect(button, &QPushButton::clicked, this, [this, part] { emit toggled(part); });
    auto* shortcut = new QShortcut(key, &window, button, &QPushButton::click);
    shortcut->setEnabled(false);
    connect(this, &PresenterControls::shownChanged, shortcut, &QShortcut::setEnabled);
    m_switches.emplace_back(part, button);
    return button;
}

void PresenterControls::setShown(bool isShown)
{
    setVisible(isShown);
    emit shownChanged(isShown);
}

void PresenterControls::setState(const State& state)
{
    m_back->setVisible(state.hasSteps);
    m_next->setVisible(state.hasSteps);
    m_page->setText(state.page);
    m_page->setVisible(!state.page.isEmpty());
    for (const auto& [part, button] : m_switches) {
        button->setChecked(state.shown.*part);
        button->setEnabled(state.allowed.*part);
        button->setVisible(state.hasSteps || state.allowed.*part);
    }
}

} // namespace tilescope::inline window
