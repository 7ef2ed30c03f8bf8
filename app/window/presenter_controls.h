#pragma once

#include "app/classroom/beside.h"

#include <QWidget>

class QMenu;
class QPushButton;

namespace tilescope::inline window {

/// What the header has while presenting: the way from step to step and from page to page, and a
/// switch for each thing that can stand beside the picture.
class PresenterControls : public QWidget {
    Q_OBJECT
public:
    /// The switches' keys work anywhere in `window`, while the controls are shown.
    explicit PresenterControls(QWidget& window);

    void setShown(bool isShown);

    struct State {
        bool hasSteps = false; ///< A lesson is open.
        QString page;          ///< Its label; empty if no other page can be chosen.
        Beside shown;
        Beside allowed;
    };
    void setState(const State& state);

signals:
    void shownChanged(bool isShown);
    void toggled(Beside::Part part);
    /// To the next step, or with -1 to the one before.
    void turned(int by);
    /// The menu is about to open, and is empty.
    void pagesWanted(QMenu* menu);

private:
    [[nodiscard]] QPushButton* newSwitch(Beside::Part part, const QString& label,
                                         const QString& purpose, Qt::Key key, QWidget& window);

    QPushButton* m_back;
    QPushButton* m_next;
    QPushButton* m_page;
    std::vector<std::pair<Beside::Part, QPushButton*>> m_switches;
};

} // namespace tilescope::inline window
