#pragma once

#include "app/window/file_actions.h"

#include <QFrame>

class QMenuBar;
class QPushButton;

namespace tilescope {

/// The top of the window: the menus, the experiment and its machine, and the button that runs it.
class Header : public QFrame {
    Q_OBJECT
public:
    Header(Document& document, FileActions& files, QWidget* parent = nullptr);

    [[nodiscard]] QMenuBar& menus() const { return *m_menus; }

signals:
    /// The menu is about to open, and is empty.
    void exportsWanted(QMenu* menu);
    void pageWanted(const QString& name);
    void failed(const Diagnostic& problem);

private:
    void refresh();
    void fillMachines(QMenu& menu);
    void choose(const QString& machine);
    void compare();

    Document& m_document;
    QMenuBar* m_menus;
    QPushButton* m_title;
    QPushButton* m_machine;
    QPushButton* m_compare;
    QPushButton* m_run;
};

} // namespace tilescope
