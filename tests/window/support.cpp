#include "tests/window/support.h"

#include "app/window/pages.h"

#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QTextEdit>

namespace tilescope {
namespace {

constexpr int kPatienceMs = 120'000;

/// Makes sure of the theme before the window is made.
QWidget* themedParent()
{
    if (qApp->styleSheet().isEmpty() || currentTheme().isDark)
        applyTheme(Theme::light());
    return nullptr;
}

} // namespace

Workbench::Workbench(const QString& name, QSize size) : window(themedParent())
{
    window.open(name);
    window.resize(size);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, kPatienceMs))
        throw std::runtime_error("The window did not open.");
    settle();
}

void Workbench::settle() const
{
    if (!QTest::qWaitFor([this] { return isSettled(window) && isSettled(window.content()); },
                         kPatienceMs))
        throw std::runtime_error("The window did not come to rest.");
    QTest::qWait(0); // for layouts
}

void Workbench::click(const QString& name) const
{
    const std::vector<PageKind> kinds = pageKinds();
    if (const auto page = std::ranges::find(kinds, name, &PageKind::label);
        page != kinds.end() && !shows(name))
        click(titleOf(page->group));
    QTest::mouseClick(&find<QAbstractButton>(name), Qt::LeftButton);
    settle();
}

bool Workbench::shows(const QString& button) const
{
    return std::ranges::any_of(all<QAbstractButton>(), [&](const QWidget* widget) {
        return widget->isVisible() && isCalled(*widget, button);
    });
}

void Workbench::retype(const QString& editor, const QString& text) const
{
    auto& edit = find<QTextEdit>(editor);
    edit.setFocus();
    QTest::keyClick(&edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&edit, Qt::Key_Delete);
    for (const QChar letter : text) {
        QWidget* target =
            QApplication::activePopupWidget() ? QApplication::activePopupWidget() : &edit;
        if (letter == '\n')
            QTest::keyClick(target, Qt::Key_Return);
        else
            QTest::keyClick(target, letter.toLatin1());
    }
    settle();
}

void Workbench::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    QWidget* popup = QApplication::activePopupWidget();
    QTest::keyClick(popup ? popup : window.focusWidget(), key, modifiers);
    settle();
}

void Workbench::clickMenu(const QString& title) const
{
    auto& bar = find<QMenuBar>();
    for (QAction* menu : bar.actions())
        if (menu->text().remove('&') == title)
            QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.actionGeometry(menu).center());
}

void Workbench::choose(const QString& item) const
{
    QMenu& menu = openMenu();
    for (QAction* action : menu.actions()) {
        if (action->iconText() != item)
            continue;
        if (action->menu())
            menu.setActiveAction(action); // opens it without the pointer's delay
        else
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
        settle();
        return;
    }
    throw std::runtime_error((item + " is not among " + choices().join(", ")).toStdString());
}

QStringList Workbench::choices()
{
    QStringList texts;
    for (const QAction* action : openMenu().actions())
        if (action->isVisible() && !action->isSeparator())
            texts << action->iconText();
    return texts;
}

bool Workbench::says(const QString& text) const
{
    return std::ranges::any_of(all<QWidget>(), [&](const QWidget* widget) {
        return widget->isVisible() && widget->accessibleName().contains(text);
    });
}

bool Workbench::revealProgram(const QWidget& widget) const
{
    if (!qobject_cast<const QTextEdit*>(&widget) || widget.accessibleName() != "Program" ||
        !widget.parentWidget()->isVisible())
        return false;
    click("Program");
    return widget.isVisible();
}

bool Workbench::isCalled(const QWidget& widget, const QString& name)
{
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    return widget.accessibleName() == name || (button && button->text() == name);
}

QMenu& Workbench::openMenu()
{
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (!menu)
        throw std::runtime_error("No menu is open.");
    return *menu;
}

} // namespace tilescope
