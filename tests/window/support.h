#pragma once

#include "app/window/main_window.h"
#include "tests/support/test.h"

#include <QAbstractButton>

class QMenu;

namespace tilescope {

/// The real window, shown on an example or a file, and a user's hands on it. What cannot be found,
/// or never comes to rest, fails the test.
class Workbench {
public:
    explicit Workbench(const QString& name = "matmul-tiled", QSize size = {1600, 900});

    MainWindow window;

    [[nodiscard]] Document& document() const { return window.document(); }
    /// Waits until all background work is done.
    void settle() const;

    /// All the window's widgets of this kind, also while it presents.
    template <typename Widget>
    [[nodiscard]] QList<Widget*> all() const
    {
        QList<Widget*> widgets = window.findChildren<Widget*>();
        if (window.content().parent() == nullptr)
            widgets << window.content().findChildren<Widget*>();
        return widgets;
    }

    /// The visible widget of this kind whose accessible name or button text is `name`; with no
    /// name, the first.
    template <typename Widget = QWidget>
    [[nodiscard]] Widget& find(const QString& name = {}) const
    {
        for (Widget* widget : all<Widget>())
            if (widget->isVisible() && (name.isEmpty() || isCalled(*widget, name)))
                return *widget;
        for (Widget* widget : window.findChildren<Widget*>())
            if ((name.isEmpty() || isCalled(*widget, name)) && revealProgram(*widget))
                return *widget;
        throw std::runtime_error("The window shows no " + name.toStdString() + " " +
                                 Widget::staticMetaObject.className());
    }

    /// Clicks a button or a tab, and settles. For a page of another group, it clicks the group's
    /// heading first.
    void click(const QString& name) const;
    /// Whether a button or a tab of this name is visible.
    [[nodiscard]] bool shows(const QString& button) const;
    /// Types over all the text of "Program" or "Schedule", and settles.
    void retype(const QString& editor, const QString& text) const;
    /// Presses a key on whatever has the focus, and settles.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Opens a menu of the menu bar.
    void clickMenu(const QString& title) const;
    /// Clicks the item with this text in the menu that is open, and settles.
    void choose(const QString& item) const;
    /// The texts of the open menu's items.
    [[nodiscard]] static QStringList choices();
    /// Whether a visible widget's accessible name holds this text.
    [[nodiscard]] bool says(const QString& text) const;

private:
    /// Clicks the Program tab, if the widget is that editor and the running code is in its place.
    [[nodiscard]] bool revealProgram(const QWidget& widget) const;
    [[nodiscard]] static bool isCalled(const QWidget& widget, const QString& name);
    [[nodiscard]] static QMenu& openMenu();
};

} // namespace tilescope
